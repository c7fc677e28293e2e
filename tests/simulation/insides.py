"""All that the simulator knows of how the bot is built. The rest sees IRC lines and the log."""

import gc
import sqlite3
from collections import Counter, deque
from contextlib import closing, contextmanager
from functools import cache, partial
from types import MethodType, SimpleNamespace
from unittest.mock import patch

from sqlite_utils import Database
from twisted.internet.defer import Deferred

from quizlog.api import History
from quizlog.clock import Clock
from quizlog.eventlog.projections import Projections
from quizlog.eventlog.rebuild import rebuild, scratch_for
from quizlog.games.registry import SETTINGS
from quizlog.history import match_loading
from quizlog.history.matches import find
from quizlog.history.personal_data import trace
from quizlog.history.replay import excerpt
from quizlog.history.verify import Verification
from quizlog.irc.in_flight import InFlight
from quizlog.irc.load import Load
from quizlog.irc.outgoing import Waiting
from quizlog.irc.roster import Roster
from quizlog.moderation import erasure
from quizlog.remote import Denied
from quizlog.runtime import offline
from quizlog.runtime.bot import Bot
from quizlog_config.loader import from_document
from quizlog_storage.files import FORMAT_VERSION
from quizlog_storage.log import Log
from quizlog_storage.migrations import migrations
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from tests.simulation.timeline import Violation
from tests.support.world import shared_library

# What a moderator's command may end in.
REFUSALS = (Denied, LogError)
_RUNNING_PARTS = (
    *(f"quizlog.{part}" for part in ("runtime", "commands", "moderation", "matches", "channels")),
    *("quizlog.players", "quizlog.eventlog.store", "quizlog.irc", "quizlog_storage"),
)
_NO_PAGE_LIMIT = 2**30


def configure(document, folder):
    return from_document(document, folder, SETTINGS)


@cache
def empty_log(folder):
    """The bytes of a new log, since migrating takes as long as a tenth of a run."""
    Log(folder / "empty.db", Projections()).close()
    return (folder / "empty.db").read_bytes()


@cache
def _migrated():
    db = Database(memory=True, execute_plugins=False)
    migrations.apply(db)
    return db.conn


def _quick_migrations():
    """A scratch file gets its tables as a copy, for the same reason."""
    copying = SimpleNamespace(apply=lambda db: _migrated().backup(db.conn))
    return patch("quizlog_storage.scratch.migrations", copying)


def _uninspected():
    """No fault here damages the file, so a log is opened without the slow look at it first."""
    return patch("quizlog_storage.log.inspect", lambda path: FORMAT_VERSION)


class _KeptReader(Reader):
    """Serves every slow read of a process, since opening one for each takes a sixth of a run."""

    def close(self):
        pass


