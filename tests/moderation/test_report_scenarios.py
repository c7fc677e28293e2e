"""Bad questions: reported by players, then retired, given another answer or let stand."""

import pytest

from quizlog.history import disputes, reports, stored_rulings
from quizlog.history.audit import audit
from quizlog.history.personal_data import trace
from quizlog.questions.bank import Library
from quizlog.remote import Denied
from quizlog.runtime import offline
from tests.support.banks import challenger_bank, trivia_bank
from tests.support.books import faults, tables
from tests.support.matches import challenge

GROUNDS = {"by": "ada", "reason": "checked", "match": "last", "round": 1}


@pytest.fixture
def game(world, tmp_path):
    """Two channels whose Hint bank has one question, in its third line."""
    (tmp_path / "bank.txt").write_text("\n\nCapital of Italy?#Rome\n")
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        hint={"questions": "bank.txt"},
        challenger=challenger_bank(tmp_path),
    )
    world.net.join("op", status="@")
    world.net.join("mod", account="mod")
    yield world
    live = tables(world.reader)
    world.rebuild()
    assert tables(world.reader) == live
    assert faults(world.config.database) == []


def listed(world):
    return list(reports.reports([world.reader]))


def played(world):
    world.say("ann", "!scramble 1")
    world.say("ann", "rome")
    return world.matches()[0]


def test_a_report_is_kept_back_until_its_round_is_revealed(game):
    game.play("""
        <ann> !report too hard
        <quiz> For ann: No question has been asked in #games yet.
        <ann> !scramble 1
        <quiz> Hint, match *
        <quiz> *Capital of Italy?
        <bob> /msg quiz report #games Roma is right too
        -quiz to bob- Thanks. The question of round 1 of match * is reported.
        <bob> !report really
        <quiz> Thanks. *
        <op> !reports
        -quiz to op- Open reports in #games: 1. [r-1 * Q1 "Capital of Italy?" bob: …]
    """)
    assert [each[-5:] for each in listed(game)] == [(True, None, None, None, None)]
    game.say("ann", "rome")
    file = str(game.folder / "bank.txt")
    assert [each[-5:] for each in listed(game)] == [(False, ["Rome"], "Roma is right too", file, 3)]
    assert "bank.txt" not in str(game.replay())


def test_an_added_answer_counts_at_once_wherever_the_question_is_live(game):
    game.say("cat", "!scramble 1", "#other")
    game.say("ann", "!scramble 1")
    game.play("""
        <ann> !report 1969 songs call it Roma
        <quiz> Thanks. *
        <op> !accept 1 Roma : its own name
        <quiz> For op: That reaches beyond #games, so it is for moderators only.
        <mod> /msg quiz accept #games 1 Roma : Roma is its own name
        <quiz> Ruling *: the question of round 1 of match * takes one more answer.
        -quiz to mod- Done: ruling *.
        <cat in #other> roma
        <quiz in #other> Correct cat: Rome *
        <ann> roma
        <quiz> Correct ann: Rome *
    """)
    assert listed(game) == []
    assert audit(game.matches()[0], 1).answers == ["Rome", "Roma"]


def test_an_added_answer_outlasts_a_reload_and_a_restart_until_it_is_undone(game):
    played(game)
    made = game.request("rule", GROUNDS | {"kind": "accept", "answer": "Roma"})
    with pytest.raises(Denied, match="accepted already"):
        game.request("rule", GROUNDS | {"kind": "accept", "answer": "roma!"})
    game.reload(Library())
    game.restart()
    assert audit(played(game), 1).answers == ["Rome", "Roma"]
    game.request("rule", GROUNDS | {"kind": "undo", "undoes": made["id"]})
    assert audit(played(game), 1).answers == ["Rome"]


def test_a_draw_does_not_read_every_added_answer_again(game):
    def steps_of_a_round():
        steps = []
        game.reader._connection.set_progress_handler(lambda: steps.append(1), 1)
        played(game)
        game.reader._connection.set_progress_handler(None, 1)
        return len(steps)

    def accept(answers):
        for answer in answers:
            game.request("rule", GROUNDS | {"kind": "accept", "answer": f"Rome {answer}"})
        played(game)

    played(game)
    accept([0])
    before = steps_of_a_round()
    accept(range(1, 100))
    assert steps_of_a_round() < before + 300


