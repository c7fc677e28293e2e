"""Checks events against their chains, in the order of the log."""

from collections.abc import Callable
from typing import NamedTuple

from quizlog.eventlog import streams
from quizlog.eventlog.codec import decoded
from quizlog.eventlog.ledger_events import PlayersForgotten
from quizlog.games.engine.events import MatchEnded
from quizlog_storage import chain
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row, as_rows

_MOST_HEADS = 10_000


class Fault(NamedTuple):
    """Something in a log that is not as it was written."""

    stream: str | None
    seq: int | None
    problem: str

    def __str__(self) -> str:
        # A damaged column may hold anything.
        place = [streams.label(str(self.stream))] if self.stream else []
        place += [f"event {self.seq}"] * bool(self.seq)
        return f"{', '.join(place)}: {self.problem}" if place else self.problem

    def as_json(self) -> dict[str, object]:
        where = streams.as_json(str(self.stream)) if self.stream else {"match": None}
        return {**where, "seq": self.seq, "problem": self.problem}


class Chains:
    """Follows the hashes of every stream, and reports each row that does not fit."""

    def __init__(self, reader: Reader, report: Callable[[Fault], None]) -> None:
        self._reader = reader
        self._report = report
        self._heads: dict[str, chain.Head] = {}
        self._forgotten: set[object] = set()
        self._ledger_read = 0
        self.broken: set[str] = set()

    def check(self, row: Row) -> str | None:
        """Returns the match's seal at its end, if all was well until then."""
        try:
            problem = self._problem(row)
        except (TypeError, AttributeError):
            problem = "was changed: a column holds the wrong kind of value"
        if problem:
            self.broken.add(row.match)
            self._report(Fault(row.match, row.seq, problem))
        if len(self._heads) >= _MOST_HEADS:
            self._heads.clear()
        # Going on from the stored hash keeps one fault from being blamed on all that follows.
        self._heads[row.match] = row.position, row.hash
        is_sealed = row.type == MatchEnded.TYPE and row.match not in self.broken
        return chain.seal(row) if is_sealed else None

    def _problem(self, row: Row) -> str | None:
        position, previous = self._heads.get(row.match) or self._stored_head(row)
        if row.position > position + 1:
            missing = row.position - position - 1
            kind = "match" if streams.is_match(row.match) else "stream"
            return f"{missing} of the {kind}'s events before this one are missing or out of order"
        if row.position <= position:
            return "is out of order, or was inserted"
        if chain.row_hash(row, previous) != row.hash:
            return "does not fit its chain: it was changed, moved or inserted"
        if row.personal is not None:
            if chain.personal_digest(row.salt or b"", row.personal) != row.personal_digest:
                return "its personal part was changed"
        elif row.personal_digest and not self._is_forgotten(row):
            return "its personal part was erased, and not by `forget`"
        return None

    def _stored_head(self, row: Row) -> chain.Head:
        if row.position == 1:
            return chain.START
        found = self._reader.query(
            "SELECT position, hash FROM events WHERE match = ? AND position < ? AND seq < ?"
            " ORDER BY position DESC LIMIT 1",
            [row.match, row.position, row.seq],
        )
        return found[0] if found else chain.START

    def _is_forgotten(self, row: Row) -> bool:
        if self._forgotten.isdisjoint((row.subject, row.seq)):
            # Someone may be forgotten while this runs.
            self._read_ledger()
        return not self._forgotten.isdisjoint((row.subject, row.seq))

    def _read_ledger(self) -> None:
        found = self._reader.query(
            "SELECT * FROM events WHERE match = ? AND position > ? ORDER BY position",
            [streams.LEDGER, self._ledger_read],
        )
        for row, event in decoded(as_rows(found)):
            self._ledger_read = row.position
            if isinstance(event, PlayersForgotten):
                self._forgotten.update(event.players, event.mentions)
