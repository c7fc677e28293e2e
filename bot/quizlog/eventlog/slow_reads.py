"""Queries whose time grows with the log. They run on a thread of their own, so play goes on."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogDisplaced
from quizlog_storage.writer import Task, Threads

T = TypeVar("T")


class BotThreads(Threads, Protocol):
    """The writer's threads, and one more for slow reads."""

    def on_reader(self, task: Task) -> None:
        """Run a task on the thread for slow reads, after those that are waiting there."""


class SlowReads:
    """Runs one query at a time, each with a connection of its own."""

    def __init__(self, log: Log, threads: BotThreads) -> None:
        self.waiting = 0
        self._path, self._watch = log.path, log.watch
        self._threads = threads

    def run(self, query: Callable[[Reader], T]) -> Deferred[T]:
        """`query` must use nothing that play changes. Its result comes on the owner's thread."""
        done: Deferred[T] = Deferred()

        def work() -> None:
            try:
                with closing(self._open()) as reader:
                    settle = partial(done.callback, query(reader))
            except Exception:
                settle = partial(done.errback, Failure())
            self._threads.on_owner(partial(self._finish, settle))

        self.waiting += 1
        self._threads.on_reader(work)
        return done

    def _open(self) -> Reader:
        # A new connection goes by the name, which may by now lead to another log.
        if change := self._watch.change():
            raise LogDisplaced(f"{change} while in use")
        return Reader(self._path)

    def _finish(self, settle: Task) -> None:
        self.waiting -= 1
        settle()
