"""What all of a process's matches share."""

from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from random import Random
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace
from twisted.internet.defer import Deferred, DeferredLock

from quizlog.clock import Clock
from quizlog.games.events import Event, PlayerId
from quizlog.history.codec import to_entry
from quizlog.history.ledger import LEDGER
from quizlog.questions.bank import Library
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from quizlog_storage.writer import Writer

if TYPE_CHECKING:
    from quizlog.host.room import Room

T = TypeVar("T")

# Crockford's base 32, which leaves out letters that are taken for digits, for each byte.
_SPELLING = b"0123456789abcdefghjkmnpqrstvwxyz" * 8
_MATCH_ID_LENGTH = 8
_PLAYER_ID_LENGTH = 13
_RULING_ID_LENGTH = 5


@dataclass
class Stage:
    clock: Clock
    random: Random
    reader: Reader
    writer: Writer
    library: Library
    timezone: tzinfo
    # While the log cannot be written, nothing is played.
    writable: bool = True
    rooms: Callable[[], Iterable["Room"]] = tuple
    # By network and channel.
    room: Callable[[str, str], "Room | None"] = lambda network, channel: None
    # Those who have been erased since the start, or are being erased right now.
    forgotten: set[PlayerId] = field(default_factory=set)
    _bench: DeferredLock = field(default_factory=DeferredLock)

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock.utc(), self.timezone)

    def on_writer(self, job: Callable[[Log], T], vital: bool = False) -> Deferred[T]:
        done: Deferred[T] = Deferred()

        def settle(outcome: Future[T]) -> None:
            if error := outcome.exception():
                done.errback(error)
            else:
                done.callback(outcome.result())

        self.writer.run(job, vital).add_done_callback(settle)
        return done

    def settled(self) -> Deferred[None]:
        """Fires once all that was submitted is on disk, and fails if it is lost."""
        return self.on_writer(lambda log: None)

    @asynccontextmanager
    async def exclusively(self) -> AsyncIterator[None]:
        """For a change that is decided on what the log says: one at a time, each stored in full."""
        await self._bench.acquire()
        try:
            await self.settled()
            if not self.writable:
                raise LogError("the log cannot be written just now")
            yield
            await self.settled()
        finally:
            self._bench.release()

    def enter(self, event: Event) -> None:
        """Add an event to the ledger."""
        self.writer.submit([to_entry(LEDGER, self.fit_to_keep(event), self.clock.utc_ms(), 0)])

    def fit_to_keep(self, event: Event) -> Event:
        """A request can wait its turn behind the erasure of the person who made it."""
        is_erased = event.subject in self.forgotten and hasattr(event, "personal")
        return replace(event, personal=None) if is_erased else event

    def new_match_id(self) -> str:
        while True:
            match_id = self._token(_MATCH_ID_LENGTH)
            # An id of digits alone would be read as a round, or by a spreadsheet as a number.
            if match_id[0].isalpha() and not self.reader.value(
                "SELECT 1 FROM matches WHERE id = ?", [match_id]
            ):
                return match_id

    def new_ruling_id(self) -> str:
        while True:
            ruling_id = "r" + self._token(_RULING_ID_LENGTH)
            if not self.reader.value("SELECT 1 FROM rulings WHERE id = ?", [ruling_id]):
                return ruling_id

    def new_player_id(self, random: Random | None = None) -> str:
        return self._token(_PLAYER_ID_LENGTH, random)

    def _token(self, length: int, random: Random | None = None) -> str:
        return (random or self.random).randbytes(length).translate(_SPELLING).decode()
