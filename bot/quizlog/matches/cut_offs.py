"""The wait for a linked channel in which the bot cannot be heard, while it can in another."""

from collections.abc import Callable, Collection

from quizlog.channels.channel import Channel
from quizlog.clock import Alarm, Clock
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import seconds
from quizlog.irc.outgoing import Urgency

# After a restart the networks come back one by one, which is not worth a line.
_QUIET_SECONDS = 3.0


class CutOffWait:
    """Times that wait, from when another channel could have played, so a restart drops nobody."""

    def __init__(self, clock: Clock, longest: float, give_up: Callable[[], None]) -> None:
        self._clock = clock
        self._longest = longest
        self._since: dict[Place, float] = {}
        self._waiting: Collection[Channel] = ()
        self._end = Alarm(clock, give_up)
        self._notice = Alarm(clock, self._tell)

    def follow(self, awaited: Collection[Place], waiting: Collection[Channel]) -> None:
        """Note who is waited for, and who waits. With either empty, the wait is over."""
        now, before = self._clock.now(), self._since
        self._since = {place: before.get(place, now) for place in awaited if waiting}
        self._waiting = waiting
        self._end.set(max(self._since.values()) + self._longest if self._since else None)
        if not (before and self._since):
            self._notice.set(now + _QUIET_SECONDS if self._since else None)

    def stop(self) -> None:
        self.follow((), ())

    def _tell(self) -> None:
        for channel in self._waiting:
            text = channel.output.translator().text(
                "I have lost touch with {places}, so play is paused. I wait up to {wait} s.",
                places=", ".join(map(str, sorted(self._since))),
                wait=seconds(self._longest),
            )
            channel.output.say(text, Urgency.ASIDE)
