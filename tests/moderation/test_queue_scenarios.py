"""The moderators' lists, their ids, and who is told of what."""

import re
from collections import defaultdict

import pytest

from quizlog import api
from quizlog.history import stored_rulings
from quizlog.irc.client import NetworkClient
from quizlog.runtime import offline
from quizlog_storage.backup import back_up


@pytest.fixture
def game(world, tmp_path):
    """One round has been played in #games, from a bank of one question."""
    (tmp_path / "bank.txt").write_text("Capital of Italy?#Rome\n")
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        hint={"questions": "bank.txt"},
    )
    world.say("ann", "!scramble 1")
    world.say("bob", "roma")
    world.say("ann", "rome")
    return world


def test_an_item_goes_from_its_player_to_a_moderator_and_its_outcome_back(game):
    game.play("""
        <bob> !dispute roma is right too
        <quiz> Round 1 of match * is flagged for the moderators.
        <cat> !report too easy
        <quiz> Thanks. *
        (60 s later)
        <@op> hello
        (5 s later)
        -quiz to op- New for the moderators of #games: !disputes (1), !reports (1)
        <op> !disputes
        -quiz to op- Open disputes in #games: 1. [d-1 08:00 * Q1 bob: roma is right too]
        <op> !reports
        -quiz to op- Open reports in #games: 1. [r-1 08:00 * Q1 "Capital of Italy?" cat: too easy]
        <op> !audit d-1
        -quiz to op- Match *, round 1: * [d-1 bob: roma is right too]
        <op> !dismiss r-1 it is level 1
        <quiz> Ruling *: the question of round 1 of match * stands as it is. Reason: it is level 1
        -quiz to op- Done: ruling *.
        (5 s later)
        -quiz to cat- What you raised (r-1) is settled. Ruling *: the question of round 1 *
        <op> !award D-1 bob fair enough
        <quiz> Ruling *: round 1 of match * is awarded to bob. Reason: fair enough
        <quiz> *
        -quiz to op- Done: ruling *.
        (5 s later)
        -quiz to bob- What you raised (d-1) is settled. Ruling *: round 1 * Reason: fair enough
        (600 s later)
        <op> !disputes
        -quiz to op- Open disputes in #games: 0.
        <op> !rulings
        -quiz to op- Latest rulings in force in #games: 2. [* Q1 "award bob" op: fair enough] [* "dismiss" *]
        <op> !void d-2 no
        <quiz> For op: There is no dispute or report d-2.
    """)


def test_pages_hold_every_item_once_and_in_full(game):
    game.net.join("op", status="@")
    reasons = {f"p{n}": f"{n} " * 3 + "x" * 280 for n in range(100, 112)}
    for nick, reason in reasons.items():
        game.say(nick, f"!dispute {reason}")
    game.wait(30)
    game.heard()
    text, command = "", "!disputes"
    while command:
        page = "".join(line.removeprefix("-quiz to op- ") for line in game.say("op", command))
        text += page
        command = more[1] if (more := re.search(r"More: ?(.*)", page)) else None
        game.wait(10)
    assert re.findall(r"d-(\d+)", text) == [str(n) for n in range(1, 13)]
    assert text.count("x") == 12 * 280
    assert "Page 3 of" in text


def test_news_is_gathered_and_comes_at_most_every_two_minutes(game):
    game.net.join("op", status="@")
    said = []
    for number in range(24):
        said += game.say(f"p{number}", "!dispute no")
        game.wait(10)
    game.wait(120)
    counts = [int(n) for n in re.findall(r"!disputes \((\d+)\)", " ".join(said + game.heard()))]
    assert (len(counts), sum(counts)) == (3, 24)


def test_an_absent_player_is_told_on_returning_even_of_a_ruling_made_with_no_bot(game):
    game.say("bob", "!dispute roma is right too")
    game.net.quit("bob")
    game.stop()
    request = {"kind": "dismiss", "match": "last", "round": 1, "by": "root", "reason": "no"}
    offline.carry_out(game.config.database, "rule", request, game.clock)
    game.start()
    game.wait(30)
    game.heard()
    game.net.join("bob", "#other")
    game.wait(60)
    (told,) = game.heard()
    assert told.startswith("-quiz to bob- What you raised (d-1) is settled.")


@pytest.mark.parametrize("hashes", [(0, 1), (1, 0)])
def test_which_connection_tells_an_outcome_is_not_left_to_chance(game, monkeypatch, hashes):
    """Otherwise a seed of the simulator would not play the same way twice."""
    game.say("bob", "!dispute roma is right too")
    game.stop()
    given = defaultdict(iter(hashes).__next__)
    monkeypatch.setattr(NetworkClient, "__hash__", lambda client: given[id(client)])
    game.document["networks"]["home"]["connections"] = 2
    game.start()
    game.wait(30)
    for channel in ("#games", "#other"):
        game.net.join("bob", channel)
    game.request(
        "rule", {"kind": "dismiss", "match": "last", "round": 1, "by": "op", "reason": "no"}
    )
    game.wait(60)
    sides = game.net.sides.items()
    assert [nick for nick, side in sides if "is settled" in str(side.received)] == ["quiz2"]


def test_another_channels_items_are_for_the_networks_moderators(game):
    game.say("bob", "!dispute roma is right too")
    game.net.join("boss", "#other", "@")
    game.net.join("mod", "#other", account="mod")
    assert game.say("boss", "!disputes", "#other") == ["-quiz to boss- Open disputes in #other: 0."]
    for typed in ("!disputes all", "!dismiss d-1 no", "!audit d-1"):
        assert "for moderators only" in game.say("boss", typed, "#other")[0]
    assert "home: 1. [d-1 08:00 #games " in game.say("mod", "!disputes all", "#other")[0]
    assert stored_rulings.listed([game.reader]) == []


def test_no_list_quotes_what_was_said_of_a_question_that_is_live_again(game):
    game.net.join("op", status="@")
    game.say("op", "!adjust bob 1 rome was meant")
    game.say("op", "!void 1 rome is too easy")
    game.say("bob", "!dispute i typed rome")
    game.say("bob", "!report rome is not all")

    def lists():
        game.wait(10)
        game.heard()
        return [game.say("op", f"!{name}")[0] for name in ("disputes", "reports", "rulings")]

    assert all(re.search("rome (is|too)|typed rome", each) for each in lists())
    game.say("cat", "!scramble 1", "#other")
    assert not any(re.search("rome (is|too)|typed rome", each) for each in lists())


def test_a_dispute_that_only_one_of_two_logs_has_closed_is_listed_from_both(game, tmp_path):
    game.say("bob", "!dispute roma is right too")
    back_up(game.reader.path, copy := tmp_path / "copy.db")
    game.say("cat", "!scramble 1")
    dismissal = {"kind": "dismiss", "match": "last", "round": 1, "by": "x", "reason": "no"}
    ruling = offline.carry_out(copy, "rule", dismissal)["id"]

    with api.History(game.reader.path, copy) as logs:
        assert [each.closed_by for each in logs.disputes(include_closed=True)] == [None, ruling]
