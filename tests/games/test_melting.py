"""A player loses a point for every `melt_rounds` rounds in a row in which they did not score."""

import pytest

from tests.support.matches import hint_round


@pytest.fixture
def game(world):
    return world(hint={"melt_rounds": 4})


def melts_in(world, rounds):
    """In which of so many rounds, all won by bob, somebody melts."""
    return [n for n in range(1, rounds + 1) if "[melting]" in hint_round(world, "bob")[0]]


def rule(world, kind, **terms):
    world.request("rule", {"kind": kind, "by": "ada", "reason": "fair"} | terms)
    world.heard()


@pytest.mark.parametrize("points", [2, 3, 4, 5])
def test_the_count_begins_at_a_players_own_last_point(game, points):
    hint_round(game, "ann", points)
    assert melts_in(game, 9) == [4, 8]


@pytest.mark.parametrize("restarts", [False, True])
def test_the_count_passes_to_the_next_match_with_the_board(game, restarts):
    hint_round(game, "ann", 2)
    hint_round(game, "bob", 3)
    game.say("op", "!stop", status="@")
    if restarts:
        game.restart()
    assert melts_in(game, 5) == [1, 5]


def test_a_void_round_does_not_count(game):
    hint_round(game, "ann")
    game.tell("host", "!hint Rome : City")
    game.restart(after=61)
    game.wait(5)
    assert melts_in(game, 4) == [4]


def test_a_round_that_is_awarded_counts_as_scored_when_it_was_played(game):
    hint_round(game, "ann")
    hint_round(game, "bob", 3)
    rule(game, "award", match="last", round=3, player="ann")
    assert melts_in(game, 4) == [3]


def test_merged_players_count_from_the_later_of_their_points(game):
    hint_round(game, "ann")
    hint_round(game, "bob")
    hint_round(game, "cat")
    hint_round(game, "bob")
    rule(game, "merge", player="cat", into="ann")
    assert melts_in(game, 4) == [3]
