"""Carries out a request on a log that no bot is running on."""

import time
from collections import deque
from contextlib import closing
from datetime import UTC
from pathlib import Path
from random import SystemRandom
from typing import Any, NoReturn

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from quizlog.clock import Clock
from quizlog.games.events import MatchInterrupted, MatchResumed
from quizlog.history.codec import to_entry
from quizlog.history.projections import Projections
from quizlog.host import loading
from quizlog.host.bench.requests import requests
from quizlog.host.stage import Stage
from quizlog.questions.bank import Library
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.writer import Task, Writer

# Running matches whose last word on interruptions is not that they are interrupted.
_CUT_OFF = """
    SELECT id FROM matches WHERE status = 'running' AND ?1 IS NOT (
        SELECT type FROM events WHERE match = id AND type IN (?1, ?2) ORDER BY position DESC LIMIT 1
    )"""


def _no_timers(*_: object) -> NoReturn:
    raise NotImplementedError("nothing waits where nothing is played")


SYSTEM_CLOCK = Clock(time.monotonic, time.time, _no_timers)


class _OneThread:
    def __init__(self) -> None:
        self.tasks: deque[Task] = deque()

    def on_writer(self, task: Task) -> None:
        self.tasks.append(task)

    on_owner = on_writer

    def write_failed(self, error: Exception) -> None:
        """The request itself fails with the same error."""

    def writer_behind(self, behind: bool) -> None:
        """There is no input to hold back."""


def carry_out(
    path: Path, command: str, arguments: dict[str, Any], clock: Clock = SYSTEM_CLOCK
) -> Any:
    thread, outcomes = _OneThread(), list[Any]()
    # The reader closes first, so that the writer folds the WAL into the file.
    with closing(Log(path, Projections())) as log, closing(Reader(path)) as reader:
        stage = Stage(clock, SystemRandom(), reader, Writer(log, thread, thread), Library(), UTC)
        _date_the_crash(stage)
        request = requests(stage, offline=True)[command]
        Deferred.fromCoroutine(request(arguments)).addBoth(outcomes.append)
        while thread.tasks:
            thread.tasks.popleft()()
    if isinstance(outcomes[0], Failure):
        outcomes[0].raiseException()
    return outcomes[0]


def _date_the_crash(stage: Stage) -> None:
    """Or the next start would take what is written now for the bot's last sign of life."""
    now = stage.clock.utc_ms()
    crash = MatchInterrupted("crash", max(0, now - stage.reader.last_alive()) / 1000)
    for (match_id,) in stage.reader.query(_CUT_OFF, [MatchInterrupted.TYPE, MatchResumed.TYPE]):
        stage.writer.submit([to_entry(match_id, crash, now, loading.clock_of(stage, match_id))])
