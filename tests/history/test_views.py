"""The views of format 2, the weekly report that reads them, and the export's metadata."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from quizlog.api import History, NotFound
from quizlog.eventlog.projections import Projections
from quizlog.examples import weekly_report
from quizlog.history import disputes, reports
from quizlog.history.views import VIEWS
from quizlog_storage import statistics_tables
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.statistics_views import VIEWS_2
from tests.support.banks import trivia_bank
from tests.support.books import faults
from tests.support.cheating import race, rule, trivia_match
from tests.support.matches import challenge
from tests.support.world import World

OLD_LOG = Path(__file__).parents[1] / "fixtures" / "format-1-full.db"
REPORT = """\
Top players
  game    player  points  wins  matches
  trivia  ann     3       1     1
  trivia  bob     0       0     1

Quickest answers
  player  ms    match     round
  ann     2060  MATCH-ID  1

Hardest questions
  question        answer  asked  solved
  Maps: Capital?  Rome    1      1

Accuracy by category
  category  attempts  percent
  Maps      2         50

Head to head
  player  other  matches  ahead  behind
  ann     bob    1        1      0

Rating changes
  game    player  change  matches
  trivia  ann     53      1
  trivia  bob     -53     1

"""


def every_view(path):
    with History(path) as history:
        return {view: list(history.view(view)) for view in VIEWS}


def test_attempts_tell_late_answers_apart_and_which_ones_count(quiz):
    voided = trivia_match(quiz, "cheat")
    match = trivia_match(quiz, "cheat ann", "ann")
    quiz.say("bob", "nonsense")
    rule(quiz, "void", match=voided)
    made = rule(quiz, "disqualify", match=match, player="cheat")
    sql = "SELECT player, verdict, correct, voided, disqualified, counts FROM attempts_v2"
    assert quiz.reader.query(f"{sql} ORDER BY seq") == [
        ("cheat", "right", 1, 1, 0, 0),
        ("cheat", "right", 1, 0, 1, 0),
        ("ann", "late", 1, 0, 0, 0),
        ("ann", "right", 1, 0, 0, 1),
        ("bob", "late", 0, 0, 0, 0),
    ]
    sql = "SELECT player, rounds, correct, points, won, disqualified FROM participants_v1"
    assert set(quiz.reader.query(f"{sql} WHERE match = ?", [match])) == {
        ("ann", 2, 2, 6, 1, 0),
        ("cheat", 1, 1, 0, 0, 1),
    }
    rule(quiz, "undo", undoes=made)
    assert quiz.reader.value("SELECT sum(disqualified) FROM attempts_v2") == 0


def test_a_log_from_before_these_views_gets_them_with_its_disqualifications(quiz):
    match = trivia_match(quiz, "cheat ann")
    rule(quiz, "undo", undoes=rule(quiz, "disqualify", match=match, player="ann"))
    rule(quiz, "disqualify", match=match, player="cheat")
    quiz.stop()
    path = quiz.config.database
    before = every_view(path)
    with closing(sqlite3.connect(path)) as db, db:
        for kind, names in (("VIEW", VIEWS_2), ("TABLE", statistics_tables.TABLES)):
            for name in names:
                db.execute(f"DROP {kind} {name}")
        db.execute("DELETE FROM _sqlite_migrations WHERE name LIKE 'format_2_statistics%'")
    assert (every_view(path), faults(path)) == (before, [])
    quiz.start()
    assert quiz.reader.query("SELECT player FROM participants_v1 WHERE disqualified") == [
        ("cheat",)
    ]


def test_a_log_of_format_1_gives_the_same_before_and_after_it_is_migrated(tmp_path):
    path = Path(shutil.copy(OLD_LOG, tmp_path / "quizlog.db"))
    path.chmod(0o600)
    before = every_view(path)
    assert [view for view, rows in before.items() if not rows] == ["teams_v1", "seasons_v1"]
    Log(path, Projections()).close()
    assert every_view(path) == before
    with closing(Reader(path)) as reader:
        for view, listing in (("disputes_v1", disputes), ("reports_v1", reports)):
            assert [(r["id"], r["player"], r["reason"], r["closed_by"]) for r in before[view]] == [
                (number, each.player, each.reason, each.closed_by)
                for number, each in listing.with_ids(reader, include_closed=True)
                if not getattr(each, "live", False)
            ]
    with History(path) as history:
        assert {
            (each.id, each.asked, each.solved, each.difficulty) for each in history.questions()
        } == {(r["id"], r["asked"], r["solved"], r["difficulty"]) for r in before["questions_v1"]}
        match = before["attempts_v2"][0]["match"]
        assert {row["match"] for row in history.view("attempts_v2", match=match)} == {match}
        for view, of_match in (("events", None), ("ratings_v1", match)):
            with pytest.raises(NotFound):
                list(history.view(view, match=of_match))


def test_a_complaint_keeps_its_reason_back_while_the_question_is_asked_again(world, tmp_path):
    world = world(trivia=trivia_bank(tmp_path, "Capital?*Rome"))
    trivia_match(world, "ann")
    world.say("bob", "!dispute I said Rome")
    world.say("bob", "!report it is Rome")
    sql = "SELECT reason FROM disputes_v1 UNION ALL SELECT reason FROM reports_v1"
    assert world.reader.query(sql) == [("I said Rome",), ("it is Rome",)]
    world.wait(5)
    world.say("ann", "!trivia 1")
    world.tell("ann", "report Rome again")
    assert world.reader.query(sql) == [(None,), (None,)]
    race(world, "ann")
    assert len([reason for (reason,) in world.reader.query(sql) if reason]) == 3


def test_difficulty_follows_the_solve_rate_and_the_time(world, quizlog):
    world = world()
    for clue, seconds in (("Quick", 0), ("Slow", 30), ("Unsolved", 61)) * 2:
        world.tell("host", f"!hint Paris : {clue}")
        world.wait(seconds)
        world.say("ann", "paris")
        world.wait(10)
    listed = json.loads(quizlog("questions stats --json").stdout)
    learnt = {each["question"]: each["difficulty"] for each in listed}
    assert learnt == {"Quick": 0.25, "Slow": 0.5, "Unsolved": 0.75}
    assert dict(world.reader.query("SELECT question, difficulty FROM questions_v1")) == learnt


@pytest.mark.parametrize("learnt_levels", [False, True])
def test_challengers_levels_follow_it_once_there_is_enough_play(world, tmp_path, learnt_levels):
    def play():
        """The higher a question's level in the file, the more of the players know it."""
        challenge(world, ("p1", "p2", "p3", "p4", "p5"))
        levels = {}
        while world.runner():
            world.until("answer")
            question = world.match.round.question
            levels[stated := int(question.text[1])] = question.level
            for n in range(1, 6):
                world.tell(f"p{n}", "!say 1" if n <= stated else "!say 2")
        world.restart()
        world.wait(6)
        return [levels[stated] for stated in range(1, 6)]

    (tmp_path / "levels.txt").write_text("".join(f"Q{n}?#a#b#c#d#A#{n}\n" for n in range(1, 6)))
    world = world(challenger={"questions": "levels.txt", "learnt_levels": learnt_levels})
    assert [play() for _ in range(3)] == [[1, 2, 3, 4, 5]] * 3
    assert play() == ([5, 4, 3, 2, 1] if learnt_levels else [1, 2, 3, 4, 5])


