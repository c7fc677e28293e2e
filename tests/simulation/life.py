"""One process of the bot, from its start to its death: its timers, threads and sockets."""

from functools import partial
from random import Random

from twisted.internet import defer, error

from quizlog.clock import Clock
from tests.simulation.insides import Insides
from tests.simulation.wire import Wire

CRASH_POINTS = ("before commit", "after commit", "before send", "during send", "after send")
# No task of a real process takes no time at all.
_TASK_SECONDS = 1e-5
# How long SQLite waits for a lock.
_BUSY_SECONDS = 5


class Life:
    def __init__(self, run):
        self.timeline = run.timeline
        self.trace = run.trace
        self.alive = True
        self.stopping = False
        self.wires = []
        self.unanswered = 0
        # One of `CRASH_POINTS`, at which it will die.
        self.fuse = None
        self._run = run
        self._random = run.random
        # A monotonic clock starts anywhere.
        origin = run.random.uniform(0, 1e5)
        clock = Clock(lambda: origin + self.timeline.now, run.utc, self.later)
        self.insides = Insides(run.config, clock, self, self._dialler, Random(origin))

    def later(self, seconds, task):
        return self.timeline.later(seconds + _TASK_SECONDS, self._if_alive, task)

    def on_owner(self, task):
        self.later(0, task)

    def on_reader(self, task):
        self.later(self._random.uniform(0, 0.5), task)

    def on_writer(self, task):
        disk = self._run.disk
        seconds = {"locked": _BUSY_SECONDS, "slow": 6}.get(disk, 0.02)
        self.later(seconds * self._random.uniform(0.1, 1), partial(self._write, task))

    def sending(self, wire, data):
        """The part of the data that leaves the process."""
        if not self.alive:
            return b""
        self.timeline.later(0, self._run.checkers.written, wire, data)
        if self.fuse and self.fuse.endswith("send") and b"PRIVMSG" in data:
            some = self._random.randrange(len(data))
            data = data[: {"before send": 0, "during send": some}.get(self.fuse)]
            self.timeline.later(0, self._run.ended, self)
            self.alive = False
        return data

    def request(self, name, arguments, answered):
        def answer(outcome):
            self.unanswered -= 1
            self.timeline.later(0, answered, outcome)

        self.unanswered += 1
        self.insides.request(name, arguments, answer)

    def crash(self):
        if self.alive:
            self.alive = False
            self._run.ended(self)

    def stop(self):
        """As by SIGTERM."""
        self.stopping = True
        self.insides.stop(partial(self.timeline.later, 0, self._stopped))

    def _stopped(self):
        self._run.checkers.results.left_on_purpose()
        self.crash()

    def _if_alive(self, task):
        if self.alive:
            task()

    def _write(self, task):
        if self.fuse != "before commit":
            self.insides.write(task, self._run.disk)
            self._run.checkers.committed()
        if self.fuse in ("before commit", "after commit"):
            self.crash()

    def _dialler(self, network):
        return partial(self._dial, self._run.servers[network.name])

    def _dial(self, server, factory):
        dialled = defer.Deferred(lambda _: call.cancel())
        call = self.later(0.05, partial(self._connect, server, factory, dialled))
        return dialled

    def _connect(self, server, factory, dialled):
        if not server.reachable:
            dialled.errback(error.ConnectionRefusedError())
            return
        protocol = factory.buildProtocol(None)
        self.wires.append(Wire(self, server, protocol, self._random.uniform(0.005, 0.2)))
        protocol.makeConnection(self.wires[-1])
        dialled.callback(protocol)
