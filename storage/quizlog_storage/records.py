"""What goes into the log and what comes out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any

from msgspec import Struct

# New rows hold a bytearray, which sqlite3 binds at once. For bytes it first seeks an adapter.
Blob = bytes | bytearray


class LogError(Exception):
    """The log cannot be opened, read or written; the message names the file and the cause."""


class LogDisplaced(LogError):
    """The files of an open log were removed, moved or replaced, so a restart would miss them."""


class Entry(Struct, frozen=True, gc=False):
    """An event on its way into the log."""

    match: str  # the stream's name, which for a match is its id
    at: int  # milliseconds since 1970, UTC
    elapsed: int  # milliseconds since the match began, on a monotonic clock
    type: str
    version: int
    data: str
    subject: str | None = None  # the player whom `personal` is about
    personal: str | None = None


class Row(Struct, gc=False):
    """A row of `events`, in the table's column order."""

    seq: int
    match: str
    position: int
    at: int
    elapsed: int
    type: str
    version: int
    data: str
    subject: str | None
    personal: str | None
    salt: Blob | None
    personal_digest: Blob | None
    hash: Blob


def as_rows(found: Iterable[Sequence[Any]]) -> Iterator[Row]:
    """Of `SELECT * FROM events`."""
    return starmap(Row, found)
