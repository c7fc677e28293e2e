"""The bot is never disconnected for flooding, and never dials faster than a server allows."""

from weakref import WeakKeyDictionary

from tests.simulation.server import Watcher
from tests.simulation.timeline import require

# How long the server may still be working off lines that a lag fault delivered together.
_BACKLOG_SECONDS = 60
# ircu counts its pause from a close too. On a half-open or lagging link the bot cannot time that.
_THROTTLE_SECONDS = 40
# The bot pauses for so much longer, which covers a close that arrives a little late.
_MARGIN_SECONDS = 5


class Pacing(Watcher):
    def __init__(self):
        # By process: a new one cannot know what the last one did.
        self._throttles = WeakKeyDictionary()
        self._was_killed = WeakKeyDictionary()
        self._unseen_close_at = float("-inf")

    def flooded(self, server, connection):
        wire = connection.peer
        if server.timeline.now < wire.bunched_at + _BACKLOG_SECONDS:
            return
        was_killed = self._was_killed.setdefault(wire.life, set())
        flood = server.setup.flood
        is_believed = server.family.IS_OFTEN_TUNED and flood and flood["per_second"] > 1
        detail = f"{type(server.family).__name__} disconnected the bot with {flood}"
        require(is_believed and server.name not in was_killed, "flood", detail)
        was_killed.add(server.name)

    def dialled(self, server, connection):
        is_refused = self._throttle(server, connection).refuses(server.timeline.now)
        is_unforeseeable = server.timeline.now < self._unseen_close_at + _THROTTLE_SECONDS
        require(
            is_unforeseeable or not is_refused,
            "throttle",
            f"too many dials for {type(server.family).__name__}",
        )

    def closed(self, server, connection):
        wire, now = connection.peer, server.timeline.now
        if wire.is_half_open or now - wire.given_up_at >= _MARGIN_SECONDS:
            self._unseen_close_at = now
        self._throttle(server, connection).disconnected(now)

    def _throttle(self, server, connection):
        """The server's throttle as it would stand if this process had been the only one."""
        throttles = self._throttles.setdefault(connection.peer.life, {})
        return throttles.setdefault(server.name, server.family.THROTTLE())
