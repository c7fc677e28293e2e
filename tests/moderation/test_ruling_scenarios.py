"""Disputes and rulings as a channel sees them."""

from itertools import permutations

import pytest

from quizlog.games.engine.ruling_events import NO_REASON
from quizlog.history import disputes, standings, stored_rulings
from quizlog.history.audit import audit
from quizlog.remote import Denied
from quizlog.runtime import offline
from quizlog_storage.records import LogError
from tests.support.banks import challenger_bank, wall_banks
from tests.support.books import faults, tables
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round


@pytest.fixture
def game(world, tmp_path):
    made = []

    def make(**options):
        wall_banks(tmp_path)
        network = {"moderators": ["account:mod"], "channels": ["#games", "#other"]}
        made.append(world(challenger=challenger_bank(tmp_path), network=network, **options))
        made[0].net.join("op", status="@")
        made[0].net.join("mod", account="mod")
        return made[0]

    yield make
    assert faults(made[0].config.database) == []


def top(world, game="hint"):
    found = standings.top([world.reader], standings.Scope(game))
    return {each.player: round(each.score) for each in found}


def board(world):
    world.wait(10)
    world.heard()
    said = world.say("idle", "!score")[0]
    return said.partition("[score]: ")[2].partition(" You are")[0]


def rule(world, kind, **terms):
    motion = {"kind": kind, "by": "ada", "reason": "fair is fair", "match": "last"}
    made = world.request("rule", motion | terms)
    world.heard()
    return made["id"]


def open_disputes(world):
    return [(each.round, each.player) for each in disputes.disputes([world.reader])]


def assert_rebuild_changes_nothing(world):
    live = tables(world.reader)
    world.rebuild()
    assert tables(world.reader) == live


def test_a_close_race_is_disputed_audited_overruled_and_restored(game):
    world = game()
    world.tell("host", "hint #games Rome : City")
    world.wait(2)
    world.say("bob", "roma")
    world.wait(1)
    world.say("ann", "rome")
    world.wait(0.04)
    world.say("bob", "Rome")
    assert_rebuild_changes_nothing(world)

    world.play("""
        <bob> !dispute I answered first
        <quiz> Round 1 of match * is flagged for the moderators.
        <op> !audit 1
        -quiz to op- Match *, round 1: City Answer: Rome. Asked at 08:00:00.000 UTC. ann was 40 ms ahead of bob. Disputes: 1. [2000 ms bob: "roma" wrong, different answer] [3000 ms ann: "rome" right, case and spacing] [3040 ms bob: "Rome" late, else right, the round was over] [d-1 bob: I answered first]
    """)
    assert (open_disputes(world), top(world)) == ([(1, "bob")], {"ann": 1})
    assert_rebuild_changes_nothing(world)

    world.play("""
        <op> !award 1 BOB roma is Italian
        <quiz> Ruling r*: round 1 of match * is awarded to bob. Reason: roma is Italian
        <quiz> [score]: [bob - 1]
        -quiz to op- Done: ruling r*.
    """)
    assert (open_disputes(world), top(world), board(world)) == ([], {"bob": 1}, "[bob - 1]")
    assert_rebuild_changes_nothing(world)

    (ruling,) = world.events("ruling.made")
    assert (ruling["by"], ruling["moderator"], ruling["player"]) == ("op", "op", "bob")
    world.play(f"""
        <op> !undo {ruling["id"]} this is an English channel
        <quiz> Ruling r*: ruling {ruling["id"]} is undone. Reason: this is an English channel
        <quiz> [score]: [ann - 1]
        -quiz to op- Done: ruling r*.
    """)
    assert (open_disputes(world), top(world), board(world)) == (
        [(1, "bob")],
        {"ann": 1},
        "[ann - 1]",
    )
    assert_rebuild_changes_nothing(world)

    world.say("op", "!dismiss 1 the log is clear")
    assert (open_disputes(world), top(world)) == ([], {"ann": 1})
    assert_rebuild_changes_nothing(world)
    assert [scene.type for scene in audit(world.matches()[0], 1).incidents[1:]] == [
        "dispute.raised",
        *["ruling.made"] * 3,
    ]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_rulings_can_be_undone_in_any_order(game, order):
    world = game()
    hint_round(world, "cat")
    hint_round(world, "bob")
    hint_round(world, "ann")
    made = [
        rule(world, "award", round=3, player="bob"),
        rule(world, "award", round=3, player="cat"),
        rule(world, "void", round=3),
    ]
    standing = set(range(3))
    for undone in order:
        rule(world, "undo", undoes=made[undone])
        standing.remove(undone)
        holder = None if 2 in standing else "cat" if 1 in standing else "bob" if standing else "ann"
        expected = {name: (name != "ann") + (name == holder) for name in ("ann", "bob", "cat")}
        expected = {name: points for name, points in expected.items() if points}
        assert top(world) == expected
        assert set(board(world)[1:-1].split("] [")) == {f"{n} - {p}" for n, p in expected.items()}


