"""Drawing from a bank in which an entry has no scramble, since each shuffle is an answer too."""

import json

import pytest

HOPELESS = {"question": "Hopeless", "answers": ["no", "on"], "kind": "scramble"}
CITY = {"question": "City", "answers": ["Paris"], "kind": "scramble"}


def started(world, folder, command, *entries, seed=1):
    (folder / "bank.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    bank = {"questions": "bank.jsonl"}
    return " ".join(world(hint=bank, trivia=bank, seed=seed).say("ann", command))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("command", ["!scramble", "!trivia"])
def test_it_is_passed_over(world, tmp_path, command, seed):
    assert "City" in started(world, tmp_path, command, HOPELESS, CITY, seed=seed)


@pytest.mark.parametrize("command", ["!scramble", "!trivia"])
def test_with_nothing_else_the_match_ends(world, tmp_path, command):
    said = started(world, tmp_path, command, HOPELESS)
    assert "left to ask" in said
    assert "is over" in said
