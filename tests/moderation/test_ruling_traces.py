"""What a ruling leaves behind, as replays, lists, audits and pages show it."""

import json
import re

import pytest

from quizlog.api import History
from quizlog.history import disputes, reports, stored_rulings
from quizlog.history.matches import find
from quizlog.history.replay import excerpt
from quizlog.moderation import score_corrections
from quizlog.moderation.kinds import dismiss
from tests.support.banks import challenger_bank, trivia_bank, wall_banks
from tests.support.books import faults
from tests.support.cheating import quizlog
from tests.support.matches import challenge, finish_challenge, hint_round, trivia_round, wall_round
from tests.web.visitor import Visitor


@pytest.fixture
def game(world, tmp_path):
    wall_banks(tmp_path)
    bank = trivia_bank(tmp_path, *(f"Question {n}*answer{n}" for n in range(30)))
    made = world(challenger=challenger_bank(tmp_path), trivia=bank)
    made.net.join("op", status="@")
    yield made
    assert faults(made.config.database) == []


def rule(world, kind, **terms):
    made = world.request("rule", {"kind": kind, "by": "ada", "reason": "fair"} | terms)
    world.heard()
    return made["id"]


def hint_match(world, nick, rounds):
    hint_round(world, nick, rounds)
    world.say("op", "!stop")
    return world.matches()[0].id


def trivia_match(world, nick, rounds):
    world.wait(5)
    world.say(nick, f"!trivia {rounds}")
    trivia_round(world, nick, rounds)
    return world.matches()[0].id


def board(state):
    return {each["player"]: each["points"] for each in state["board"]}


def lines(world, match):
    return [scene.line for scene in excerpt(find([world.reader], match)).scenes if scene.line]


@pytest.mark.parametrize(
    ("kind", "terms", "due"),
    [
        ("award", {"round": 2, "player": "bob"}, {"ann": 1, "bob": 1}),
        ("adjust", {"player": "bob", "points": 3}, {"ann": 2, "bob": 3}),
        ("void", {"round": 2}, {"ann": 1}),
        ("void", {}, {}),
    ],
)
def test_an_earlier_hint_match_shows_its_board_as_ruled(game, kind, terms, due):
    first, later = hint_match(game, "ann", 2), hint_match(game, "bob", 1)
    made = rule(game, kind, match=first, **terms)
    with History(game.config.database) as history:
        assert board(history.replay(first).state) == due
    assert board(json.loads(quizlog(game, f"replay {first} --json"))["state"]) == due
    assert lines(game, first)[-1].startswith(f"Board after ruling {made}: ")
    assert lines(game, later)[-1].startswith(f"Board after ruling {made} on match {first}: ")
    for visitor in Visitor(game.folder), Visitor(game.folder, public=True):
        assert board(visitor.json(f"/api/matches/{first}")["state"]) == due
        assert f"Board after ruling {made}: " in visitor.text(f"/matches/{first}")
        assert f"ruling {made} on match {first}" in visitor.text(f"/matches/{later}")

    undone = rule(game, "undo", undoes=made)
    assert board(game.replay(first)["state"]) == {"ann": 2}
    assert lines(game, later)[-1] == f"Board after ruling {undone} on match {first}: ann 2, bob 1"


def test_a_ruling_counts_once_whether_or_not_its_match_was_the_latest(game):
    first = hint_match(game, "ann", 3)
    made = rule(game, "void", match=first, round=1)
    assert lines(game, first)[-2:] == [
        f"Ruling {made}: round 1 is void, by ada: fair",
        f"Board after ruling {made}: ann 2",
    ]
    hint_match(game, "bob", 1)
    rule(game, "award", match=first, round=2, player="bob")
    rule(game, "undo", undoes=made)
    assert board(game.replay(first)["state"]) == {"ann": 2, "bob": 1}


def test_a_replay_of_the_ruled_round_ends_with_the_board_as_ruled(game):
    match = hint_match(game, "ann", 1)
    game.net.join("bob")
    game.say("bob", "!dispute mine")
    rule(game, "award", match=match, round=1, player="bob")
    shown = json.loads(quizlog(game, f"replay {match} --round 1 --json"))
    assert board(shown["state"]) == {"bob": 1}


def test_a_board_that_was_cleared_since_is_corrected_where_it_stood(game):
    first = hint_match(game, "ann", 2)
    game.tell("host", "hint #games Rome : City -n")
    rule(game, "void", match=first, round=1)
    assert board(game.replay(first)["state"]) == {"ann": 1}
    assert board(game.replay()["state"]) == {}


def test_a_trivia_record_that_a_ruling_changes_names_the_ruling(game):
    first, later = trivia_match(game, "ann", 3), trivia_match(game, "bob", 1)
    made = rule(game, "void", match=first, round=3)
    assert "Record from earlier matches: ann, 3 in a row" in lines(game, later)
    assert lines(game, later)[-1] == f"Record after ruling {made} on match {first}: ann, 2 in a row"


def test_a_correction_that_was_stored_without_its_ruling_is_shown_with_it(game, monkeypatch):
    """As version 0.1.0 stored it."""
    monkeypatch.setattr(
        score_corrections, "replace", _without_the_ruling(score_corrections.replace)
    )
    first, later = hint_match(game, "ann", 2), hint_match(game, "bob", 1)
    made = rule(game, "void", match=first, round=1)
    stored = game.reader.value("SELECT data FROM events WHERE type = 'hint.board_corrected'")
    assert made not in stored
    for visitor in Visitor(game.folder), Visitor(game.folder, public=True):
        assert f"ruling {made} on match {first}" in visitor.text(f"/matches/{later}")


def _without_the_ruling(replace):
    return lambda event, **changes: event if "ruling" in changes else replace(event, **changes)


