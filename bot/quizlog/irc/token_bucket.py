"""A token bucket, the model by which servers throttle their clients."""

# Keeps a wake-up at the computed moment from finding a token short by a rounding error.
SLACK = 1e-6


class TokenBucket:
    """Allows `burst` at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float, now: float) -> None:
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

    def spend(self, now: float, tokens: int = 1) -> None:
        self._full_at = max(self._full_at, now) + tokens * self._interval
