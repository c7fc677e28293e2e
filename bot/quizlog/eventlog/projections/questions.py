"""The tables `submissions` and `edits`. They hold no text, which is read from the events."""

from sqlite_utils import Database

from quizlog.eventlog.question_events import QuestionEdited, QuestionSubmitted
from quizlog.games.engine.ruling_events import Ruled
from quizlog_storage.records import Row


def submitted(db: Database, row: Row, event: QuestionSubmitted) -> None:
    db.execute(
        "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, NULL)",
        [event.number, row.seq, event.network, event.channel, event.player],
    )


def decided(db: Database, row: Row, event: Ruled) -> None:
    if event.submission:
        ruling = None if event.undoes else event.id
        db.execute("UPDATE submissions SET ruling = ? WHERE id = ?", [ruling, event.submission])


def edited(db: Database, row: Row, event: QuestionEdited) -> None:
    db.execute("INSERT INTO edits VALUES (?, ?)", [event.ruling, row.seq])