def test_a_merge_that_changes_a_board_is_named_there(game):
    hint_round(game, "ann")
    match = hint_match(game, "bob", 1)
    made = rule(game, "merge", player="bob", into="ann")
    assert lines(game, match)[-1] == f"After ruling {made}, bob counts as ann"
    undone = rule(game, "undo", undoes=made)
    assert lines(game, match)[-1] == f"After ruling {undone}, bob counts separately"


def test_a_replay_says_who_has_won_after_a_ruling(game):
    finish_challenge(challenge(game), ann=6, bob=5)
    made = rule(game, "adjust", match="last", player="bob", points=2)
    assert lines(game, "last")[-1] == f"After ruling {made}, won by bob"
    rule(game, "adjust", match="last", player="bob", points=1)
    assert lines(game, "last")[-1].startswith("Ruling")


def test_a_replay_says_that_a_void_match_has_no_winner(game):
    wall_round(game, wall=["bob"]).tell("bob", "a")
    game.say("ann", "!say b")
    made = rule(game, "void", match="last")
    assert lines(game, "last")[-1] == f"After ruling {made}, won by nobody"
    undone = rule(game, "undo", undoes=made)
    assert lines(game, "last")[-1] == f"After ruling {undone}, won by bob"


@pytest.mark.parametrize(("play", "name"), [(hint_match, "hint"), (trivia_match, "trivia")])
@pytest.mark.parametrize("terms", [{"round": 1}, {"points": 13}], ids=["award", "adjust"])
def test_someone_who_is_in_a_match_by_a_ruling_is_listed_while_it_stands(game, play, name, terms):
    own = [play(game, "ann", 1), play(game, "ann", 1)]
    other = play(game, "bob", 1)
    made = rule(game, "award" if "round" in terms else "adjust", match=other, player="ann", **terms)

    def check(due):
        listed = json.loads(quizlog(game, "matches --player ann --json"))
        assert [each["id"] for each in listed] == due[::-1]
        with History(game.config.database) as history:
            assert [each.id for each in history.matches(player="ann")] == due[::-1]
        for visitor in Visitor(game.folder), Visitor(game.folder, public=True):
            assert len(visitor.json("/api/matches?player=ann")["matches"]) == len(due)
            (ann,) = visitor.json("/api/players/ann")["players"]
            gains = [each["points"] for each in ann["history"][name]]
            assert (len(gains), sum(gains)) == (len(due), ann["careers"][0]["score"])
            drawn = re.findall(r"#games: (\d+)</title>", visitor.page("/players/ann"))
            assert int(drawn[0]) == gains[0]

    check([*own, other])
    rule(game, "undo", undoes=made)
    check(own)


def test_a_match_by_a_ruling_follows_a_merge(game):
    hint_match(game, "ann", 1)
    hint_match(game, "cat", 1)
    other = hint_match(game, "bob", 1)
    rule(game, "adjust", match=other, player="cat", points=2)
    rule(game, "merge", player="cat", into="ann")
    assert other in quizlog(game, "matches --player ann")


@pytest.fixture
def flagged(game):
    trivia_match(game, "ann", 1)
    game.say("bob", "!dispute I was first")
    game.say("cat", "!report it has two answers")
    return game


def still_open(world):
    found = [*disputes.disputes([world.reader]), *reports.reports([world.reader])]
    return [each.player for each in found]


def test_dismissing_a_dispute_leaves_the_report_for_a_ruling_of_its_own(flagged):
    assert "round 1 of match" in flagged.say("op", "!dismiss 1 ann was first")[0]
    assert still_open(flagged) == ["cat"]
    assert "the question of round 1" in flagged.say("op", "!dismiss 1 it has one")[0]
    assert still_open(flagged) == []
    first, second = stored_rulings.listed([flagged.reader])
    assert second.ruling.startswith("the question of round 1 stands")
    rule(flagged, "undo", undoes=first.id)
    assert still_open(flagged) == ["bob"]
    rule(flagged, "undo", undoes=second.id)
    assert still_open(flagged) == ["bob", "cat"]


def test_a_report_can_be_dismissed_while_the_dispute_stays(flagged):
    flagged.say("op", "!dismiss Report 1 it has one")
    assert still_open(flagged) == ["bob"]
    assert "no open report" in flagged.say("op", "!dismiss report 1 again")[0]
    flagged.stop()
    dismissal = "rule dismiss last --round 1 --reason why --only"
    assert "disputes or reports" in quizlog(flagged, f"{dismissal} both", status=1)
    quizlog(flagged, f"{dismissal} disputes")
    assert "no open dispute" in quizlog(flagged, f"{dismissal} disputes", status=1)
    flagged.start()
    assert still_open(flagged) == []


def test_a_dismissal_that_does_not_say_what_it_closes_closed_both(flagged, monkeypatch):
    """As version 0.1.0 stored it."""
    monkeypatch.setattr(dismiss, "replace", lambda ruled, closes: ruled)
    flagged.say("op", "!dismiss 1 all is well")
    assert still_open(flagged) == []


def test_times_in_an_audit_are_in_the_sites_zone(game):
    game.document["timezone"] = "Europe/Rome"
    game.restart()
    game.tell("host", "hint #games Rome : City")
    for nick, text in (("bob", "roma"), ("ann", "rome")):
        tags = "@time=2027-01-15T08:00:03.000Z"
        game.net.send(f"{tags} :{nick}!{nick}@{nick}.test PRIVMSG #games :{text}")
    game.heard()
    assert "Asked at 09:00:00.000 CET." in game.say("op", "!audit 1")[0]
    visitor = Visitor(game.folder, config=None, timezone=game.config.timezone)
    assert "server time 09:00:03.000" in visitor.page(f"/matches/{game.match.id}/rounds/1")
