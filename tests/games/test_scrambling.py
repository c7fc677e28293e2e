"""Drawing from a bank in which an entry has no scramble, since each shuffle is an answer too."""

import json

import pytest

from quizlog.games.engine import scrambling

HOPELESS = {"question": "Hopeless", "answers": ["no", "on"], "kind": "scramble"}
CITY = {"question": "City", "answers": ["Paris"], "kind": "scramble"}


def with_bank(world, folder, *entries, seed=1):
    (folder / "bank.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    bank = {"questions": "bank.jsonl"}
    return world(hint=bank, trivia=bank, seed=seed)


def started(world, folder, command, *entries, seed=1):
    return " ".join(with_bank(world, folder, *entries, seed=seed).say("ann", command))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("command", ["!scramble", "!trivia"])
def test_it_is_passed_over(world, tmp_path, command, seed):
    assert "City" in started(world, tmp_path, command, HOPELESS, CITY, seed=seed)


@pytest.mark.parametrize("command", ["!scramble", "!trivia"])
def test_with_nothing_else_the_match_ends(world, tmp_path, command):
    said = started(world, tmp_path, command, HOPELESS)
    assert "left to ask" in said
    assert "is over" in said


def hopeless(count):
    return [HOPELESS | {"question": f"Hopeless {number}"} for number in range(count)]


@pytest.mark.parametrize("count", [12, 120])
@pytest.mark.parametrize("command", ["!scramble 1", "!trivia 1"])
def test_they_do_not_keep_the_deck_from_being_reshuffled(world, tmp_path, command, count):
    cities = [CITY | {"question": f"City {number}"} for number in range(30)]
    bot = with_bank(world, tmp_path, *cities, *hopeless(count))
    asked = []
    for _ in range(65):
        bot.say("ann", command)
        bot.say("ann", "paris")
        bot.wait(60)
        asked += [event["draw"]["key"] for event in bot.events("round.posed")]
    assert len(asked) == 65
    assert len(set(asked[:25])) == 25


def test_a_draw_tries_only_a_few_of_a_large_bank(world, tmp_path, monkeypatch):
    tried = []
    monkeypatch.setattr(scrambling, "scramble", lambda question, *_: tried.append(question))
    assert "left to ask" in started(world, tmp_path, "!trivia", *hopeless(2000))
    assert len(tried) <= 100
