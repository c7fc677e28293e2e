"""When a connection may send its next line: within `flood`, and within what its server charges."""

from quizlog.irc.server_profiles import Charge
from quizlog.irc.token_bucket import SLACK, TokenBucket
from quizlog_config.settings import Flood

# After each flood kill, lines take so many times as long.
_SLOWER = 1.5
_MOST_KILLS_COUNTED = 4


class Throttle:
    """Two limits together: the operator's `flood`, and the debt that the server counts."""

    def __init__(self, flood: Flood, flood_kills: int, now: float) -> None:
        self._slowdown = _SLOWER ** min(flood_kills, _MOST_KILLS_COUNTED)
        self._pace = TokenBucket(flood.burst, flood.per_second, now)
        self._paid_at = now
        self.change(flood, None)

    @property
    def burst(self) -> int:
        return self._pace.burst

    @property
    def per_second(self) -> float:
        """For short lines."""
        if self._charge is None:
            return self._pace.per_second
        return min(self._pace.per_second, 1 / (self._charge.seconds * self._slowdown))

    @property
    def is_capped(self) -> bool:
        """Whether the server's limit is below the pace that `flood` asks for."""
        return self.per_second < self._pace.per_second

    def change(self, flood: Flood, charge: Charge | None) -> None:
        self._pace.change(flood.burst, flood.per_second / self._slowdown)
        self._charge = charge

    def ready_at(self, reserve: int = 0) -> float:
        """When a line can be sent, with room for `reserve` more behind it."""
        at, charge = self._pace.ready_at(reserve), self._charge
        if charge is None:
            return at
        room = charge.most_debt - reserve * charge.seconds * self._slowdown
        return max(at, self._paid_at - max(0, room))

    def allows(self, now: float, reserve: int = 0) -> bool:
        return self.ready_at(reserve) <= now + SLACK

    def spend(self, now: float, raw: bytes) -> None:
        self._pace.spend(now)
        self.owe(now, raw)

    def owe(self, sent_at: float, raw: bytes) -> None:
        """Count a line against the server's limit alone."""
        if self._charge:
            self._paid_at = max(self._paid_at, sent_at) + self._charge.of(raw) * self._slowdown
