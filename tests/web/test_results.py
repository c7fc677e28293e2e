"""What the pages of a match and its rounds say of rulings and margins."""

import pytest

from tests.support.banks import trivia_bank
from tests.support.matches import hint_round


def rule(world, kind, **motion):
    world.request("rule", {"kind": kind, "by": "ada", "reason": "lag", **motion})
    return world.reader.value("SELECT id FROM rulings ORDER BY seq DESC")


def result_card(guest):
    return guest.text("/matches/last").partition(" Result ")[2]


@pytest.mark.parametrize("public", [False, True])
def test_the_result_names_the_ruling_that_changed_the_winner(world, visitor, tmp_path, public):
    world = world(trivia=trivia_bank(tmp_path, "City?*Rome"))
    world.say("ann", "!trivia 1")
    world.say("bob", "roma")
    world.say("ann", "rome")
    guest = visitor(public=public)
    assert "won by ann" in result_card(guest)
    made = rule(world, "award", match="last", round=1, player="bob")
    assert result_card(guest).startswith(f"Won by bob, after ruling {made} Ruling {made}: round 1")
    assert "won by ann" not in result_card(guest).lower()
    assert "the win first went to ann" in result_card(guest)
    rule(world, "undo", undoes=made)
    assert "Won by bob" not in result_card(guest)
    assert "all rounds played; won by ann" in result_card(guest)
    voided = rule(world, "void", match="last")
    assert result_card(guest).startswith(f"Void, after ruling {voided}")


def test_a_win_at_hint_that_a_ruling_took_away_is_not_told_as_won(world, visitor):
    world = world(hint={"winning_score": 2})
    for nick in ("ann", "bob", "ann"):
        hint_round(world, nick)
    made = rule(world, "disqualify", match="last", player="ann")
    assert result_card(visitor()).startswith(f"No winner, after ruling {made}")
    assert "won by ann" not in result_card(visitor()).lower()


@pytest.mark.parametrize("is_live", [True, False], ids=["in a round", "between rounds"])
def test_a_rounds_page_lists_only_its_own_corrections(world, visitor, is_live):
    world = world(hint={"winning_score": 3})
    hint_round(world, "ann", 3)
    world.wait(10)
    hint_round(world, "ann")
    hint_round(world, "bob")
    match = world.matches()[0].id
    if is_live:
        world.tell("host", "hint Paris : Capital")
    own = rule(world, "award", match=match, round=1, player="bob")
    of_match = rule(world, "adjust", match=match, player="ann", points=1)
    world.say("cat", "paris") if is_live else hint_round(world, "cat")
    first, _, third = (visitor().text(f"/matches/{match}/rounds/{n}") for n in (1, 2, 3))
    assert f"Board after ruling {own}" in first
    assert "ruling" not in third.lower()
    assert f"Board after ruling {of_match}" in visitor().text(f"/matches/{match}")


def test_a_margin_of_over_a_second_is_given(world, visitor):
    world = world()
    hint_round(world, "ann")
    world.wait(1.5)
    world.say("bob", "paris")
    for target in ("/matches/last", "/matches/last/rounds/1"):
        assert "Margin: ann was 1.500 s ahead of bob" in visitor().text(target)


@pytest.mark.parametrize("public", [False, True])
def test_each_item_of_a_list_has_its_margin(world, visitor, tmp_path, public):
    world = world(trivia=trivia_bank(tmp_path, "KAOS: Towns*Oslo*Bern*Rome"))
    world.say("ann", "!trivia 1")
    for nick, guess, pause in (
        ("ann", "oslo", 0.02),
        ("cat", "bern", 0.02),
        ("bob", "OSLO!", 3),
        ("ann", "bern", 0),
        ("bob", "rome", 0),
    ):
        world.say(nick, guess)
        world.wait(pause)
    guest = visitor(public=public)
    told = guest.text("/matches/last/rounds/1")
    assert "Photo finish for Oslo: ann was 40 ms ahead of bob" in told
    assert "Bern: cat was 3.020 s ahead of ann" in told
    assert told.count("ahead of") == guest.text("/matches/last").count("ahead of") == 2