@pytest.mark.parametrize("later", ["running", "stopped", "restarted", "offline"])
def test_a_ruling_on_an_earlier_match_reaches_the_board_that_was_carried_on(game, later):
    world = game()
    hint_round(world, "ann", 2)
    world.say("op", "!stop")
    first = world.matches()[0].id
    hint_round(world, "bob")
    if later != "running":
        world.say("op", "!stop")
    if later == "restarted":
        world.restart()
    terms = {"match": first, "round": 2, "player": "bob"}
    if later == "offline":
        world.note_heard()
        world.kill()
        motion = {"kind": "award", "by": "ada", "reason": "late", **terms}
        offline.carry_out(world.config.database, "rule", motion, world.clock)
        world.start()
        assert f"round 2 of match {first} is awarded to bob. Reason: late" in world.heard()[0]
        world.restart()
        assert world.heard() == []
    else:
        rule(world, "award", **terms)
    assert board(world) == "[bob - 2] [ann - 1]"
    assert "[bob - 2] [ann - 2]" in hint_round(world, "ann")[0]


def test_no_ruling_causes_or_undoes_the_clearing_of_a_board(game):
    world = game(hint={"winning_score": 2})
    hint_round(world, "ann", 2)
    won = world.matches()[0].id
    hint_round(world, "bob")
    rule(world, "award", match=won, round=2, player="bob")
    assert (board(world), world.matches()[1].winners) == ("[bob - 1]", ["ann"])
    rule(world, "adjust", player="bob", points=5)
    assert (board(world), world.matches()[0].status) == ("[bob - 6]", "running")
    assert top(world) == {"bob": 7, "ann": 1}


def test_a_board_that_a_host_cleared_is_another_board(game):
    world = game()
    hint_round(world, "ann")
    first = world.matches()[0].id
    world.tell("host", "hint #games Rome : City -n")
    world.say("ann", "rome")
    rule(world, "void", match=first, round=1)
    assert (board(world), top(world)) == ("[ann - 1]", {"ann": 1})


def test_an_undoing_without_a_reason_is_told_without_one(game):
    world = game()
    hint_round(world, "ann")
    made = rule(world, "void", round=1)
    world.request("rule", {"kind": "undo", "undoes": made, "by": "ada", "reason": NO_REASON})
    assert f"ruling {made} is undone." in (told := " ".join(world.heard()))
    assert "Reason" not in told
    assert audit(world.matches()[0], 1).incidents[-1].line.endswith("is undone, by ada")


def test_undoing_does_not_pay_out_what_could_not_be_taken(game):
    world = game()
    hint_round(world, "ann", 2)
    hint_round(world, "bob")
    made = rule(world, "adjust", player="ann", points=-5)
    assert (board(world), top(world)["ann"]) == ("[bob - 1]", -3)
    rule(world, "undo", undoes=made)
    assert board(world) == "[ann - 2] [bob - 1]"


def test_awarding_a_bonus_that_timed_out_pays_it_and_returns_the_loss(game):
    world = game(hint={"timeout_loss": 1, "bonus_chance": 1})
    hint_round(world, "ann")
    world.tell("host", "hint #games Rome : City")
    world.say("bob", "roma")
    world.wait(61)
    first, second = (event["points"] for event in world.events("hint.scrambled"))
    rule(world, "award", round=2, player="bob")
    assert top(world) == {"ann": first, "bob": second}
    assert f"[ann - {first}]" in board(world)


