"""When a connection may send its next line: within `flood`, and within what its server charges."""

from quizlog.irc.server_profiles import PLENTY_A_SECOND, Charge
from quizlog.token_bucket import ALWAYS, SLACK, TokenBucket
from quizlog_config.settings import Flood

# After each flood kill, lines take so many times as long.
_SLOWER = 1.5
_MOST_KILLS_COUNTED = 4
# Beyond this lag, lines take longer in step with it, up to so many times as long.
USUAL_LAG_SECONDS = 2.0
_MOST_SLOWED_BY_LAG = 4.0


class Throttle:
    """Two limits together: the operator's `flood`, and the debt that the server counts."""

    def __init__(self, flood: Flood, flood_kills: int, now: float) -> None:
        self._slowdown = _SLOWER ** min(flood_kills, _MOST_KILLS_COUNTED)
        self._pace = TokenBucket(flood.burst, flood.per_second, now)
        self._paid_at = now
        self.slowed_by_lag = 1.0
        self.change(flood, None)

    @property
    def pace(self) -> Flood:
        return Flood(self.burst, self.per_second)

    @property
    def is_capped(self) -> bool:
        """Whether the server's limit is below the pace that `flood` asks for."""
        return self.per_second < self._pace.per_second - SLACK

    @property
    def is_scarce(self) -> bool:
        """Whether lines are worth saving."""
        return self.per_second < PLENTY_A_SECOND

    def change(self, flood: Flood, charge: Charge | None, follows_lag: bool = False) -> None:
        self._pace.change(flood.burst, flood.per_second / self._slowdown)
        self._charge, self._follows_lag = charge, follows_lag
        # What both limits together allow of short lines, while there is no lag.
        self.burst, self.per_second = flood.burst, self._pace.per_second
        if charge:
            allowed = charge.pace(self._slowdown)
            self.burst = min(self.burst, allowed.burst)
            self.per_second = min(self.per_second, allowed.per_second)

    def note_lag(self, seconds: float) -> None:
        """Slow down as lag grows: a server that is given too much answers ever later."""
        excess = seconds / USUAL_LAG_SECONDS if self._follows_lag else 1
        self.slowed_by_lag = min(max(excess, 1), _MOST_SLOWED_BY_LAG)

    def ready_at(self, reserve: int = 0) -> float:
        """When a line can be sent, with room for `reserve` more behind it."""
        return max(self._pace.ready_at(reserve), self._server_ready_at(reserve))

    def room_at(self, command: bytes) -> float:
        """When a command can be sent that the server may count as several lines."""
        lines = self._charge.lines(command) if self._charge else 1
        return max(self._pace.ready_at(), self._server_ready_at(lines - 1))

    def allows(self, now: float, reserve: int = 0) -> bool:
        return self.ready_at(reserve) <= now + SLACK

    def lines_worth(self, raw: bytes) -> float:
        """How many short lines of the pace one takes up, since some servers charge for bytes."""
        seconds = self._charge.of(raw) * self._slowdown if self._charge else 0
        return max(1, seconds * self.per_second)

    def spend(self, now: float, raw: bytes) -> None:
        self._pace.spend(now, self.slowed_by_lag)
        self.owe(now, raw)

    def owe(self, sent_at: float, raw: bytes) -> None:
        """Count a line against the server's limit alone."""
        if self._charge:
            self._paid_at = max(self._paid_at, sent_at) + self._charge.of(raw) * self._slowdown

    def _server_ready_at(self, reserve: int) -> float:
        if (charge := self._charge) is None:
            return ALWAYS
        return self._paid_at - max(0, charge.most_debt - reserve * charge.seconds * self._slowdown)
