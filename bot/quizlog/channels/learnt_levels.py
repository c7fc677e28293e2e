"""Hands the questions' learnt difficulty to the channels whose levels follow it."""

import logging
from collections.abc import Mapping
from math import inf

from twisted.python.failure import Failure

from quizlog.channels.channel import Channel
from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.history.question_stats import well_known_difficulties
from quizlog.questions.levels import Difficulties

log = logging.getLogger(__name__)

_REFRESH_SECONDS = 3600.0


class LearntLevels:
    """Reads the difficulties on the thread for slow reads, while some channel uses them."""

    def __init__(self, store: EventStore, clock: Clock, channels: Mapping[Place, Channel]) -> None:
        self._store = store
        self._clock = clock
        self._channels = channels
        self._known: Difficulties | None = None
        self._read_at = -inf

    def check(self) -> None:
        wanting = [each.decks for each in self._channels.values() if each.decks.learns_levels]
        for decks in wanting:
            decks.difficulties = self._known
        is_due = self._clock.now() - self._read_at >= _REFRESH_SECONDS
        if wanting and is_due and not self._store.is_rewriting:
            self._read_at = self._clock.now()
            self._store.slow_reads.run(well_known_difficulties).addCallbacks(self._take, _failed)

    def _take(self, found: dict[int, float]) -> None:
        if self._known is None or found != self._known.by_key:
            self._known = Difficulties(found)
        self.check()


def _failed(failure: Failure) -> None:
    log.warning("the questions' difficulty was not read: %s", failure.value)