def test_voiding_a_live_round_reveals_it_and_play_goes_on(game):
    world = game()
    world.tell("host", "hint #games Rome : City")
    world.tell("host", "hint #games Oslo : North")
    world.play("""
        <op> !audit 1
        -quiz to op- Round 1 is still open, and hidden until it closes.
        <op> !award 1 host because
        <quiz> For op: Round 1 is still open, and hidden until it closes.
        <op> !void 1 too easy
        <quiz> The open question is void. The answer was: Rome.
        <quiz> Ruling *: round 1 of match * is void. Reason: too easy
        -quiz to op- Done: *
        (3 s later)
        <quiz> [unscramble]: * [hint]: North
    """)


def test_voiding_a_running_match_ends_it_and_undoing_restores_only_its_points(game):
    world = game()
    hint_round(world, "ann", 2)
    made = rule(world, "void")
    (match,) = world.matches()
    assert (match.status, match.voided, top(world), board(world)) == ("stopped", True, {}, "")
    rule(world, "undo", undoes=made)
    assert (world.matches()[0].voided, top(world), board(world)) == (False, {"ann": 2}, "[ann - 2]")


def test_in_challenger_winners_and_high_scores_follow_a_ruling(game):
    world = game()
    finish_challenge(challenge(world), ann=6, bob=5)
    rule(world, "award", round=10, player="bob")
    assert (world.matches()[0].winners, top(world, "challenger")) == (
        ["ann", "bob"],
        {"ann": 60, "bob": 60},
    )
    rule(world, "void", round=6)
    assert world.matches()[0].winners == ["bob"]
    assert world.say("ann", "!highscores") == [
        "<quiz> High scores: [1. bob 6/9, 67%] [2. ann 5/9, 56%]"
    ]
    rule(world, "void")
    assert (world.matches()[0].winners, top(world, "challenger")) == ([], {})


def test_a_running_challenger_counts_an_award_in_its_final_result(game):
    world = challenge(game())
    world.tell("ann", "2")
    world.tell("bob", "2")
    rule(world, "award", round=1, player="ann")
    world.restart()
    assert "[ann - 1/10, 10%] [bob - 0/10, 0%]" in finish_challenge(world)[1]


def test_in_1_vs_100_nothing_is_awarded_or_replayed_but_a_win_can_be_voided(game):
    world = wall_round(game())
    world.tell("bob", "a")
    world.tell("cat", "b")
    world.say("ann", "!say b")
    assert "eliminations are not replayed" in world.say("op", "!award 2 cat because")[0]
    rule(world, "void", round=2)
    assert top(world, "one_vs_100") == {"bob": 1}
    world.say("op", "!void all a bad bank")
    assert top(world, "one_vs_100") == {}


def test_merged_players_count_as_one_from_then_on_and_can_be_parted(game):
    world = game()
    world.net.join("ada", account="ada")
    hint_round(world, "ada", 2)
    hint_round(world, "guest", 1)
    assert "for moderators only" in world.say("op", "!merge guest ada same person")[0]
    assert "guest now counts as ada" in world.say("mod", "!merge guest ada same person")[0]
    assert (top(world), board(world)) == ({"ada": 3}, "[ada - 3]")
    world.say("op", "!stop")
    world.restart()
    assert "Correct guest: Paris [score]: [ada - 4]" in hint_round(world, "guest")[0]
    assert "[Hint: 4 points" in world.say("guest", "!stats")[0]
    rule(world, "undo", undoes=stored_rulings.select(world.reader)[0].ruled.id)
    assert (top(world), board(world)) == ({"ada": 2, "guest": 2}, "[ada - 2] [guest - 2]")


def test_a_chain_of_merges_parts_where_it_is_undone(game):
    world = game()
    for nick, points in {"ann": 1, "bob": 2, "cat": 4}.items():
        hint_round(world, nick, points)
    rule(world, "merge", player="ann", into="bob")
    second = rule(world, "merge", player="bob", into="cat")
    assert (top(world), board(world)) == ({"cat": 7}, "[cat - 7]")
    rule(world, "undo", undoes=second)
    assert (top(world), board(world)) == ({"cat": 4, "bob": 3}, "[cat - 4] [bob - 3]")


