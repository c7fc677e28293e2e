"""`!name`."""

import pytest

from tests.support.matches import hint_round


def test_a_name_is_shown_at_once_and_for_good_and_history_follows(world):
    world = world()
    hint_round(world, "ann")
    assert world.say("ann", "!name Jörg") == ["<quiz> From now on you are shown as Jörg."]
    assert "[Jörg - 2]" in hint_round(world, "ann")[0]
    world.say("op", "!stop", status="@")
    world.restart()
    assert "Correct Jörg" in hint_round(world, "ann")[0]
    assert {event["player"] for event in world.events("attempt", world.matches()[1].id)} == {"Jörg"}
    assert "[1. Jörg - 3]" in world.say("bob", "!top")[0]


def test_a_newcomer_can_choose_a_name_before_playing(world):
    world = world()
    world.tell("ann", "name Queen")
    assert "Correct Queen" in hint_round(world, "ann")[0]


@pytest.mark.parametrize("name", ["JORG", "bob", "gone", "Acct", "idler", "anonymous"])
def test_a_name_that_is_someone_elses_is_refused(world, name):
    world = world()
    world.net.join("idler")
    world.net.join("gone", account="acct")
    hint_round(world, "gone")
    world.net.quit("gone")
    world.say("bob", "!name Jörg")
    world.net.quit("bob")
    assert "someone else's" in world.say("ann", f"!name {name}")[0]


def test_two_who_want_one_name_at_once_do_not_both_get_it(world):
    world = world()
    world.held_writes = []
    world.say("ann", "!name Queen")
    world.say("bob", "!name queen")
    world.release_writes()
    assert ["someone else's" in line for line in world.heard()] == [False, True]


def test_ones_own_name_and_nick_can_be_taken_again(world):
    world = world()
    said = [world.say("ann", f"!name {name}")[0] for name in ("Queen", "QUEEN", "Ann")]
    assert all("From now on" in line for line in said)


@pytest.mark.parametrize(
    "name", ["", "x", "two words", "!op", "=1+1", "аnn", "a" * 21, "a\u0301\u0301b"]
)
def test_a_name_is_one_plain_word(world, name):
    assert "one word of 2 to 20" in world().say("bob", f"!name {name}")[0]


def test_renaming_again_and_again_does_not_fill_the_log(world):
    world = world()
    for number in range(100):
        world.say("ann", f"!name n{number}")
    assert world.reader.value("SELECT count(*) FROM events WHERE type = 'player.named'") == 10
