"""A connection between the bot and a server: it keeps order, but it can lag, stall and break."""

from math import inf

from twisted.internet import error
from twisted.python.failure import Failure

_SERVER_PATIENCE_SECONDS = 150
_USUAL_LAG_SECONDS = 0.25


class Wire:
    """The bot's transport, and the server's peer."""

    def __init__(self, life, server, protocol, lag):
        self.server = server
        self.lag = lag
        self.life = life
        self.protocol = protocol
        # When a line last arrived late, and when one last arrived closer to another than it left.
        self.lagged_at = self.bunched_at = -inf
        self.is_half_open = False
        # When the bot closed its end.
        self.given_up_at = inf
        self._delay = 0
        self._timeline = life.timeline
        self._stalled = set()
        self._arrival = {"up": 0.0, "down": 0.0}
        self._unread = None
        self.connection = server.accept(self)

    @property
    def is_whole(self):
        is_accepted = self.connection in self.server.connections
        return is_accepted and self.life.alive and bool(self.protocol) and not self._stalled

    def stall(self, *directions):
        """Nothing more gets through, and nobody is told. The server gives up in its own time."""
        self.is_half_open = True
        self._stalled.update(directions)
        self._timeline.later(_SERVER_PATIENCE_SECONDS, self.server.close, self.connection)

    def cut(self):
        """Both ends are told, and what was on its way is lost."""
        self._stalled.update(self._arrival)
        self.server.close(self.connection)
        self.life.later(0, self._lost)

    def deliver(self, data):
        self.life.trace(self.server.name, "server:", data)
        self._carry("down", self._read, data)

    def hang_up(self):
        self._carry("down", self._lost)

    def write(self, data):
        if data and self.protocol and (data := self.life.sending(self, data)):
            self._carry("up", self.server.receive, self.connection, data)

    def loseConnection(self):
        self.given_up_at = min(self.given_up_at, self._timeline.now)
        self._carry("up", self.server.close, self.connection)
        self.life.later(0, self._lost)

    abortConnection = loseConnection

    def setTcpNoDelay(self, enabled):  # noqa: N802
        pass

    def pauseProducing(self):
        self._unread = self._unread or []

    def resumeProducing(self):
        unread, self._unread = self._unread, None
        self.life.later(0, lambda: self._read(b"".join(unread or ())))

    def _carry(self, direction, task, *arguments):
        if direction not in self._stalled:
            at = self._arrival[direction] = max(
                self._arrival[direction], self._timeline.now + self.lag
            )
            self._timeline.at(at, self._arrive, direction, task, arguments)
            self._note_delay(direction, at, at - self._timeline.now)

    def _note_delay(self, direction, at, delay):
        if delay > _USUAL_LAG_SECONDS:
            self.lagged_at = max(self.lagged_at, at)
        if direction == "up":
            if delay < self._delay - _USUAL_LAG_SECONDS:
                self.bunched_at = at
            self._delay = delay

    def _arrive(self, direction, task, arguments):
        if direction not in self._stalled:
            task(*arguments)

    def _read(self, data):
        if self._unread is not None:
            self._unread.append(data)
        elif self.protocol and self.life.alive:
            self.protocol.dataReceived(data)

    def _lost(self):
        protocol, self.protocol = self.protocol, None
        if protocol and self.life.alive:
            self.life.wires.remove(self)
            protocol.connectionLost(Failure(error.ConnectionLost()))
