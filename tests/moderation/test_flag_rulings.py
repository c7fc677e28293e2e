"""A flag's id in a ban or a disqualification."""

import re

import pytest

from quizlog.history import stored_rulings
from tests.support.banks import trivia_bank


@pytest.fixture
def flagged(world, tmp_path):
    """cheat has won two matches of four rounds, and ann, who came second, an earlier one."""
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        trivia=trivia_bank(tmp_path, *(f"Who is {n}?*person{n}" for n in range(20))),
    )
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
    assert "from 2 matches." in flagged.say("op", f"!disqualify {flagged.flag} a script")[0]
    assert flagged.say("op", "!top")[0].endswith("[1. ann - 3]")
    assert flagged.say("op", "!flags")[0].endswith("#games: 0.")
    assert "covers all those" in flagged.say("op", f"!disqualify {flagged.flag} again")[0]
    flagged.say("op", f"!undo {stored_rulings.listed([flagged.reader])[0].id} no")
    assert "[1. cheat - 24]" in flagged.say("op", "!top")[0]


def test_a_ban_takes_it_for_the_player(flagged):
    assert "cheat is banned" in flagged.say("op", f"!ban {flagged.flag} a script")[0]
    assert flagged.say("op", "!flags")[0].endswith("#games: 0.")


def test_only_a_moderator_uses_it_from_another_channel(flagged):
    flagged.net.join("boss", "#other", "@")
    flagged.net.join("mod", "#other", account="mod")
    for command in ("ban", "unban", "disqualify"):
        assert "moderators only" in flagged.say("boss", f"!{command} {flagged.flag} x", "#other")[0]
    assert "from 2 matches" in flagged.say("mod", f"!disqualify {flagged.flag} x", "#other")[0]


@pytest.mark.parametrize("typed", ["!audit {}", "!dismiss {} fine", "!void {} a script"])
def test_a_command_that_takes_no_flag_or_submission_says_which_do(flagged, typed):
    assert "is a flag: use !clear" in flagged.say("op", typed.format(flagged.flag))[0]
    assert "s-1 is a submission: use !approve" in flagged.say("op", typed.format("s-1"))[0]
