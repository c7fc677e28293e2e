"""Tells when a server may have dropped lines that were meant for the bot or for a channel.

Such a server counts the lines that it passes on to a target, and drops the rest once the count is
too high. The bot gets every line that was counted, so it can keep the same count.
"""

from dataclasses import dataclass
from datetime import datetime

from quizlog.irc.server_profiles import RushLimit
from quizlog.token_bucket import SLACK

# A network has a count on each server, so the sum that the bot sees can grow without bound.
_LONGEST_DRAIN_SECONDS = 20.0


@dataclass(slots=True)
class _Count:
    empty_at: float = float("-inf")
    dropping_until: float = float("-inf")
    heard_at: float = float("-inf")
    server_time: str | None = None


class RushCounter:
    """The count for each target: a channel, or None for the bot's own nick."""

    def __init__(self) -> None:
        self._counts: dict[str | None, _Count] = {}

    def count(
        self, target: str | None, limit: RushLimit, now: float, server_time: str | None = None
    ) -> None:
        count = self._counts.setdefault(target, _Count())
        # Lag may spread out lines that the server saw close together.
        gap = _seconds_between(count.server_time, server_time)
        delay = max(0, now - count.heard_at - gap) if gap else 0
        owed = max(0, count.empty_at + delay - now) + 1 / limit.per_second
        count.empty_at = now + min(owed, _LONGEST_DRAIN_SECONDS)
        count.heard_at, count.server_time = now, server_time
        if owed * limit.per_second > limit.at_once + SLACK:
            count.dropping_until = count.empty_at + limit.penalty_seconds

    def fill(self, target: str, limit: RushLimit, now: float) -> None:
        # The stock limits are about twice what the bot takes for safe.
        for _ in range(2 * limit.at_once):
            self.count(target, limit, now)

    def seen_dropping(self, target: str, until: float) -> None:
        count = self._counts.setdefault(target, _Count())
        count.dropping_until = max(count.dropping_until, until)

    def dropped_since(self, target: str | None, since: float) -> bool:
        return target in self._counts and self._counts[target].dropping_until > since

    def calm_at(self, target: str | None) -> float:
        """When as many lines as the limit allows at once will get through again."""
        count = self._counts.get(target, _Count())
        return max(count.empty_at, count.dropping_until)

    def forget(self, target: str) -> None:
        self._counts.pop(target, None)


def _seconds_between(earlier: str | None, later: str | None) -> float | None:
    """None unless both are times and in order, as those of two servers need not be."""
    if not (earlier and later):
        return None
    try:
        seconds = (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()
    except (TypeError, ValueError):
        return None
    return seconds if seconds > 0 else None
