"""Counts whom the bot has written to, for servers that allow only so many new targets."""

from collections import deque
from collections.abc import Collection

from quizlog.irc.server_profiles import TargetLimit
from quizlog.token_bucket import TokenBucket


class Targets:
    """Mirrors the server's list of recent targets. All names are folded."""

    def __init__(self, limit: TargetLimit, now: float) -> None:
        self.limit = limit
        self._free = TokenBucket(limit.slots, 1 / limit.regain_seconds, now)
        # The oldest come first.
        self._recent: deque[str] = deque(maxlen=limit.slots)
        self._writers: deque[str] = deque(maxlen=limit.reply_slots)

    def allows(self, nick: str, channels: Collection[str], now: float) -> bool:
        """Whether a line to this nick gets through, and leaves what the `channels` will need.

        The server remembers only the latest targets, so writing to people can push a channel
        out of its list, and the next question there would be refused.
        """
        if nick in self._recent:
            return True
        needed = sum(channel not in self._recent for channel in channels)
        pushed_out = list(self._recent)[: max(0, len(self._recent) + 1 + needed - self.limit.slots)]
        if any(target in channels for target in pushed_out):
            # Each that comes back may push out another.
            needed = len(channels)
        needed += nick not in self._writers
        return not needed or self._free.allows(now, reserve=needed - 1)

    def written_to(self, target: str, now: float) -> None:
        if target in self._recent:
            self._recent.remove(target)
        elif target in self._writers:
            self._writers.remove(target)
        elif self._free.allows(now):
            self._free.spend(now)
        self._recent.append(target)

    def heard_from(self, nick: str) -> None:
        if nick in self._writers:
            self._writers.remove(nick)
        if nick not in self._recent:
            self._writers.append(nick)

    def refused(self, target: str, now: float) -> None:
        """Use up all slots, since the server has none left whatever this count says."""
        if target in self._recent:
            self._recent.remove(target)
        self._writers.clear()
        while self._free.allows(now):
            self._free.spend(now)
