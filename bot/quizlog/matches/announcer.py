"""Says a match's decisions in its channels, and runs the countdowns that those lines start."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

from quizlog.channels.allowances import share_key
from quizlog.channels.channel import Channel
from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import CueReached, MatchEnded, MatchStarted
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import Match, Step
from quizlog.games.engine.shared_messages import has_result, is_told
from quizlog.games.engine.translator import Message, Translator
from quizlog.history.display_names import DisplayNames
from quizlog.irc.outgoing import Urgency
from quizlog.matches.audience import Audience, Sent, Shares
from quizlog.matches.channel_clocks import ChannelClocks
from quizlog_storage.chain import seal
from quizlog_storage.records import Row


class Runner(Protocol):
    """What is needed here of `MatchRunner`."""

    state: Match[Any, Any]
    game: Game[Any, Any]
    names: DisplayNames
    audience: Audience
    dropped: bool

    @property
    def lone_player(self) -> str: ...
    def written(self, watch: "Watch") -> None: ...
    def confirmed(self, watch: "Watch") -> None: ...
    def follow_clocks(self) -> None: ...


class Watch(NamedTuple):
    """Ties a line, or the PING that ends a countdown, to the window that it was sent for."""

    runner: Runner
    window: int
    channel: Channel
    sent: Sent
    # Which of the window's clues it is. It stands for any that it has replaced in the outbox.
    cue: int = 0

    @property
    def is_current(self) -> bool:
        state = self.runner.state
        is_open = state.window is not None and state.window.serial == self.window
        is_wanted = not self.runner.dropped and self.channel in self.runner.audience.channels
        return is_open and is_wanted and not state.is_halted


class Speech(NamedTuple):
    """A decision that is to be said, and its messages for each channel once they are worded."""

    steps: Sequence[Step[Any, Any]]
    worded: dict[Channel, list[Message]]


class Announcer:
    """For one match. `on_error` is called while an exception is being handled."""

    def __init__(
        self, runner: Runner, store: EventStore, clock: Clock, on_error: Callable[[], None]
    ) -> None:
        self.clocks = ChannelClocks(clock, self._probe, self._remind)
        self._runner = runner
        self._store = store
        self._on_error = on_error

    def take_back(self, channel: Channel) -> None:
        """Withdraw the match's lines that still wait in a channel, and are no longer wanted."""
        channel.output.withdraw(_is_stale)

    def repeat(self, channel: Channel) -> str | None:
        """The open window's prompt. One that still waits for its turn must not be had early."""
        state, window = self._runner.state, self._runner.state.window
        has_arrived = self._runner.audience.delay(channel) is not None
        is_here = has_arrived and not self.clocks.is_over(channel)
        if not (window and window.opened.prompt and window.written and is_here):
            return None
        left = self.clocks.seconds_left(channel)
        return self._runner.game.repeat(state, left, self._translator(channel, state))

    def word_ahead(self, speech: Speech, rows: Sequence[Row]) -> None:
        """Choose the words while the commit is under way, so that they can leave at its end."""
        # An error comes again in `speak`, which is the place to end the match for it.
        with suppress(Exception):
            for channel in self._told(speech.steps):
                self._messages(speech, rows, channel)

    def speak(self, speech: Speech, rows: Sequence[Row]) -> None:
        steps, state = speech.steps, speech.steps[-1].match

        def watcher(channel: Channel, sent: Sent) -> Watch | None:
            watch = Watch(self._runner, state.current_window.serial, channel, sent)
            if not watch.is_current:
                return None
            if sent != "cue":
                return watch
            channel.output.withdraw(_is_cue)
            return watch._replace(cue=self._runner.audience.next_cue(channel, state.current_window))

        try:
            shares = Shares(self._asker(steps), self._runner.lone_player)
            after = self._store.released_seq if has_result(steps) else None
            for channel, messages in self._word(speech, rows).items():
                if messages or state.is_halted:
                    channel.output.withdraw(_is_stale)
                for message in messages:
                    self._runner.audience.deliver(channel, message, state, watcher, shares, after)
        except Exception:
            self._on_error()

    def _word(self, speech: Speech, rows: Sequence[Row]) -> dict[Channel, list[Message]]:
        """For each channel that is told. Those that get a prompt have a countdown to run."""
        (last, state), audience = speech.steps[-1], self._runner.audience
        if self.clocks.reminds and isinstance(last, CueReached):
            return {}
        worded = {each: self._messages(speech, rows, each) for each in self._told(speech.steps)}
        asked = [channel for channel, own in worded.items() if any(each.prompt for each in own)]
        if asked and state.window:
            self.clocks.begin(state.window, [each for each in asked if each in audience.channels])
            if len(self.clocks.asked) < len(asked):
                self._runner.follow_clocks()
        return worded

    def _told(self, steps: Sequence[Step[Any, Any]]) -> list[Channel]:
        channels = *self._runner.audience.channels, *self._runner.audience.withdrawn
        return [channel for channel in channels if is_told(steps, channel.place)]

    def _messages(self, speech: Speech, rows: Sequence[Row], channel: Channel) -> list[Message]:
        if channel not in speech.worded:
            state = speech.steps[-1].match
            tr = self._translator(channel, state, seal(rows[-1]) if state.ending else "")
            speech.worded[channel] = self._runner.game.announce(speech.steps, tr)
        return speech.worded[channel]

    def _asker(self, steps: Sequence[Step[Any, Any]]) -> str:
        for event, _ in steps:
            if isinstance(event, MatchStarted | MatchEnded):
                player = event.starter if isinstance(event, MatchStarted) else event.by
                if sighting := player and self._runner.names.sightings.get(player):
                    return share_key(sighting)
        return ""

    def _probe(self, channel: Channel, serial: int) -> None:
        if (watch := Watch(self._runner, serial, channel, "probe")).is_current:
            channel.client.probe(watch)

    def _remind(self, channel: Channel, serial: int) -> None:
        """At a channel's own half time. The log has only the match's, which is the last one."""
        watch, state = Watch(self._runner, serial, channel, "aside"), self._runner.state
        if watch.is_current:
            step = Step(CueReached(self._runner.audience.due(state, [channel]).rushed), state)
            for message in self._runner.game.announce([step], self._translator(channel, state)):
                self._store.after_commit(partial(_say_if_current, watch, message.text))

    def _translator(
        self, channel: Channel, state: Match[Any, Any], closing: str = ""
    ) -> Translator:
        # At home a match keeps its language through a reload.
        settings = state.channel_settings if channel is self._runner.audience.home else None
        return channel.output.translator(self._runner.names.name, settings, closing)


def _say_if_current(watch: Watch, text: str) -> None:
    if watch.is_current:
        watch.channel.output.say(text, Urgency.ASIDE, watch=watch)


def _is_stale(watch: object) -> bool:
    return isinstance(watch, Watch) and not watch.is_current


def _is_cue(watch: object) -> bool:
    return isinstance(watch, Watch) and watch.sent == "cue"