class Insides:
    def __init__(self, config, clock, threads, dialler, random):
        with _uninspected():
            self._log = Log(config.database, Projections())
        self._connection = self._log._db.conn
        self._connection.execute("PRAGMA synchronous = OFF")
        # The wait for a lock passes on the timeline.
        self._connection.execute("PRAGMA busy_timeout = 0")
        self._bot = Bot(config, self._log, shared_library(), clock, threads, dialler, random)
        self._slow_reader = _KeptReader(config.database)
        self._bot.store.slow_reads._open = lambda: self._slow_reader
        for reader in (self._bot.store.reader, self._slow_reader):
            # No table comes or goes, and a run asks hundreds of times.
            reader.has = cache(reader.has)

    def start(self):
        self._bot.start()

    def stop(self, stopped):
        async def wind_up():
            await self._bot.stop()
            while self._bot.writer.is_busy:
                await self._bot.clock.sleep(0.05)
            stopped()

        Deferred.fromCoroutine(wind_up())

    def reload(self, config):
        self._bot.reload(config, shared_library())

    def request(self, name, arguments, answered):
        """As through the control socket. `answered` gets the result, or the exception."""
        asked = Deferred.fromCoroutine(self._bot.dispatcher.from_socket(name, arguments))
        asked.addCallbacks(answered, lambda failure: answered(failure.value))

    def close(self):
        # Or the garbage collector, closing one request, would let the next run in a dead process.
        self._bot.store._lock.waiting.clear()
        self._bot.store.reader.close()
        Reader.close(self._slow_reader)
        self._log.close()

    def write(self, task, disk):
        """Run a task of the writer's thread. But for "lying", the errors are SQLite's own."""
        if disk == "locked":
            with closing(sqlite3.connect(self._log.path, isolation_level=None)) as other:
                other.execute("BEGIN IMMEDIATE")
                task()
        elif disk == "full":
            # What fits into the pages that are there is still stored.
            self._under("max_page_count = 1", f"max_page_count = {_NO_PAGE_LIMIT}", task)
        elif disk == "read-only":
            self._under("query_only = ON", "query_only = OFF", task)
        elif disk == "lying":
            self._log.store = self._store_and_fail
            task()
            del self._log.store
        else:
            task()

    def states(self):
        """For each match in play: its id, its state in memory, and what a restart would load."""
        if self._bot.writer.is_busy:
            return
        reader = self._bot.store.reader
        for live in self._bot.matches.running.values():
            if not live.dropped:
                loaded = match_loading.load(reader, live.state.id)
                yield (
                    live.state.id,
                    (live.state, live.names.sightings),
                    (loaded.state, loaded.names(reader).sightings),
                )

    def in_play(self):
        return {runner.state.id for runner in self._bot.matches.running.values()}

    def longest_queue(self):
        """Found by walking the bot's objects, so that a new queue is not overlooked."""
        longest, seen, todo = 0, set(), [self._bot]
        while todo:
            found = todo.pop()
            if id(found) not in seen and _may_hold_queues(type(found)):
                seen.add(id(found))
                # Queues that take turns count as one.
                sizes = Counter()
                for each in found.values() if type(found) is dict else [found]:
                    if type(each) is Waiting:
                        sizes[each.lane, each.asker is None] += len(each.messages)
                    elif type(each) is deque:
                        sizes[None] += len(each)
                longest = max([longest, *sizes.values()])
                todo += gc.get_referents(found)
        return longest

    def replay(self, match):
        """What a reader of the log is shown."""
        shown = excerpt(find([self._bot.store.reader], match))
        return shown.as_json(), [scene.line for scene in shown.scenes]

    def _under(self, pragma, undoing, task):
        self._connection.execute(f"PRAGMA {pragma}")
        task()
        self._connection.execute(f"PRAGMA {undoing}")

    def _store_and_fail(self, *arguments):
        Log.store(self._log, *arguments)
        raise LogError("disk I/O error")


def game_lines_waiting(protocol, lane):
    """The texts that a connection's outbox still holds of a channel's game."""
    return [each.text for each in protocol.session.outbox.unsent() if each.lane == lane]


def replies_dropped(link):
    return link.session.outbox.load.replies_dropped


def history(path):
    """What scripts, the command line and the pages read."""
    return History(path)


def traces(path, name, network):
    with closing(Reader(path)) as reader:
        return trace(reader, name, network)._asdict()


@contextmanager
def projected(path):
    """Projects the events afresh. Gives the arguments of the request that takes the result over."""

    def on_fault(row, cause):
        raise Violation("projections", f"{row}: {cause}")

    with _quick_migrations(), scratch_for(path, path.parent) as scratch:
        last_seq = max(rebuild(scratch, on_fault), default=0)
        yield {"scratch": str(scratch.path), "last_seq": last_seq}


def without_a_bot(path, name, arguments, utc, random):
    with _uninspected(), patch.object(offline, "SystemRandom", lambda: random):
        try:
            return offline.carry_out(path, name, arguments, Clock(utc, utc, None))
        except Denied as denial:
            return denial


def every_log_is_large():
    """So that `forget` pauses the matches."""
    return patch.object(erasure, "_SMALL_LOG_BYTES", 0)


def faults_in_chains(path):
    with _quick_migrations(), closing(Reader(path)) as reader:
        verification = Verification(reader)
        deque(verification.run(), maxlen=0)
        return verification.faults


@cache
def _may_hold_queues(kind):
    # These keep a bounded record of what was sent or who has left, and no work.
    ours = kind.__module__.startswith(_RUNNING_PARTS) and kind not in (InFlight, Load, Roster)
    return ours or kind in (dict, list, tuple, deque, partial, MethodType)