def test_an_award_means_the_player_whom_the_audit_shows_under_that_name(game):
    world = game()
    world.tell("host", "hint #games Rome : City")
    world.say("bob", "roma")
    world.say("ann", "rome")
    world.net.rename("bob", "rob")
    world.net.join("bob", address="stranger@elsewhere.test")
    hint_round(world, "bob")
    rule(world, "award", round=1, player="bob")
    assert board(world) == "[bob - 1] [rob - 1]"


@pytest.mark.parametrize(
    ("nick", "text", "why"),
    [
        ("ann", "!award 1 ann me", "for channel operators and moderators"),
        ("ann", "!audit 1", "for channel operators and moderators"),
        ("ann", "!dispute", "Type !dispute"),
        ("op", "!award 1 bob", "Type !award"),
        ("op", "!award 9 ann why", "has no round 9"),
        ("op", "!audit 9", "has no round 9"),
        ("op", "!award 1 ann why", "has round 1 already"),
        ("op", "!award 1 host why", "own puzzles"),
        ("op", "!award 1 nobody why", "I know no player nobody"),
        ("op", "!adjust ann 0 why", "Add or remove 1 to"),
        ("op", "!dismiss 1 why", "no open dispute"),
        ("op", "!undo rzzzzz why", "no ruling rzzzzz"),
        ("mod", "!merge ann ANN why", "as one already"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(game, nick, text, why):
    world = game()
    hint_round(world, "ann")
    assert why in world.say(nick, text)[0]
    assert (stored_rulings.select(world.reader), open_disputes(world)) == ([], [])


def test_an_operator_rules_in_their_own_channel_and_a_moderator_in_all(game):
    world = game()
    world.net.join("host", "#other")
    hint_round(world, "ann", channel="#other")
    elsewhere = world.matches()[0].id
    for command in (f"!void {elsewhere} 1 why", f"!audit {elsewhere} 1"):
        assert "for moderators only" in world.say("op", command)[0]
    assert world.say("mod", f"!void {elsewhere} 1 why")[0].startswith("<quiz in #other> Ruling")
    made = stored_rulings.select(world.reader)[0].ruled.id
    assert "for moderators only" in world.say("op", f"!undo {made} why")[0]


def test_a_dispute_names_its_round_and_is_stored_once(game):
    world = game()
    hint_round(world, "ann", 2)
    for text in ("1 too slow", "Q1 again", "1969 was right"):
        world.say("bob", f"!dispute {text}")
    assert [(each.round, each.reason) for each in disputes.disputes([world.reader])] == [
        (1, "too slow"),
        (2, "1969 was right"),
    ]


def test_two_rulings_at_once_are_decided_one_after_the_other(game):
    world = game()
    hint_round(world, "ann")
    world.say("op", "!stop")
    world.restart()
    world.held_writes = []
    world.say("op", "!void 1 first")
    assert world.say("mod", "!void 1 second") == []
    world.release_writes()
    assert world.heard()[-1] == "<quiz> For mod: Round 1 is void."
    assert len(stored_rulings.select(world.reader)) == 1


def test_a_ruling_that_cannot_be_stored_fails_and_is_not_told(game, monkeypatch):
    def full(_):
        raise LogError("disk is full")

    world = game()
    hint_round(world, "ann")
    with monkeypatch.context() as patch:
        patch.setattr(world.log, "store", full)
        with pytest.raises(LogError, match="disk is full"):
            rule(world, "void", round=1)
    world.wait(10)
    assert "Ruling" not in str(world.heard())
    assert board(world) == "[ann - 1]"
    with pytest.raises(Denied, match="no round 2"):
        rule(world, "void", round=2)


def test_a_ruling_while_the_bot_is_down_does_not_shorten_its_absence(game):
    world = game()
    hint_round(world, "ann")
    world.tell("host", "hint #games Rome : City")
    world.kill()
    world.wait(300)
    motion = {"kind": "void", "by": "ada", "reason": "why", "match": "last", "round": 1}
    offline.carry_out(world.config.database, "rule", motion, world.clock)
    world.start()
    assert [event["away_seconds"] for event in world.events("match.resumed")] == [300]
