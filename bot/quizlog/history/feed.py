"""Revealed events in the order of their reveal, each with a cursor to go on from.

All that happens in a match while one of its rounds is live is held back, and comes out just before
the event that reveals the round. So a position is the revealing event's `seq`, then its own.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from quizlog.eventlog import streams
from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Event
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.matches import iso, moment
from quizlog.history.people import stored_name
from quizlog.history.replay import shown_fields
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_PAGE = 2_000
_POSITION = re.compile(r"([0-9]{1,18})(?:\.([0-9]{1,18}))?")
# The span of the match's latest round, as of each event.
_EVENTS = """
    SELECT posed_seq, closed_seq, e.* FROM events e LEFT JOIN rounds r ON r.match = e.match
        AND r.round = (SELECT max(round) FROM rounds WHERE match = e.match AND posed_seq <= e.seq)
    WHERE e.seq > ? ORDER BY e.seq LIMIT ?"""
_HELD = """
    SELECT * FROM events WHERE match = ?1 AND position < ?2
        AND position >= (SELECT position FROM events WHERE seq = ?3) ORDER BY position"""


class BadCursor(ValueError):
    """The cursor did not come from these logs."""


class Feed:
    """Reads the revealed events of every stream, and keeps its place."""

    def __init__(self, readers: Sequence[Reader], cursor: str | None = None) -> None:
        """A cursor has a position for each log, in the order in which they are given."""
        self._readers = readers
        self._positions = _read(cursor, readers)
        self._scanned = [max(0, reveal - 1) for reveal, _ in self._positions]

    def news(self) -> Iterator[dict[str, Any]]:
        """What has been revealed since the cursor, or since this was last called."""
        for index, reader in enumerate(self._readers):
            name = lru_cache(10_000)(partial(stored_name, reader))
            for reveal, row in self._revealed(index):
                if (reveal, row.seq) <= self._positions[index]:
                    continue
                self._positions[index] = reveal, row.seq
                ((_, event),) = decoded([row])
                shown = event.shown(not _may_quote(event)) if isinstance(event, Event) else None
                head = {"cursor": self._cursor(), "seq": row.seq, **streams.as_json(row.match)}
                head |= {"at": iso(moment(row.at)), "type": row.type}
                yield head | (shown_fields(shown, name) if shown else {"unreadable": True})

    def _revealed(self, index: int) -> Iterator[tuple[int, Row]]:
        reader = self._readers[index]
        while page := reader.query(_EVENTS, [self._scanned[index], _PAGE]):
            for posed_seq, closed_seq, *columns in page:
                row = Row(*columns)
                if closed_seq == row.seq:
                    held = reader.query(_HELD, [row.match, row.position, posed_seq])
                    yield from ((row.seq, Row(*each)) for each in held)
                if posed_seq is None or (closed_seq is not None and closed_seq <= row.seq):
                    yield row.seq, row
                self._scanned[index] = row.seq

    def _cursor(self) -> str:
        parts = (
            str(seq) if seq == reveal else f"{reveal}.{seq}" for reveal, seq in self._positions
        )
        return ",".join(parts)


def _may_quote(event: Event) -> bool:
    """Whether a ruling may quote a question that is unrevealed, and may yet be asked."""
    return isinstance(event, Ruled) and (event.kind == "edit" or event.is_on_submission)


def _read(cursor: str | None, readers: Sequence[Reader]) -> list[tuple[int, int]]:
    if cursor in (None, "0"):
        return [(0, 0)] * len(readers)
    parts = str(cursor).split(",")
    if len(parts) != len(readers):
        raise BadCursor(f"the cursor is for {len(parts)} logs, and {len(readers)} are given")
    positions = []
    for part, reader in zip(parts, readers, strict=True):
        if not (found := _POSITION.fullmatch(part)):
            raise BadCursor(f"{cursor} is not a cursor; give one that came with an event")
        if int(found[1]) > reader.last_seq():
            raise BadCursor(f"the cursor {cursor} lies past the end of {reader.path}")
        positions.append((int(found[1]), int(found[2] or found[1])))
    return positions
