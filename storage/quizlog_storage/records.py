"""What goes into the log and what comes out."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct


class LogError(Exception):
    """The log cannot be opened, read or written; the message names the file and the cause."""


class Entry(Struct, frozen=True, gc=False):
    """An event on its way into the log."""

    match: str
    at: int  # milliseconds since 1970, UTC
    elapsed: int  # milliseconds since the match began, on a monotonic clock
    type: str
    version: int
    data: str
    subject: str | None = None  # the player whom `personal` is about
    personal: str | None = None


class Row(NamedTuple):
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
    salt: bytes | None
    personal_digest: bytes | None
    hash: bytes


# `Row._make`, in a third of the time.
as_row: Callable[[Iterable[Any]], Row] = partial(tuple.__new__, Row)
