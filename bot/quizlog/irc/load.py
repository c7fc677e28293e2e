"""How busy a connection has been of late, and how long its messages have waited."""

from collections import defaultdict, deque

from quizlog.irc.outgoing import Urgency

RECENT_SECONDS = 60.0
_MOST_WAITS = 200


class Load:
    """Counts one connection's lines, waits and drops over the last minute."""

    def __init__(self) -> None:
        self.lines_sent = 0
        self.replies_dropped = 0
        self._sent_at: deque[float] = deque()
        self._dropped_at: deque[float] = deque()
        self._waits: dict[Urgency, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=_MOST_WAITS)
        )

    def note_line(self, now: float) -> None:
        self.lines_sent += 1
        _recent(self._sent_at, now).append(now)

    def note_wait(self, urgency: Urgency, since: float, now: float) -> None:
        self._waits[urgency].append((now, now - since))

    def note_dropped(self, urgency: Urgency, now: float) -> None:
        self.replies_dropped += 1
        if urgency is not Urgency.RECEIPT:
            _recent(self._dropped_at, now).append(now)

    def recent_lines(self, now: float) -> int:
        return len(_recent(self._sent_at, now))

    def recently_dropped(self, now: float) -> int:
        """The replies dropped in the last minute, without receipts, which nobody asks for."""
        return len(_recent(self._dropped_at, now))

    def longest_wait(self, urgency: Urgency, now: float) -> float:
        waits = (wait for at, wait in self._waits[urgency] if at > now - RECENT_SECONDS)
        return max(waits, default=0.0)


def _recent(times: deque[float], now: float) -> deque[float]:
    while times and times[0] <= now - RECENT_SECONDS:
        times.popleft()
    return times
