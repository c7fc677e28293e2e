"""Finds out whether the server took a line: by its echo, else by a PING sent after it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from quizlog.irc.events import Confirmed, IrcEvent, Unconfirmed
from quizlog.irc.throttle import USUAL_LAG_SECONDS, Throttle
from quizlog.text import plain
from quizlog.token_bucket import TokenBucket

CONFIRM_SECONDS = 20.0
# A server may alter or swallow a line, so an echo that does not come is followed up.
_ECHO_SECONDS = 3.0
_MOST_ECHOES_AWAITED = 32
_MOST_PINGS_AWAITED = 256
# A long round trip slows the bot until the next is measured.
_REMEASURE_SECONDS = 30.0
# Without echoes, questions share their PINGs. A countdown then starts late, which gives more time.
_PING_SHARE = 0.05
_LONGEST_PING_WAIT = 10.0


@dataclass(slots=True)
class _Pending:
    watch: object
    channel: str | None
    text: str
    since: float
    ping_at: float
    give_up_at: float
    echo_missing: bool = False
    ping: int | None = None


class Deliveries:
    """The watched lines and probes that the server has yet to confirm."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._sharing = TokenBucket(1, 1)
        self._pending: list[_Pending] = []
        self._others: deque[tuple[str, str]] = deque(maxlen=_MOST_ECHOES_AWAITED)
        self._pings = 0
        # The number and the time of each PING that has no PONG yet, the oldest first.
        self._unanswered: deque[tuple[int, float]] = deque(maxlen=_MOST_PINGS_AWAITED)
        self._round_trip: float | None = None
        self._remeasure_at: float | None = None
        # The first PING since the server last showed that it hears the bot, by a PONG or an echo.
        self.unanswered_since = inf

    def lag(self, now: float) -> float | None:
        """The last round trip, or the wait for the next if that is already longer."""
        if not self._unanswered:
            return self._round_trip
        _, pinged_at = self._unanswered[0]
        return max(self._round_trip or 0, now - pinged_at)

    def expect(self, watch: object, channel: str, text: str, now: float, echoes: bool) -> None:
        asked_at = now if echoes else self._shared_ping_at(now)
        ping_at, give_up_at = asked_at + echoes * _ECHO_SECONDS, asked_at + CONFIRM_SECONDS
        self._pending.append(
            _Pending(watch, channel, plain(text), now, ping_at, give_up_at, echoes)
        )

    def disregard(self, channel: str, text: str) -> None:
        """Note an unwatched line, whose echo must not pass for a watched one that was altered."""
        self._others.append((channel, plain(text)))

    def probe(self, watch: object, now: float, echo_is_due: bool) -> None:
        """Confirm that everything sent to the bot until now has reached it."""
        ping_at = now + echo_is_due * _ECHO_SECONDS
        self._pending.append(_Pending(watch, None, "", now, ping_at, now + CONFIRM_SECONDS))

    def came_back(self, sent_at: float, now: float) -> list[IrcEvent]:
        """Confirm the probes that an echo covers, since it proves the link like a PING."""
        self._measured(sent_at, now)
        proved = self._settle(lambda each: each.channel is None and each.since <= sent_at)
        return [Confirmed(each.watch) for each in proved]

    def ping_at(self) -> float | None:
        if not self._pending:
            return self._remeasure_at
        times = self._remeasure_at, *(each.ping_at for each in self._pending if each.ping is None)
        return min((time for time in times if time is not None), default=None)

    def give_up_at(self) -> float | None:
        return min((each.give_up_at for each in self._pending), default=None)

    def ping(self, now: float) -> int:
        """The number of a PING that is sent now. It serves all that are waiting."""
        self._pings += 1
        self._unanswered.append((self._pings, now))
        self._remeasure_at = None
        self.unanswered_since = min(self.unanswered_since, now)
        if any(each.channel and each.ping is None for each in self._pending):
            self._sharing.take(now)
        for each in self._pending:
            each.ping = each.ping or self._pings
        return self._pings

    def ponged(self, number: int, now: float) -> list[IrcEvent]:
        self.unanswered_since = inf
        while self._unanswered and self._unanswered[0][0] <= number:
            _, pinged_at = self._unanswered.popleft()
            self._measured(pinged_at, now)
        answered = self._settle(lambda each: each.ping == number)
        return [(Unconfirmed if each.echo_missing else Confirmed)(each.watch) for each in answered]

    def echoed(self, channel: str, text: str) -> list[IrcEvent]:
        text, self.unanswered_since = plain(text), inf
        if (channel, text) in self._others and all(each.text != text for each in self._pending):
            self._others.remove((channel, text))
            return []
        for each in self._pending:
            if each.channel == channel:
                each.echo_missing = False
        echoed = self._settle(lambda each: each.channel == channel and each.text == text)
        return [Confirmed(each.watch) for each in echoed]

    def refused(self, channel: str) -> list[IrcEvent]:
        return [Unconfirmed(each.watch) for each in self._settle(lambda e: e.channel == channel)]

    def cancel(self, unwanted: Callable[[object], bool]) -> None:
        """Stop waiting for some watches, and tell nothing of them."""
        if self._pending:
            self._abandon(lambda each: unwanted(each.watch))

    def overdue(self, now: float) -> list[IrcEvent]:
        if not self._pending:
            return []
        return [Unconfirmed(each.watch) for each in self._abandon(lambda e: e.give_up_at <= now)]

    def _measured(self, sent_at: float, now: float) -> None:
        self._round_trip = now - sent_at
        is_long = self._round_trip > USUAL_LAG_SECONDS
        self._remeasure_at = now + _REMEASURE_SECONDS if is_long else None

    def _shared_ping_at(self, now: float) -> float:
        if not self._throttle.is_scarce:
            return now
        self._sharing.change(
            2, max(_PING_SHARE * self._throttle.per_second, 1 / _LONGEST_PING_WAIT)
        )
        return max(now, self._sharing.ready_at())

    def _abandon(self, is_over: Callable[[_Pending], bool]) -> list[_Pending]:
        """Their echoes may still come, and must not pass for that of a later line."""
        abandoned = self._settle(is_over)
        self._others += ((each.channel, each.text) for each in abandoned if each.channel)
        return abandoned

    def _settle(self, is_settled: Callable[[_Pending], bool]) -> list[_Pending]:
        settled = [each for each in self._pending if is_settled(each)]
        if settled:
            self._pending = [each for each in self._pending if not is_settled(each)]
        return settled
