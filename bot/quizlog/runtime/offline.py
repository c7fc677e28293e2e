"""Carries out a command on a log that no bot is running on."""

import logging
import time
from collections import deque
from collections.abc import Coroutine
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from typing import Any, NoReturn
from zoneinfo import ZoneInfo

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.season_keeper import SeasonKeeper
from quizlog.clock import Clock
from quizlog.commands.dispatcher import Dispatcher
from quizlog.eventlog.projections import Projections
from quizlog.eventlog.slow_reads import SlowReads
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import MatchInterrupted
from quizlog.history import match_loading
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.start_queue import StartQueue
from quizlog.moderation.request import RulingContext
from quizlog.moderation.rulings import KINDS
from quizlog.moderation.span_settling import settle_later
from quizlog.moderation.stepwise_scores import take_back_unfinished
from quizlog.questions.bank import Library
from quizlog.runtime import rating_updates
from quizlog_config.settings import Config
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from quizlog_storage.writer import Task, Writer

_CHANGING_THE_PAST = ("rule", "adopt")


def _no_timers(*_: object) -> NoReturn:
    raise NotImplementedError("no match is played without a bot, so there are no timers")


SYSTEM_CLOCK = Clock(time.monotonic, time.time, _no_timers)


class _OneThread:
    def __init__(self) -> None:
        self.tasks: deque[Task] = deque()

    def on_writer(self, task: Task) -> None:
        self.tasks.append(task)

    on_owner = on_reader = on_writer

    def finish(self, work: Coroutine[Deferred[Any], Any, Any]) -> Any:
        """Its result, once it and all that it has set going are done."""
        outcomes: list[Any] = []
        Deferred.fromCoroutine(work).addBoth(outcomes.append)
        while self.tasks:
            self.tasks.popleft()()
        if isinstance(outcomes[0], Failure):
            outcomes[0].raiseException()
        return outcomes[0]

    def write_failed(self, error: Exception) -> None:
        """The request itself fails with the same error."""

    def writer_behind(self, behind: bool) -> None:
        """There is no input to hold back."""


def carry_out(
    path: Path,
    command: str,
    arguments: dict[str, Any],
    clock: Clock = SYSTEM_CLOCK,
    config: Config | None = None,
) -> Any:
    """Only the commands about channels need a `config`."""
    thread, random = _OneThread(), SystemRandom()
    # The reader closes first, so that the writer folds the WAL into the file.
    with closing(Log(path, Projections())) as log, closing(Reader(path)) as reader:
        store = EventStore(reader, Writer(log, thread, thread), SlowReads(log, thread), clock)
        _date_the_crash(store, clock.utc_ms())
        take_back_unfinished(store)
        matches = MatchRegistry(store, clock, random, {})
        moderation = RulingContext(store, clock, random, matches, {}, KINDS)
        settle_later(moderation)
        starts = StartQueue(matches, store, clock)
        directory = ChannelDirectory(store, config or Config(path, ZoneInfo("UTC")), Library())
        dispatcher = Dispatcher(moderation, starts, directory)
        answer = thread.finish(dispatcher.from_socket(command, arguments))
        if command in _CHANGING_THE_PAST:
            thread.finish(_follow_up(command, store, clock))
    return answer


async def _follow_up(command: str, store: EventStore, clock: Clock) -> None:
    """What a running bot does by itself. If this fails, the next start does it."""
    try:
        if command == "rule":
            await SeasonKeeper(store, clock).correct()
        while not await rating_updates.take_step(store):
            pass
    except LogError as error:
        logging.getLogger(__name__).warning("seasons and ratings wait for the bot: %s", error)


def _date_the_crash(store: EventStore, utc_ms: int) -> None:
    """Interrupt the running matches, or the next start would date the crash by this command."""
    crash = MatchInterrupted("crash", max(0, utc_ms - store.reader.last_alive()) / 1000)
    for match_id in match_loading.running_uninterrupted(store.reader):
        store.append(match_id, [crash], match_loading.elapsed(store.reader, match_id, utc_ms))
