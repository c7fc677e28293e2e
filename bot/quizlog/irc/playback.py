"""Tells live lines from those that a server's history or a bouncer's buffer plays back.

Old lines may look exactly like new ones, and no clock can be trusted to date them. But they are
sent in one go with the answer to a JOIN or a login, so they all come before the answer to any
later command. A channel counts as live once such an answer has come, and private messages once
any has.
"""

# A bouncer answers PING by itself, perhaps while history is still on its way from the server.
# So a PING is only the last resort, when the server has been slow to answer anything else.
_PATIENCE_SECONDS = 3.0


class Playback:
    """Knows which targets are live. A target is a channel, or None for private messages."""

    def __init__(self) -> None:
        self.private_is_live = False
        self._ping_at: dict[str | None, float] = {}
        self._pinged: dict[str | None, int] = {}

    def expect(self, target: str | None, now: float) -> None:
        """Old lines for this target may be on their way."""
        self.forget(target)
        self._ping_at[target] = now + _PATIENCE_SECONDS

    def expect_private(self, now: float) -> None:
        """Plan a PING to show that private messages are live, unless something else has."""
        if not (self.private_is_live or self.is_expected(None)):
            self.expect(None, now)

    def is_expected(self, target: str | None) -> bool:
        return target in self._ping_at or target in self._pinged

    def ended(self, target: str | None) -> None:
        self.private_is_live = True
        self.forget(target)
        self.forget(None)

    def forget(self, target: str | None) -> None:
        self._ping_at.pop(target, None)
        self._pinged.pop(target, None)

    def ping_at(self) -> float | None:
        return next(iter(self._ping_at.values()), None)

    def pinged(self, number: int, now: float) -> None:
        for target in [target for target, at in self._ping_at.items() if at <= now]:
            del self._ping_at[target]
            self._pinged[target] = number

    def ponged(self, number: int) -> list[str]:
        """The channels whose playback this answer shows to be over."""
        over = [target for target, asked in self._pinged.items() if asked <= number]
        for target in over:
            self.ended(target)
        return [target for target in over if target]
