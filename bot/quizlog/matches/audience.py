"""The channels that a match is played in, and how far its messages have got in each."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from quizlog.channels.channel import Channel
from quizlog.games.engine import inputs
from quizlog.games.engine.events import Place, PlayerId, Sighting
from quizlog.games.engine.match import Match, Window
from quizlog.games.engine.translator import Message
from quizlog.irc.outgoing import Urgency
from quizlog.matches.rush_watch import RushWatch

Sent = Literal["prompt", "cue", "aside", "probe"]
# Makes the watch for something that is sent to a channel. None if it is no longer wanted.
Watcher = Callable[[Channel, Sent], object | None]


class Shares(NamedTuple):
    """Whose share a decision's lines are taken from. Empty for the channel's own."""

    # They have started or stopped the match.
    asker: str
    lone_player: str


class _Arrival(NamedTuple):
    window: int
    at: float


class Audience:
    """One or more channels. The first is the match's home, which the log names as its channel."""

    def __init__(self, channels: Sequence[Channel], seen: Mapping[PlayerId, Sighting]) -> None:
        self.channels = list(channels)
        # These are told that they have left, and nothing after that.
        self.withdrawn: list[Channel] = []
        self._is_linked = len(channels) > 1
        self.home = channels[0]
        # Where each player of a linked match acted last.
        self.visitors: dict[PlayerId, Channel] = {}
        self._seen = seen
        self._rushes = {channel: RushWatch(channel, seen) for channel in channels}
        self._prompts: dict[Channel, _Arrival] = {}
        # The moment that the log times answers from. A prompt that is sent again must not move it.
        self._asked_at = 0.0
        self._reports: Counter[tuple[Any, ...]] = Counter()

    @property
    def unheard(self) -> frozenset[Place]:
        return frozenset(each.place for each in self.channels if not each.output.audible)

    def at(self, place: Place | None) -> Channel | None:
        """None stands for the home."""
        return next((each for each in self.channels if place in (None, each.place)), None)

    def withdraw(self, channel: Channel) -> None:
        self.channels.remove(channel)
        self.withdrawn.append(channel)

    def prompt_written(self, channel: Channel, window: Window, at: float) -> bool:
        """Note that a channel has been sent the window's prompt. True if no other has yet."""
        self._rushes[channel].asked(window)
        if window.extension:
            # A call to answer again is not the question, from which answers are timed.
            return False
        self._prompts[channel] = _Arrival(window.serial, at)
        others = (each for other, each in self._prompts.items() if other is not channel)
        if is_first := all(each.window != window.serial for each in others):
            self._asked_at = at
        return is_first

    def delay(self, channel: Channel) -> float | None:
        """How much later than the first this channel got the latest prompt. None if not yet."""
        if not self._is_linked:
            return 0.0
        latest = max((each.window for each in self._prompts.values()), default=None)
        times = {other: each.at for other, each in self._prompts.items() if each.window == latest}
        if channel not in times:
            return None if times else 0.0
        return times[channel] - self._asked_at

    def all_report(
        self, channel: Channel, window: Window, sent: Sent, among: Collection[Channel]
    ) -> bool:
        """Note that something has got through in a channel. True if it now has in all."""
        self._count(channel, window, sent)
        counts = {each: self._reports[window.serial, sent, each] for each in (channel, *among)}
        return counts[channel] == min(counts.values())

    def reports(self, channel: Channel, window: Window, sent: Sent) -> int:
        return self._reports[window.serial, sent, channel]

    def next_cue(self, channel: Channel, window: Window) -> int:
        """Count a cue that is queued for a channel, and return its number in the window."""
        return self._count(channel, window, "queued")

    def due(self, match: Match[Any, Any], asked: Collection[Channel]) -> inputs.Due:
        """A rush can have cost answers only in its own channel."""
        each = {channel.place: self._rushes[channel].due(match.window) for channel in asked}
        rushed = {place: due for place, due in each.items() if due.rushed}
        players = match.window.opened.players if match.window and rushed else ()
        spared = frozenset(
            player
            for player in players
            if (due := rushed.get(match.place_of(player))) is None or player in due.spared
        )
        group = min((due.group for due in each.values() if due.group), default=None)
        return inputs.Due(bool(rushed), spared, group)

    def deliver(
        self,
        channel: Channel,
        message: Message,
        match: Match[Any, Any],
        watcher: Watcher,
        by: Shares,
        after: int | None,
    ) -> None:
        """`ChannelOutput.say` explains `after`."""
        output, window = channel.output, match.window
        if message.to:
            if (self.visitors.get(message.to) or self.at(match.place_of(message.to))) is channel:
                self._notify(channel, message.to, message)
        elif message.is_result:
            output.say(message.text, Urgency.RESULT, by.asker, after=after)
        elif not (message.prompt or message.cue or message.expires):
            output.say(message.text, Urgency.ASIDE, by.asker)
        elif not message.prompt:
            if window and (watch := watcher(channel, "cue" if message.cue else "aside")):
                output.say(message.text, Urgency.ASIDE, watch=watch)
        elif window and (watch := watcher(channel, "prompt")):
            if window.extension:
                # A call to answer again belongs to a question that has had its turn.
                calm_at = self._rushes[channel].calm_at(window)
                output.say(message.text, Urgency.ASIDE, "", watch, calm_at, confirm=True)
            else:
                output.say(message.text, Urgency.QUESTION, by.lone_player, watch, confirm=True)

    def _count(self, channel: Channel, window: Window, what: str) -> int:
        """Earlier windows' counts are dropped before this one's first, so that it loses none."""
        if any(serial != window.serial for serial, _, _ in self._reports):
            self._reports.clear()
        self._reports[window.serial, what, channel] += 1
        return self._reports[window.serial, what, channel]

    def _notify(self, channel: Channel, player: PlayerId, message: Message) -> None:
        last, output = self._seen.get(player), channel.output
        if last and message.receipt and message.secret and not _is_there(channel, last):
            return
        if last and message.receipt:
            output.reply(message.text, last, True, Urgency.RECEIPT, otherwise="nothing")
        elif last and message.acknowledges:
            output.reply(message.text, last, True, Urgency.ACKNOWLEDGEMENT)
        elif last and message.secret:
            if channel.allowances.take_reply(last):
                output.reply(message.text, last, privately=True, otherwise="nothing")
        elif last and output.may_reply(last):
            output.reply(message.text, last, privately=not message.openly)


def _is_there(channel: Channel, last: Sighting) -> bool:
    """Someone else may have taken the nick since."""
    person = channel.roster.find(last.nick) if channel.is_joined else None
    return person is not None and person.address == last.address
