"""The tables `rounds`, `asked` and `shuffles`. A round's points are booked when it is revealed."""

from sqlite_utils import Database

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.projections import scores
from quizlog.eventlog.projections.live_rounds import ScoringRows
from quizlog.games.engine.disqualification_events import PointsWithheld
from quizlog.games.engine.events import Attempted, MatchEnded, PointsWon, RoundClosed, RoundPosed
from quizlog.questions.model import question_key
from quizlog_storage.records import Row


def posed(db: Database, row: Row, event: RoundPosed) -> None:
    # An edited question keeps the key that it was drawn by.
    key = event.draw.key if event.draw else question_key(event.question)
    db.execute(
        "INSERT INTO rounds (match, round, question, posed_seq) VALUES (?, ?, ?, ?)",
        [row.match, event.round, key, row.seq],
    )
    if event.draw is None:
        return
    into = "INSERT OR REPLACE INTO {} SELECT network, channel, ?, ? FROM matches WHERE id = ?"
    db.execute(into.format("asked"), [event.draw.key, row.seq, row.match])
    db.execute(
        "INSERT OR REPLACE INTO asked SELECT network, channel, ?, ? FROM linked WHERE match = ?",
        [event.draw.key, row.seq, row.match],
    )
    if event.draw.reshuffled:
        db.execute(into.format("shuffles"), [event.draw.deck, row.seq, row.match])


def revealed(db: Database, row: Row, event: RoundClosed | MatchEnded, scoring: ScoringRows) -> None:
    closed = event if isinstance(event, RoundClosed) else None
    outcome, winner = (closed.outcome, closed.winner) if closed else ("unfinished", None)
    live = db.execute(
        "SELECT round, posed_seq FROM rounds WHERE match = ? AND closed_seq IS NULL", [row.match]
    ).fetchone()
    if live is None:
        return
    number, posed_seq = live
    # A damaged event is passed over: it must not stop the commits of every other match.
    found = [event for _, event in decoded(scoring.before(db, row, posed_seq))]
    right = (each for each in found if isinstance(each, Attempted) and each.verdict == "right")
    first_right_ms = next((each.ms for each in right), None)
    db.execute(
        "UPDATE rounds SET closed_seq = ?, closed_at = ?, outcome = ?, winner = ?,"
        " first_right_ms = ?, voided = ? WHERE match = ? AND round = ?",
        [row.seq, row.at, outcome, winner, first_right_ms, outcome == "voided", row.match, number],
    )
    for each in found:
        if isinstance(each, PointsWon):
            scores.book_points(db, row.match, number, each.player, each.points, row.at)
        elif isinstance(each, PointsWithheld):
            scores.book_points(db, row.match, number, each.player, -each.points, row.at)
