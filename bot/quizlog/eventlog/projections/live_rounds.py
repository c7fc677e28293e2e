"""Finds a round's points and right answers without reading all of its wrong guesses again.

An index of them would give a verdict away by the size of the WAL, so they are noted in memory.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from quizlog.eventlog.stored_fields import may_hold
from quizlog.games.engine.disqualification_events import PointsWithheld
from quizlog.games.engine.events import Attempted, MatchEnded, PointsWon, RoundClosed, RoundPosed
from quizlog_storage.records import Row, as_rows

_POINTS = PointsWon.TYPE, PointsWithheld.TYPE
_IN_ROUND = """
    SELECT * FROM events
    WHERE match = ?1 AND position < ?2 AND position > (SELECT position FROM events WHERE seq = ?3)
        AND (type IN (?4, ?5) OR type = ?6 AND {})
    ORDER BY position"""


class _Verdict(msgspec.Struct, gc=False):
    verdict: str | None = None


# Of an attempt's fields it builds only this one, since every guess passes through it.
_decode_verdict = msgspec.json.Decoder(_Verdict).decode


class ScoringRows:
    """Remembers the points, and the attempts that may be right, of each live round."""

    def __init__(self) -> None:
        self._last_seq = 0
        # By match, for the live rounds that were followed from their posing.
        self._live: dict[str, list[Row]] = {}
        # By the `seq` of the event that reveals the round.
        self._revealed: dict[int, list[Row]] = {}

    def follow(self, rows: Sequence[Row]) -> None:
        """Take the log's next rows, which have no gaps between them."""
        if rows[0].seq != self._last_seq + 1:
            # Some were rolled back, or passed over.
            self._live.clear()
        self._last_seq, self._revealed = rows[-1].seq, {}
        attempted = Attempted.TYPE
        for row in [row for row in rows if row.type != attempted or _may_be_right(row)]:
            if row.type == RoundPosed.TYPE:
                self._live[row.match] = []
            elif row.match not in self._live:
                continue
            elif row.type in (attempted, *_POINTS):
                # A copy of what they typed would outlast its erasure.
                self._live[row.match].append(replace(row, personal=None, salt=None))
            elif row.type in (RoundClosed.TYPE, MatchEnded.TYPE):
                self._revealed[row.seq] = self._live.pop(row.match)

    def before(self, db: Database, reveal: Row, posed_seq: int) -> list[Row]:
        """The points and right answers of the round that this row reveals, perhaps among others."""
        if reveal.seq in self._revealed:
            return self._revealed[reveal.seq]
        sql = _IN_ROUND.format(may_hold(Attempted, "verdict", "right"))
        within = reveal.match, reveal.position, posed_seq, *_POINTS, Attempted.TYPE
        return list(as_rows(db.execute(sql, within)))


def _may_be_right(attempt: Row) -> bool:
    try:
        is_newest = attempt.version == Attempted.VERSION
        return not is_newest or _decode_verdict(attempt.data).verdict == "right"
    except msgspec.DecodeError:
        return False
