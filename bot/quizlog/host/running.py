"""One match in play: decide at once, commit, then speak."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from quizlog.clock import Alarm
from quizlog.games import inputs
from quizlog.games.attempts import is_miss
from quizlog.games.events import Event, PlayerId, PlayerSeen
from quizlog.games.inputs import Actor, Input, Rank, Typed
from quizlog.games.match import Match, Step
from quizlog.games.registry import GAMES
from quizlog.games.turn import Context
from quizlog.games.voice import Message, Refusal
from quizlog.history.codec import to_entry
from quizlog.host.archive import ChannelArchive
from quizlog.host.identity import Identities, Recognised
from quizlog.host.rushes import RushWatch
from quizlog.host.supply import GameSupply
from quizlog.host.venue import Venue
from quizlog.irc.happenings import Heard, Person
from quizlog.irc.speech import Speech, Urgency
from quizlog_storage.chain import seal
from quizlog_storage.records import Row

Decision = Sequence[Step[Any, Any]] | Refusal


class Watch(NamedTuple):
    """Ties a line, or the probe that ends a countdown, to the window that it was sent for."""

    match: "RunningMatch"
    window: int
    kind: Literal["prompt", "cue", "probe"]

    @property
    def is_current(self) -> bool:
        state = self.match.state
        is_open = state.window is not None and state.window.serial == self.window
        return is_open and not state.interruption and not self.match.dropped


class RunningMatch:
    def __init__(
        self,
        venue: Venue,
        state: Match[Any, Any],
        identities: Identities,
        clock: float,
        on_end: Callable[["RunningMatch"], None],
        on_error: Callable[["RunningMatch"], None],
    ) -> None:
        """`clock` is the time on the match's own clock right now."""
        self.state = state
        self.game = GAMES[state.game]
        self.identities = identities
        self.dropped = False
        # Events that are stored only if the first input is accepted.
        self.opening: list[Event] = []
        self._venue = venue
        self._stage = venue.stage
        self._supply = GameSupply(venue.decks, self.game)
        self._archive = ChannelArchive(venue, self.game.name)
        self._origin = self._stage.clock.now() - clock
        self._alarm = Alarm(self._stage.clock, self._ring)
        self._probed: int | None = None
        self._rushes = RushWatch(venue)
        self._on_end = on_end
        self._on_error = on_error

    def now(self) -> float:
        # In whole milliseconds, as stored, so that a recovered state equals the live one.
        return round((self._stage.clock.now() - self._origin) * 1000) / 1000

    def recognise(self, person: Person) -> Recognised:
        return self.identities.recognise(person, self._venue.view.roster, self.players)

    def players(self) -> set[PlayerId]:
        host = self.state.live_round and self.state.live_round.host
        return {*self.state.seats.taken, *self.game.holders(self.state), *([host] if host else [])}

    def note_miss(self, heard: Heard) -> bool:
        """Store a line if it is a known player's wrong guess, by far the commonest input.

        That is all that `act` would do with it, in several times as long.
        """
        actor = self.identities.familiar(heard.person)
        if actor is None or self.dropped:
            return False
        state, stage, now = self.state, self._stage, self.now()
        try:
            typed = Typed(actor, heard.text, False, False, heard.server_time, heard.message_id)
            if (miss := self.game.miss(state, typed, now)) is None:
                return False
            entry = to_entry(state.id, miss, stage.clock.utc_ms(), now)
            self.state = self.game.evolve(state, miss, now)
        except Exception:
            self._on_error(self)
        else:
            stage.writer.submit((entry,))
        return True

    def act(self, person: Person, make: Callable[[Actor], Input], ranked: bool = True) -> Decision:
        """Take a person's input. They enter the log only if it has an effect."""
        venue, identities = self._venue, self.identities
        roster = venue.view.roster
        player, seen = identities.recognise(person, roster, self.players)
        doubles = identities.doubles(person, player, roster, venue.channel.name)
        rank = venue.rank(person) if ranked else Rank.ANYONE
        decision = self.feed(make(Actor(player, rank, doubles)), seen)
        if player in identities.cast.sightings:
            identities.bind(person, player)
            identities.keep_if_alone(person, player)
        return decision

    def feed(self, given: Input, seen: PlayerSeen | None = None) -> Decision:
        if self.dropped:
            return ()
        try:
            now = self.now()
            steps = self._introductions(seen, now) if seen or self.opening else []
            context = Context(now, self._stage.random, self._supply, self._archive)
            decided = self.game.decide(steps[-1].match if steps else self.state, given, context)
            if decided and not isinstance(decided, Refusal):
                self._record(steps + decided, now, spoken=not is_miss(decided[0].event))
            self._arm()
        except Exception:
            self._on_error(self)
            return ()
        return decided

    def written(self, cue: bool) -> None:
        if not cue:
            self._rushes.asked(self.state, self.identities.cast.sightings)
        self.feed(inputs.Written(cue))

    def due(self) -> None:
        self.feed(self._rushes.due(self.state, self.identities.cast.sightings))

    def amend(self, events: Sequence[Event]) -> None:
        """Store what a moderator has decided."""
        now = self.now()
        self._record(self.game.unfold(self.state, events, now), now)
        self._arm()

    def follow(self, before: Person, after: Person) -> None:
        """Keep up with a change of nick, account or address, if the person is part of the match."""
        is_unplaced = not (before.address or before.account)
        if is_unplaced and self.players() <= self.identities.cast.sightings.keys():
            # A nick alone could only be that of a holder who has yet to be seen, and there is none.
            return
        player = self.recognise(before).player
        if player in self.identities.cast.sightings or player in self.players():
            self.identities.bind(before, player)
            player, seen = self.recognise(after)
            self.identities.bind(after, player)
            if seen:
                now = self.now()
                self._record(self._introductions(seen, now), now)

    def drop(self) -> None:
        """Stop acting and speaking; the log alone says what becomes of the match."""
        self.dropped = True
        self._alarm.set(None)
        self._withdraw_stale_prompts()

    def _introductions(self, seen: PlayerSeen | None, now: float) -> list[Step[Any, Any]]:
        alias = seen and self._venue.directory.alias(seen.player)
        return self.game.unfold(self.state, [*self.opening, *filter(None, (seen, alias))], now)

    def _record(self, steps: Sequence[Step[Any, Any]], now: float, spoken: bool = True) -> None:
        state, at = steps[-1].match, self._stage.clock.utc_ms()
        entries = [to_entry(state.id, step.event, at, now) for step in steps]
        has_ended = state.ending and not self.state.ending
        self.state, self.opening = state, []
        self._stage.writer.submit(entries, partial(self._speak, steps) if spoken else None)
        for event, _ in steps:
            if isinstance(event, PlayerSeen):
                self.identities.note(event)
                if event.personal and event.personal.identity:
                    self._venue.directory.note(event.personal.identity, event.player)
        if has_ended:
            self._on_end(self)

    def _arm(self) -> None:
        deadline, window = self.game.deadline(self.state), self.state.window
        probing = window and window.serial == self._probed and not self.state.interruption
        self._alarm.set(None if deadline is None or probing else self._origin + deadline)

    def _ring(self) -> None:
        state, window = self.state, self.state.window
        is_up = self.game.deadline(state) == state.window_ends_at and not state.has_heard_the_called
        if window and is_up and window.opened.prompt and not state.interruption:
            # Silence is about to cost somebody, so first make sure that it is really theirs.
            self._probed = window.serial
            self._venue.client.probe(Watch(self, window.serial, "probe"))
        else:
            self.due()

    def _speak(self, steps: Sequence[Step[Any, Any]], rows: Sequence[Row]) -> None:
        try:
            state = steps[-1].match
            closing = seal(rows[-1]) if state.ending else ""
            voice = self._venue.speaker.voice(self.identities.cast.name, state.house, closing)
            messages = self.game.announce(steps, voice)
            if messages or state.interruption:
                self._withdraw_stale_prompts()
            for message in messages:
                self._deliver(message, state)
        except Exception:
            self._on_error(self)

    def _deliver(self, message: Message, state: Match[Any, Any]) -> None:
        venue = self._venue
        if message.to:
            self._whisper(message.to, message)
        elif not (message.prompt or message.cue):
            venue.speaker.say(message.text)
        elif state.window:
            watch = Watch(self, state.window.serial, "cue" if message.cue else "prompt")
            if watch.is_current:
                calm_at = self._rushes.calm_at(state.window) if state.window.extension else None
                venue.speaker.say(message.text, watch, message.prompt, calm_at)

    def _whisper(self, player: PlayerId, message: Message) -> None:
        last = self.identities.cast.sightings.get(player)
        if last and message.receipt:
            self._venue.speaker.reply(message.text, last.nick, Urgency.RECEIPT, otherwise="nothing")
        elif last and self._venue.replies.allow(last.address, last.account):
            speaker, to = self._venue.speaker, None if message.openly else last.nick
            speaker.reply(message.text, to, otherwise="nothing" if message.secret else "openly")

    def _withdraw_stale_prompts(self) -> None:
        self._venue.speaker.withdraw(_is_stale)


def _is_stale(speech: Speech) -> bool:
    return isinstance(speech.watch, Watch) and not speech.watch.is_current
