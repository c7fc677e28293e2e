"""A flag's id in a ban or a disqualification."""

import re

import pytest

from quizlog.history import disputes
from tests.support.banks import trivia_bank


@pytest.fixture
def flagged(world, tmp_path):
    """cheat has won two matches of four rounds, and ann, who came second, an earlier one."""
    world = world(trivia=trivia_bank(tmp_path, *(f"Who is {n}?*person{n}" for n in range(20))))
    world.net.join("op", status="@")
    for rounds, nick, seconds in ((1, "ann", 3), (4, "cheat", 0.06), (4, "cheat", 0.06)):
        world.say("ann", f"!trivia {rounds}")
        for _ in range(rounds):
            world.wait(seconds)
            world.say(nick, world.match.current_round.question.answers[0])
            world.wait(5)
    world.wait(10)
    world.heard()
    world.flag = re.search(r"f-\d+", world.say("op", "!flags")[0])[0]
    return world


def test_an_operator_disqualifies_in_all_its_matches_and_can_undo_that(flagged):
    assert "Matches: 2." in flagged.say("op", f"!disqualify {flagged.flag} a script")[0]
    assert flagged.say("op", "!top")[0].endswith("[1. ann - 3]")
    assert flagged.say("op", "!flags")[0].endswith("#games: 0.")
    assert "covers all those" in flagged.say("op", f"!disqualify {flagged.flag} again")[0]
    flagged.say("op", f"!undo {disputes.listed_rulings([flagged.reader])[0].id} no")
    assert "[1. cheat - 24]" in flagged.say("op", "!top")[0]


def test_a_ban_takes_it_for_the_player(flagged):
    assert "cheat is banned" in flagged.say("op", f"!ban {flagged.flag} a script")[0]
    assert flagged.say("op", "!flags")[0].endswith("#games: 0.")
