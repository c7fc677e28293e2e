"""Lets a network's connections dial in turn: servers throttle, and ban, by address."""

from collections import deque
from collections.abc import Callable

from quizlog.clock import Alarm, Clock
from quizlog.irc.server_profiles import DialLimit
from quizlog.token_bucket import SLACK

# A connection that hangs in its login keeps the others waiting no longer than this.
_TURN_SECONDS = 10.0
# Many bans are lifted within hours. After the last of these waits, only the operator can help.
_BAN_SECONDS = (1800.0, 2 * 3600.0, 8 * 3600.0, 24 * 3600.0, float("inf"))

_Start = Callable[[], None]


class ConnectQueue:
    """One network's connections that are waiting to be opened."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._alarm = Alarm(clock, self._serve)
        self._waiting: deque[_Start] = deque()
        self._dialling: _Start | None = None
        self._turn_ends_at = self._dialled_at = self._banned_until = float("-inf")
        # The last time that the server counts its pause from.
        self._reached_at = float("-inf")
        self._tries = self._bans = 0
        self.limit: DialLimit | None = None

    def add(self, dial: _Start) -> None:
        self._waiting.append(dial)
        self._serve()

    def leave(self, dial: _Start) -> None:
        """Give up a place in the queue, or end a turn."""
        if dial in self._waiting:
            self._waiting.remove(dial)
        if dial == self._dialling:
            self._dialling = None
        self._plan()

    def reached(self) -> None:
        """Count a connection that the server has seen. Its throttle forgets them after a pause."""
        now = self._clock.now()
        is_forgotten = now - self._reached_at >= (self.limit or DialLimit()).pause_seconds
        self._tries, self._reached_at = 1 if is_forgotten else self._tries + 1, now
        self._dialled_at = now

    def closed(self) -> None:
        now = self._clock.now()
        if self.limit and now - self._dialled_at < self.limit.closing_counts_seconds:
            self._reached_at = now

    def throttled(self) -> None:
        self.limit = self.limit or DialLimit()
        self._tries, self._reached_at = self.limit.tries, self._clock.now()

    def banned(self) -> None:
        # All connections are thrown out at once, and that is one ban.
        if self._banned_until <= self._clock.now():
            wait = _BAN_SECONDS[min(self._bans, len(_BAN_SECONDS) - 1)]
            self._bans, self._banned_until = self._bans + 1, self._clock.now() + wait

    def forget_ban(self) -> None:
        self._bans, self._banned_until = 0, float("-inf")
        self._plan()

    def open_at(self) -> float:
        """When the server will take the next connection."""
        limit = self.limit
        if limit is None:
            return self._banned_until
        wait = limit.pause_seconds if self._tries >= limit.tries else limit.apart_seconds
        return max(self._banned_until, self._reached_at + wait)

    def _turn_at(self) -> float:
        return max(self.open_at(), self._turn_ends_at) if self._dialling else self.open_at()

    def _plan(self) -> None:
        at = self._turn_at()
        self._alarm.set(max(at, self._clock.now()) if self._waiting and at < float("inf") else None)

    def _serve(self) -> None:
        now = self._clock.now()
        if self._waiting and self._turn_at() <= now + SLACK:
            self._dialling, self._turn_ends_at = self._waiting.popleft(), now + _TURN_SECONDS
            self._dialling()
        self._plan()
