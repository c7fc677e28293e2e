"""Each channel's own countdown of a match's open window.

It starts when the channel's server has taken the prompt, and ends when that server has answered a
PING sent after the window's full length. So every channel has the same time, however late it began.
"""

from collections.abc import Callable, Collection

from quizlog.channels.channel import Channel
from quizlog.clock import Alarm, Clock
from quizlog.games.engine.match import Window

# What is done for a channel, in the window with a serial.
Task = Callable[[Channel, int], None]


class ChannelClocks:
    """For one match. With a lone channel the match's own deadlines serve, and no timer runs."""

    def __init__(self, clock: Clock, probe: Task, remind: Task) -> None:
        self._clock = clock
        self._probe = probe
        self._remind = remind
        self._alarm = Alarm(clock, self._ring)
        self._serial = 0
        self._seconds = 0.0
        self._is_shared = False
        self._reminder: float | None = None
        # Those that are given the prompt, each with when its time is up, once that is known.
        self._until: dict[Channel, float | None] = {}
        self._due: dict[tuple[Task, Channel], float] = {}
        # A channel stays in here while others are called to answer again.
        self._over: set[Channel] = set()

    @property
    def asked(self) -> Collection[Channel]:
        return self._until.keys()

    @property
    def reminds(self) -> bool:
        """Whether each channel is reminded at its own half time, and not at the match's."""
        return self._is_shared and self._reminder is not None

    def begin(self, window: Window, asked: Collection[Channel]) -> None:
        self.stop()
        opened = window.opened
        self._serial, self._seconds = window.serial, (window.extension or opened).seconds
        self._reminder = opened.cues[0] if opened.private and not window.extension else None
        self._until, self._is_shared = dict.fromkeys(asked), len(asked) > 1
        self._over = self._over.difference(asked) if window.extension else set()

    def start(self, channel: Channel) -> None:
        if channel in self._until:
            now = self._clock.now()
            self._until[channel] = self._due[self._probe, channel] = now + self._seconds
            if self._is_shared and self._reminder is not None:
                self._due[self._remind, channel] = now + self._reminder
            self._arm()

    def end(self, channel: Channel) -> None:
        self._over.add(channel)

    def remove(self, channel: Channel) -> None:
        self._until.pop(channel, None)

    def stop(self) -> None:
        self._due.clear()
        self._alarm.set(None)

    def have_started(self, window: Window) -> bool:
        return window.serial == self._serial and None not in self._until.values()

    def have_ended(self, window: Window) -> bool:
        return window.serial == self._serial and self._over.issuperset(self._until)

    def is_over(self, channel: Channel) -> bool:
        return channel in self._over

    def seconds_left(self, channel: Channel) -> float | None:
        until = self._until.get(channel)
        return None if until is None else until - self._clock.now()

    def probe_the_rest(self) -> None:
        """Send the PINGs that are still to go, now that the time is up in the last channel too."""
        rest = [channel for task, channel in self._due if task == self._probe]
        self.stop()
        for channel in rest:
            self._probe(channel, self._serial)

    def _arm(self) -> None:
        if self._is_shared:
            self._alarm.set(min(self._due.values(), default=None))

    def _ring(self) -> None:
        task, channel = first = min(self._due, key=self._due.__getitem__)
        del self._due[first]
        self._arm()
        task(channel, self._serial)
