"""Token buckets: how servers throttle their clients, and how Quizlog limits people."""

from collections.abc import Hashable
from itertools import islice

# Keeps a wake-up at the computed moment from finding a token short by a rounding error.
SLACK = 1e-6
ALWAYS = float("-inf")
_MOST_BUCKETS = 2_000


class TokenBucket:
    """Allows `burst` at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float, now: float = ALWAYS) -> None:
        self._full_at = now
        self.change(burst, per_second)

    def change(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self._interval = 1 / per_second

    def ready_at(self, reserve: int = 0) -> float:
        """When a token can be taken with `reserve` more left in the bucket."""
        return self._full_at - max(0, self.burst - 1 - reserve) * self._interval

    def allows(self, now: float, reserve: int = 0) -> bool:
        return self.ready_at(reserve) <= now + SLACK

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def spend(self, now: float, tokens: float = 1) -> None:
        self._full_at = max(self._full_at, now) + tokens * self._interval

    def take(self, now: float) -> bool:
        """Spend a token if there is one."""
        if allowed := self.allows(now):
            self.spend(now)
        return allowed


class TokenBuckets:
    """A bucket for each key, such as a person. Those unused for longest are forgotten."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._buckets: dict[Hashable, TokenBucket] = {}
        self._limits = burst, per_second

    def change(self, burst: int, per_second: float) -> None:
        if (burst, per_second) != self._limits:
            self._limits, self._buckets = (burst, per_second), {}

    def __getitem__(self, key: Hashable) -> TokenBucket:
        bucket = self._buckets.pop(key, None) or TokenBucket(*self._limits)
        self._buckets[key] = bucket
        if len(self._buckets) > _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        return bucket

    def take(self, key: Hashable, now: float) -> bool:
        """Also forgets the buckets that have filled up again, since a new one is the same."""
        for oldest, bucket in list(islice(self._buckets.items(), 2)):
            if bucket.is_full(now):
                del self._buckets[oldest]
        return self[key].take(now)