def test_a_retired_question_is_voided_everywhere_and_asked_no_more(game):
    game.say("cat", "!scramble 2", "#other")
    game.say("ann", "!scramble 2")
    game.say("ann", "!report dull")
    said = game.say("mod", "!retire 1 dull indeed")
    assert "<quiz in #other> The open question is void. The answer was: Rome." in said
    assert "<quiz> The open question is void. The answer was: Rome." in said
    game.wait(10)
    assert [match.status for match in game.matches()] == ["finished", "finished"]
    assert listed(game) == []
    game.restart()
    game.heard()
    assert "bank has no open question" in game.say("cat", "!scramble", "#other")[0]
    ruling = stored_rulings.select(game.reader)[0].ruled.id
    assert "moderators only" in game.say("op", f"!undo {ruling} I like it")[0]
    game.say("mod", f"!undo {ruling} I like it")
    assert [each.reason for each in listed(game)] == ["dull"]
    assert "Capital of Italy" in game.say("cat", "!scramble", "#other")[-1]


def test_an_answer_added_while_the_bot_is_down_counts_when_its_question_comes_again(game):
    game.say("ann", "!scramble 1")
    game.kill()
    motion = GROUNDS | {"kind": "accept", "answer": "Roma"}
    offline.carry_out(game.config.database, "rule", motion, game.clock)
    game.start()
    game.until("puzzle")
    assert "Roma" not in str(game.heard())
    assert "Correct ann" in game.say("ann", "roma")[0]


def test_a_dismissal_closes_a_report_and_a_ruling_on_the_question_closes_no_dispute(game):
    played(game)
    game.say("bob", "!report wrong")
    assert "stands as it is" in game.say("op", "!dismiss 1 it is right")[0]
    assert listed(game) == []
    game.say("bob", "!dispute I said Roma")
    game.say("mod", "!accept 1 Roma : fine")
    assert len(list(disputes.disputes([game.reader]))) == 1


def test_puzzles_and_choices_are_refused_with_the_cause(game):
    game.tell("host", "hint #games Paris : Capital")
    assert "a host's puzzle" in game.say("bob", "!report silly")[0]
    game.say("op", "!stop")
    challenge(game)
    assert "takes no more answers" in game.say("mod", "!accept 1 no : why not")[0]
    assert "has no round 7" in game.say("mod", "!retire 7 bad")[0]


def test_forgetting_erases_their_reports_and_those_that_name_them(game):
    played(game)
    game.say("ann", "!report my own words")
    game.say("bob", "!report ann says so")
    game.request("forget", trace(game.reader, "ann", "home")._asdict())
    assert [(r.player, r.reason, r.line) for r in listed(game)] == [
        ("anonymous", None, 3),
        ("bob", None, 3),
    ]


def test_trivia_ends_once_its_only_list_is_retired_and_the_points_stay(world, tmp_path):
    world = world(trivia=trivia_bank(tmp_path, "KAOS: Colours*red*green*blue"))
    world.say("ann", "!trivia")
    world.say("ann", "red")
    with pytest.raises(Denied, match="A list"):
        world.request("rule", GROUNDS | {"kind": "accept", "answer": "pink"})
    world.request("rule", GROUNDS | {"kind": "retire"})
    world.wait(10)
    assert (world.matches()[0].status, world.matches()[0].winners) == ("finished", ["ann"])
    assert faults(world.config.database) == []


def test_someone_who_is_out_of_replies_still_reports_disputes_and_is_renamed(game):
    played(game)
    game.document["networks"]["home"]["flood"] = {"burst": 4, "per_second": 0.5}
    game.reload()
    for text in [*["!about"] * 10, "!report unclear", "!dispute too slow", "!name Anna"]:
        game.say("ann", text)
    assert [each.player for each in listed(game)] == ["Anna"]
    assert [each.reason for each in disputes.disputes([game.reader], False)] == ["too slow"]
