"""Keeps the reads that can take longer than a request may, and renews them in the background."""

import logging
import time
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any, Generic, NamedTuple, TypeVar

from quizlog.history import personal_data
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

T = TypeVar("T")

_MOST_KEPT = 400
# A list is read again only after so many times as long as it took, so a large log costs little.
_REST_FACTOR = 10
_QUICK_SECONDS = 0.25

logger = logging.getLogger("quizlog.web")


class Kept(NamedTuple, Generic[T]):
    """What was read, and the last event that there was before it began."""

    value: T
    seq: int


@dataclass
class _List:
    kept: Kept[Any] | None = None
    took: float = 0.0
    rests_until: float = 0.0
    # Unset while it is being read.
    is_done: Event = field(default_factory=Event)


class SlowLists:
    """One read at a time. An erasure drops all that was read before it."""

    def __init__(self, now: Callable[[], float] = time.monotonic, patience: float = 2.0) -> None:
        """A page waits `patience` seconds in all, for lists that are new or were quick."""
        self._now = now
        self._patience = patience
        self._lists: dict[Hashable, _List] = {}
        self._lock, self._turn = Lock(), Lock()

    def get(
        self, reader: Reader, reads: dict[Hashable, Callable[[Reader], T]]
    ) -> list[Kept[T] | None]:
        """The latest result of each read, renewed if due. None until its first has finished."""
        erasures, seq = personal_data.erasures(reader), reader.last_seq()
        with self._lock:
            lists = [
                self._renewed((reader.path, erasures, key), reader, seq, read)
                for key, read in reads.items()
            ]
        give_up_at = time.monotonic() + self._patience
        for each in lists:
            if each.took < _QUICK_SECONDS:
                each.is_done.wait(max(0, give_up_at - time.monotonic()))
        return [each.kept for each in lists]

    def _renewed(
        self, key: Hashable, reader: Reader, seq: int, read: Callable[[Reader], Any]
    ) -> _List:
        known = self._lists.pop(key, None)
        self._lists[key] = found = known or _List()
        if len(self._lists) > _MOST_KEPT:
            del self._lists[next(iter(self._lists))]
        is_rested = found.took < _QUICK_SECONDS or self._now() >= found.rests_until
        is_old = found.kept is None or found.kept.seq != seq
        if known is None or (found.is_done.is_set() and is_old and is_rested):
            found.is_done.clear()
            # A daemon, so that Ctrl-C need not wait for it.
            Thread(target=self._read, args=(found, reader.path, read), daemon=True).start()
        return found

    def _read(self, found: _List, path: Path, read: Callable[[Reader], Any]) -> None:
        with self._turn:
            began = self._now()
            try:
                with closing(Reader(path)) as reader:
                    seq = reader.last_seq()
                    found.kept = Kept(read(reader), seq)
            except LogError as error:
                logger.error("%s", error)
            finally:
                found.took = self._now() - began
                found.rests_until = self._now() + _REST_FACTOR * found.took
                found.is_done.set()
