"""A question that is raced for is not asked again while its answer may be on screen."""

import pytest

from quizlog_storage.records import LogError
from tests.support.banks import trivia_bank, wall_banks

VOID = "<quiz> The open question is void."


@pytest.fixture
def game(world, tmp_path):
    wall_banks(tmp_path)
    words = ("Canberra", "Lisbon", "Madrid", "Vienna")
    bank = trivia_bank(tmp_path, *(f"Capital {n}?*{word}" for n, word in enumerate(words)))
    return world(trivia=bank, hint=bank, one_vs_100={"selection_questions": bank["questions"]})


def trivia(world):
    world.say("ann", "!trivia 1")
    return "question"


def scramble(world):
    world.say("ann", "!scramble 1")
    return "puzzle"


def selection(world):
    for nick, text in (("ann", "!1vs100"), ("ann", "!play"), ("bob", "!play"), ("cat", "!play")):
        world.say(nick, text)
    return "selection"


def crash(world, answer):
    world.kill()
    world.say("ann", answer)
    world.start()


def shutdown(world, answer):
    world.stop()
    world.say("ann", answer)
    world.start()


def lost_link(world, answer):
    world.net.drop()
    world.say("ann", answer)
    world.wait(2)


def mute(world, answer):
    world.net.muted.add("#games")
    world.say("ann", "!help")
    world.wait(2)
    world.say("ann", answer)
    world.net.muted.clear()
    world.wait(10)


def full_disk(world, answer):
    def full(_):
        raise LogError("disk is full")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.log, "store", full)
        world.say("ann", answer)
    world.wait(5)


def netsplit(world, answer):
    world.net.quit("cat", "hub.example.net leaf.example.net")
    world.say("ann", answer)
    world.net.join("cat")
    world.wait(0)


OUTAGES = (crash, shutdown, lost_link, mute, full_disk)


@pytest.mark.parametrize(
    ("start", "outage"),
    [
        *((start, outage) for start in (trivia, scramble, selection) for outage in OUTAGES),
        (selection, netsplit),
    ],
)
def test_an_answer_typed_in_an_outage_is_no_use_to_copy(game, start, outage):
    window = start(game)
    game.until(window)
    (answer,) = game.match.round.question.answers
    outage(game, answer)
    game.until(window)
    assert not any("Correct" in line for line in game.say("bob", answer))
    # It was the match's only question, so the count is not touched.
    assert "Correct" in game.say("bob", game.match.round.question.answers[0])[0]
    assert [each["outcome"] for each in game.events("round.closed")] == ["voided", "solved"]


def test_a_question_that_was_sent_just_before_a_crash_is_replaced_though_the_log_lacks_that(game):
    game.held_writes = []
    game.say("ann", "!trivia 1")
    game.held_writes.pop()()
    assert "[Q1]" in game.heard()[-1]
    game.restart()
    assert game.events("prompt.written") == []
    assert game.heard()[1:] == [VOID]


def test_a_category_that_has_no_replacement_borrows_one(world, tmp_path):
    game = world(trivia=trivia_bank(tmp_path, "Pop: Who?*Abba", "Cities: Where?*Madrid"))
    game.say("ann", "!trivia pop")
    game.restart()
    game.until("question")
    assert game.heard()[-1].startswith("<quiz> [Q2] Cities: Where?")
    assert "The winner is ann!" in game.say("ann", "madrid")[-1]


def test_a_question_that_was_never_sent_is_kept(world, tmp_path):
    slow = {"flood": {"burst": 1, "per_second": 0.2}}
    game = world(network=slow, trivia=trivia_bank(tmp_path, "One?*Lisbon", "Two?*Madrid"))
    game.wait(60)
    game.held_writes = []
    game.say("ann", "!trivia 1")
    game.net.kick_bot()
    game.wait(0)
    game.release_writes()
    game.until("question")
    assert (game.match.round.number, len(game.events("match.resumed"))) == (1, 1)
