"""Limits how often one person can make the bot reply, or store an event."""

from quizlog.clock import Clock
from quizlog.irc.token_bucket import TokenBucket

_MOST_PEOPLE = 2_000


class UserLimit:
    """A token bucket for each person, who is known by address and account."""

    def __init__(self, clock: Clock, burst: int, per_second: float) -> None:
        self._clock = clock
        self.change(burst, per_second)

    def change(self, burst: int, per_second: float) -> None:
        self._limits = burst, per_second
        self._buckets: dict[object, TokenBucket] = {}

    def allow(self, address: str, account: str | None) -> bool:
        now, person = self._clock.now(), (address, account)
        bucket = self._buckets.pop(person, None) or TokenBucket(*self._limits, now)
        self._buckets[person] = bucket
        if len(self._buckets) > _MOST_PEOPLE:
            del self._buckets[next(iter(self._buckets))]
        allowed = bucket.allows(now)
        if allowed:
            bucket.spend(now)
        return allowed