def test_the_weekly_report_on_a_log_and_on_its_export(world, quizlog, tmp_path):
    def report(*arguments):
        script = [sys.executable, "-I", "-S", weekly_report.__file__, *arguments]
        done = subprocess.run(script, capture_output=True, text=True, check=False)
        return done.stdout.replace(match, "MATCH-ID") + done.stderr

    world = world(trivia=trivia_bank(tmp_path, "Maps: Capital?*Rome"))
    rule(world, "void", match=trivia_match(world, "script ann"))
    world.wait(5)
    world.say("ann", "!trivia 1")
    world.wait(2)
    world.say("bob", "milan")
    race(world, "ann")
    match = world.matches()[0].id
    world.wait(5)
    quizlog("export stats.db")
    assert report("quizlog.db", "2027-01-09") == report("stats.db", "2027-01-15") == REPORT
    assert "ann" not in report("stats.db", "2027-01-08") + report("stats.db", "2027-01-16")
    assert report("stats.db", "friday") == "friday is no day such as 2027-01-31\n"
    assert report("--help").startswith("Prints a week's report")
    assert "quizlog export" in report(shutil.copy(OLD_LOG, "old.db"))
    described = json.loads(Path("stats.metadata.json").read_text())["databases"]["stats"]
    assert set(described["tables"]) == set(VIEWS)
    with closing(sqlite3.connect("stats.db")) as db:
        queries = [each["sql"] for each in described["queries"].values()]
        given, blank, earlier = (
            [len(db.execute(sql, {"first_day": day}).fetchall()) for sql in queries]
            for day in ("2027-01-15", "", "2027-01-08")
        )
    assert (given, blank, earlier) == ([2, 1, 1, 1, 1, 2], given, [0] * 6)


def test_an_export_sums_the_questions_of_its_logs_and_keeps_other_metadata(quiz, quizlog, tmp_path):
    (tmp_path / "other").mkdir()
    other = World(tmp_path / "other", seed=2)
    for each in (quiz, other):
        each.tell("host", "!hint #games Paris : Capital")
        each.say("ann", "paris")
    other.kill()
    Path("stats.metadata.json").write_text("mine")
    assert (
        "left as it is" in quizlog("export stats.db --db quizlog.db --db other/quizlog.db").stderr
    )
    with closing(sqlite3.connect("stats.db")) as db:
        assert db.execute("SELECT asked FROM questions_v1 WHERE answer = 'Paris'").fetchall() == [
            (2,)
        ]
    assert Path("stats.metadata.json").read_text() == "mine"
