"""Keeps the stored ratings up with the log, for those who read it with SQL."""

import logging
from functools import partial

from twisted.internet.defer import Deferred

from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.history.ratings import steps, stored
from quizlog_storage.log import Log
from quizlog_storage.rating_rows import Progress, RatingStep
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

# Between the steps of a long catching up, so that it leaves most of the time to play.
_REST_SECONDS = 0.1
# With nothing to store, progress is saved only this often. Readers look through the rest.
_UNSAVED_EVENTS = 2_000


class RatingUpdates:
    """Each step is worked out on the thread for slow reads, and stored in a small transaction."""

    def __init__(self, store: EventStore, clock: Clock) -> None:
        self.is_busy = False
        self._store = store
        self._clock = clock
        self._checked_seq: int | None = None
        self._is_stopped = False

    def check(self) -> None:
        if not self.is_busy:
            self.is_busy = True
            Deferred.fromCoroutine(self._catch_up())

    def stop(self) -> None:
        """One more step is taken, which in ordinary play is all that is left."""
        self._is_stopped = True
        self._store.after_commit(self.check)

    def _is_settled(self) -> bool:
        """A rebuild can take the progress back without adding an event."""
        seq = self._store.released_seq
        return not seq or (
            seq == self._checked_seq and stored.progress(self._store.reader).rated > 0
        )

    async def _catch_up(self) -> None:
        try:
            if self._is_settled():
                return
            while self._store.is_ready:
                seq = self._store.released_seq
                if await take_step(self._store):
                    self._checked_seq = seq
                    return
                if self._is_stopped:
                    return
                await self._clock.sleep(_REST_SECONDS)
        except LogError as error:
            # The writer reports what is wrong with the log. The next beat tries again.
            log.debug("ratings were not stored: %s", error)
        except Exception:
            self._checked_seq = self._store.released_seq
            log.exception("ratings could not be worked out")
        finally:
            self.is_busy = False


async def take_step(store: EventStore) -> bool:
    """Whether the ratings are up to date after it."""
    before, step = await store.slow_reads.run(_next)
    is_due = step.progress.rated - before.rated >= _UNSAVED_EVENTS
    # Until the work has been up to date once, later rows may be left that no longer hold.
    was_settled = 0 < step.after == before.rated == before.checked
    if step.rows or is_due or not was_settled:
        return await store.on_writer(partial(_store, before, step)) and step.is_last
    return step.is_last


def _next(reader: Reader) -> tuple[Progress, RatingStep]:
    before = stored.progress(reader)
    return before, stored.next_step(reader, before)


def _store(before: Progress, step: RatingStep, open_log: Log) -> bool:
    return open_log.store_ratings(step, None if before == steps.START else before)
