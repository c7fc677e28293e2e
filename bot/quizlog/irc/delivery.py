"""Finds out whether the server took a line: by its echo, else by a PING sent after it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from quizlog.irc.events import Confirmed, IrcEvent, Unconfirmed
from quizlog.text import plain

CONFIRM_SECONDS = 20.0
# A server may alter or swallow a line, so an echo that does not come is followed up.
_ECHO_SECONDS = 3.0
_MOST_ECHOES_AWAITED = 32


@dataclass(slots=True)
class _Pending:
    watch: object
    channel: str | None
    text: str
    ping_at: float
    give_up_at: float
    echo_missing: bool = False
    ping: int | None = None


class Deliveries:
    """The watched lines and probes that the server has yet to confirm."""

    def __init__(self) -> None:
        self._pending: list[_Pending] = []
        self._others: deque[tuple[str, str]] = deque(maxlen=_MOST_ECHOES_AWAITED)
        self._pings = 0
        self._pinged_at: float | None = None
        self._round_trip: float | None = None

    def lag(self, now: float) -> float | None:
        """The last round trip, or the wait for the next if that is already longer."""
        if self._pinged_at is None:
            return self._round_trip
        return max(self._round_trip or 0, now - self._pinged_at)

    def expect(self, watch: object, channel: str, text: str, now: float, echoes: bool) -> None:
        ping_at = now + _ECHO_SECONDS if echoes else now
        self._pending.append(
            _Pending(watch, channel, plain(text), ping_at, now + CONFIRM_SECONDS, echoes)
        )

    def disregard(self, channel: str, text: str) -> None:
        """Note an unwatched line, whose echo must not pass for a watched one that was altered."""
        self._others.append((channel, plain(text)))

    def probe(self, watch: object, now: float) -> None:
        """Confirm that everything sent to the bot until now has reached it."""
        self._pending.append(_Pending(watch, None, "", now, now + CONFIRM_SECONDS))

    def ping_at(self) -> float | None:
        return min((each.ping_at for each in self._pending if each.ping is None), default=None)

    def give_up_at(self) -> float | None:
        return self._pending[0].give_up_at if self._pending else None

    def ping(self, now: float) -> int:
        """The number of a PING that is sent now. It serves all that are waiting."""
        self._pings += 1
        self._pinged_at = now
        for each in self._pending:
            each.ping = each.ping or self._pings
        return self._pings

    def ponged(self, number: int, now: float) -> list[IrcEvent]:
        if number == self._pings and self._pinged_at is not None:
            self._round_trip, self._pinged_at = now - self._pinged_at, None
        answered = self._settle(lambda each: each.ping == number)
        return [(Unconfirmed if each.echo_missing else Confirmed)(each.watch) for each in answered]

    def echoed(self, channel: str, text: str, now: float) -> list[IrcEvent]:
        text = plain(text)
        if (channel, text) in self._others and all(each.text != text for each in self._pending):
            self._others.remove((channel, text))
            return []
        for each in self._pending:
            if each.channel == channel:
                each.echo_missing = False
        echoed = self._settle(lambda each: each.channel == channel and each.text == text)
        for each in echoed:
            self._round_trip = now - (each.give_up_at - CONFIRM_SECONDS)
        return [Confirmed(each.watch) for each in echoed]

    def refused(self, channel: str) -> list[IrcEvent]:
        return [Unconfirmed(each.watch) for each in self._settle(lambda e: e.channel == channel)]

    def cancel(self, watch: object) -> None:
        """The line will be sent again, and is expected afresh then."""
        self._settle(lambda each: each.watch is watch)

    def overdue(self, now: float) -> list[IrcEvent]:
        return [Unconfirmed(each.watch) for each in self._settle(lambda e: e.give_up_at <= now)]

    def _settle(self, is_settled: Callable[[_Pending], bool]) -> list[_Pending]:
        settled = [each for each in self._pending if is_settled(each)]
        if settled:
            self._pending = [each for each in self._pending if not is_settled(each)]
        return settled
