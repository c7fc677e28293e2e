"""Looks for new flags while the bot runs, and counts them as news for a channel's moderators."""

import logging
from collections.abc import Mapping

from twisted.python.failure import Failure

from quizlog.channels.channel import Channel
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.history.flags.follower import Follower, Step
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

# No event has this `seq`, so the next beat reads even if the log has not grown.
_UNCHECKED = -1


class FlagWatch:
    """All the work is done on the thread for slow reads, one step at a time."""

    def __init__(self, store: EventStore, channels: Mapping[Place, Channel]) -> None:
        self._store = store
        self._channels = channels
        self._checked_seq = store.released_seq
        self._follower = Follower(self._checked_seq)
        self._is_reading = self._is_stopped = False

    def check(self) -> None:
        if self._store.released_seq != self._checked_seq and not self._is_reading:
            self._read()

    def stop(self) -> None:
        self._is_stopped = True

    def _read(self) -> None:
        self._checked_seq = self._store.released_seq
        # A reader would be in the way of the rewriting of the file.
        if self._is_stopped or self._store.is_rewriting:
            self._checked_seq = _UNCHECKED
            return
        self._is_reading = True
        self._store.slow_reads.run(self._follower.step).addCallbacks(self._count, self._failed)

    def _count(self, step: Step) -> None:
        self._is_reading = False
        for place in step.raised:
            if channel := self._channels.get(place):
                channel.news["flags"] += 1
        if step.has_backlog:
            self._checked_seq = _UNCHECKED
        if step.is_behind:
            self._read()

    def _failed(self, failure: Failure) -> None:
        self._is_reading = False
        if isinstance(failure.value, LogError):
            # The writer reports what is wrong with the log. The next beat tries again.
            self._checked_seq = _UNCHECKED
            log.debug("flags were not checked: %s", failure.value)
        else:
            # Going on from here keeps one fault from coming back at every beat.
            self._follower = Follower(self._store.released_seq)
            log.error("the check for flags failed", exc_info=failure.value)
