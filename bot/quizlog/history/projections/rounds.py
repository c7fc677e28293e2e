"""The tables `rounds`, `asked` and `shuffles`. A round's points are booked when it is revealed."""

from sqlite_utils import Database

from quizlog.games.events import Attempted, MatchEnded, PointsWon, RoundClosed, RoundPosed
from quizlog.history.folding import decoded
from quizlog.history.projections import scores
from quizlog.questions.model import question_key
from quizlog_storage.records import Row

# An index of these events would give a verdict away, by the size of the WAL.
_IN_ROUND = """
    SELECT * FROM events
    WHERE match = ?1 AND position < ?2 AND position > (SELECT position FROM events WHERE seq = ?3)
        AND (type = ?4 OR type = ?5 AND instr(data, '"verdict":"right"'))
    ORDER BY position"""


def posed(db: Database, row: Row, event: RoundPosed) -> None:
    db.execute(
        "INSERT INTO rounds (match, round, question, posed_seq) VALUES (?, ?, ?, ?)",
        [row.match, event.round, question_key(event.question), row.seq],
    )
    if event.draw is None:
        return
    into = "INSERT OR REPLACE INTO {} SELECT network, channel, ?, ? FROM matches WHERE id = ?"
    db.execute(into.format("asked"), [event.draw.key, row.seq, row.match])
    if event.draw.reshuffled:
        db.execute(into.format("shuffles"), [event.draw.deck, row.seq, row.match])


def closed(db: Database, row: Row, event: RoundClosed) -> None:
    _reveal(db, row, event.outcome, event.winner)


def cut_short(db: Database, row: Row, event: MatchEnded) -> None:
    _reveal(db, row, "unfinished", None)


def _reveal(db: Database, row: Row, outcome: str, winner: str | None) -> None:
    live = db.execute(
        "SELECT round, posed_seq FROM rounds WHERE match = ? AND closed_seq IS NULL", [row.match]
    ).fetchone()
    if live is None:
        return
    number, posed_seq = live
    within = [row.match, row.position, posed_seq, PointsWon.TYPE, Attempted.TYPE]
    # A damaged event is passed over: it must not stop the commits of every other match.
    found = [event for _, event in decoded(map(Row._make, db.execute(_IN_ROUND, within)))]
    first_right_ms = next((each.ms for each in found if isinstance(each, Attempted)), None)
    db.execute(
        "UPDATE rounds SET closed_seq = ?, closed_at = ?, outcome = ?, winner = ?,"
        " first_right_ms = ?, voided = ? WHERE match = ? AND round = ?",
        [row.seq, row.at, outcome, winner, first_right_ms, outcome == "voided", row.match, number],
    )
    for each in found:
        if isinstance(each, PointsWon):
            scores.book_points(db, row.match, number, each.player, each.points, row.at)
