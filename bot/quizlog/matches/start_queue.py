"""Starts matches while their connection can carry them, and keeps the rest waiting in order."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from quizlog.channels.allowances import share_key
from quizlog.channels.channel import Channel
from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.game import Game
from quizlog.games.engine.inputs import Actor, Command, GiveWay
from quizlog.games.engine.translator import Refusal
from quizlog.games.registry import GAMES
from quizlog.irc.events import Person
from quizlog.irc.outgoing import Urgency
from quizlog.irc.scheduler import REPLY_SHARE
from quizlog.matches.registry import MatchRegistry
from quizlog_config.settings import Flood

if TYPE_CHECKING:
    # It loads the TLS libraries, which a command on a stopped log does not need.
    from quizlog.irc.client import NetworkClient

log = logging.getLogger(__name__)

_MOST_LINES_A_QUESTION = max(game.lines_a_question for game in GAMES.values())
_LONGEST_WAIT_SECONDS = 1800.0


# The match's id, why it cannot be played, or None if it was called off.
Outcome = str | Refusal | None


class Start(NamedTuple):
    """A match that someone has asked for or set off, or that a schedule or the shell orders."""

    channel: Channel
    game: Game[Any, Any]
    # None if it was ordered.
    person: Person | None
    # Makes their command. None for autostart.
    make: Callable[[Actor], Command] | None
    since: float
    settle: Callable[[Outcome], None] = lambda outcome: None

    @property
    def asker(self) -> str:
        return share_key(self.person) if self.person else ""


def lines_for_games(pace: Flood) -> float:
    """A minute's lines that games can count on, however many commands come."""
    return 60 * pace.per_second * (1 - REPLY_SHARE)


class StartQueue:
    """A connection carries its matches if each can have a question every minute."""

    def __init__(
        self,
        matches: MatchRegistry,
        store: EventStore,
        clock: Clock,
        linked_with: Callable[[Channel], Sequence[Channel]] = lambda channel: (),
    ) -> None:
        self._linked_with = linked_with
        self._matches = matches
        self._store = store
        self._clock = clock
        self._waiting: dict[Channel, Start] = {}

    def waiting(self, client: NetworkClient) -> list[Start]:
        """In order: what people have asked for goes before autostart."""
        starts = (each for each in self._waiting.values() if each.channel.client is client)
        return sorted(starts, key=lambda each: each.make is None)

    def ready(self, client: NetworkClient) -> list[Start]:
        """Those that wait for nothing but room."""
        heard = (each for each in self.waiting(client) if each.channel.output.audible)
        return [each for each in heard if each.person or each.channel not in self._matches.running]

    def waiting_in(self, channel: Channel) -> Start | None:
        return self._waiting.get(channel)

    def place(self, channel: Channel) -> int:
        return 1 + self.waiting(channel.client).index(self._waiting[channel])

    def booked(self, channel: Channel) -> float:
        """The lines a minute that a channel's match needs."""
        runner = self._matches.running.get(channel)
        if runner and (channel.output.is_lively or runner.state.interruption):
            return runner.game.lines_a_question
        return 0

    def ask(
        self,
        channel: Channel,
        game: Game[Any, Any],
        person: Person,
        make: Callable[[Actor], Command],
    ) -> Refusal | None:
        """Start a match in an idle channel, or else queue it."""
        if refusal := self.already_waiting(channel):
            return refusal
        start = Start(channel, game, person, make, self._clock.now())
        if self._fits(start, (each for each in self.ready(channel.client) if each.make)):
            return self._begin(start)
        if refusal := self._matches.objection(game, channel, person, make):
            return refusal
        self._queue(start)
        return None

    def already_waiting(self, channel: Channel) -> Refusal | None:
        if (earlier := self._waiting.get(channel)) and earlier.make:
            return Refusal(
                "{channel} is number {place} in the queue already, for {game}.",
                place=self.place(channel),
                game=earlier.game.title,
            )
        return None

    def order(
        self,
        channel: Channel,
        game: Game[Any, Any],
        make: Callable[[Actor], Command],
        settle: Callable[[Outcome], None],
    ) -> Start | None:
        """Start a match for nobody. Returns the start if it has to wait, for room or a match."""
        runner = self._matches.running.get(channel)
        is_guest = (
            runner is not None and runner.game is game and runner.audience.home is not channel
        )
        if runner and is_guest and not runner.state.seats.closed:
            # Linked channels have each scheduled the one night that they share.
            settle(runner.state.id)
            return None
        start = Start(channel, game, None, make, self._clock.now(), settle)
        self.cancel(channel)
        self._waiting[channel] = start
        self.serve(channel.client)
        if self._waiting.get(channel) is not start:
            return None
        tr = channel.output.translator()
        text = tr.text("{game} starts as soon as there is room for it.", game=game.title)
        if channel in self._matches.running:
            text = tr.text("{game} starts when this match is over.", game=game.title)
        if channel.output.audible:
            channel.output.say(text, Urgency.ASIDE)
        return start

    def autostart(self, channel: Channel, person: Person) -> None:
        """Someone has joined or spoken, which may start a game in an idle channel."""
        if channel not in self._waiting and (game := self._matches.starting_itself(channel)):
            start = Start(channel, game, person, None, self._clock.now())
            if self._fits(start, self.ready(channel.client)):
                self._begin(start)
            else:
                self._queue(start)

    def cancel(self, channel: Channel) -> None:
        self._waiting.pop(channel, None)

    def serve(self, client: NetworkClient) -> None:
        """Start those that there is room for by now."""
        ahead: list[Start] = []
        for start in self.waiting(client):
            if self._clock.now() - start.since > _LONGEST_WAIT_SECONDS:
                self.withdraw(start, is_too_late=True)
                start.settle(None)
        can_store = self._store.is_ready
        if can_store:
            self._make_way(client)
        for start in self.ready(client) if can_store else ():
            channel, person = start.channel, start.person and self._still_waiting(start)
            if start.person and person is None:
                self.give_up(start)
            elif not self._fits(start, ahead):
                ahead.append(start)
            elif (refusal := self._begin(start._replace(person=person))) and person:
                text = channel.output.translator().refusal(refusal)
                channel.output.reply(text, person, privately=True, urgency=Urgency.ACKNOWLEDGEMENT)

    def _make_way(self, client: NetworkClient) -> None:
        """An endless match ends for an ordered start only if there is room for that then."""
        for start in self.waiting(client):
            runner = self._matches.running.get(start.channel)
            if runner and start.person is None and start.channel.output.audible:
                ahead = (each for each in self.ready(client) if each.make)
                if self._fits(start, ahead):
                    runner.feed(GiveWay())

    def give_up(self, start: Start) -> None:
        self.withdraw(start)
        start.settle(None)

    def withdraw(self, start: Start, is_too_late: bool = False) -> None:
        """Like `give_up`, for whoever has ordered the start and need not be told."""
        channel = start.channel
        if self._waiting.get(channel) is not start:
            return
        self.cancel(channel)
        log.info("%s %s: %s has left the queue", *channel.place, start.game.title)
        if start.make and channel.output.audible:
            tr = channel.output.translator()
            text = tr.text("The start of {game} is called off.", game=start.game.title)
            if is_too_late and channel in self._matches.running:
                text += " " + tr.text("This match has not ended in time.")
            elif is_too_late:
                text += " " + tr.text("I am too busy in other channels.")
            if start.person:
                channel.output.reply(text, start.person, urgency=Urgency.ACKNOWLEDGEMENT)
            else:
                channel.output.say(text, Urgency.ASIDE)

    def _queue(self, start: Start) -> None:
        channel, how = start.channel, "the start" if start.make else "autostart"
        self.cancel(channel)
        self._waiting[channel] = start
        log.warning(
            "%s %s: the connection is full, so %s of %s is number %d in the queue",
            *(*channel.place, how, start.game.title, self.place(channel)),
        )

    def _begin(self, start: Start) -> Refusal | None:
        self.cancel(start.channel)
        if start.make is None:
            assert start.person is not None
            self._matches.begin_unasked(start.game, start.channel, start.person)
            return None
        linked = self._linked_with(start.channel) if start.game.is_linkable else ()
        guests = [each for each in linked if self._is_free(each, start.game)]
        decision = self._matches.begin(
            start.game, [start.channel, *guests], start.person, start.make
        )
        refusal = decision if isinstance(decision, Refusal) else None
        # A match can end with its first decision, or fail in it.
        steps = () if isinstance(decision, Refusal) else decision
        start.settle(steps[0].match.id if steps else refusal)
        if steps and (busy := [str(each.place) for each in linked if each not in guests]):
            output = start.channel.output
            text = output.translator().text(
                "Busy, so not taking part: {places}.", places=", ".join(busy)
            )
            self._store.after_commit(partial(output.say, text, Urgency.ASIDE))
        return refusal

    def _is_free(self, channel: Channel, game: Game[Any, Any]) -> bool:
        """For a linked channel's match. What people have asked for there goes first."""
        waiting = self._waiting.get(channel)
        is_busy = channel in self._matches.running or (waiting and waiting.make)
        return not is_busy and game.name in channel.settings.games

    def _still_waiting(self, start: Start) -> Person | None:
        """Whoever the start is for, as they are called now, if it is still wanted."""
        channel, was = start.channel, start.person
        if was is None or channel in self._matches.running:
            return None
        if start.make is None and self._matches.starting_itself(channel) is not start.game:
            return None
        # On another connection a person has another presence.
        people = channel.roster.people(channel.name)
        return next((p for p in people if p.presence is was.presence or p[:2] == was[:2]), None)

    def _fits(self, start: Start, ahead: Iterable[Start]) -> bool:
        """All that someone else plays alone counts as one match, since it has one turn."""
        client, own, ahead = start.channel.client, start.asker, list(ahead)
        # Counting is slow with hundreds of matches, and needless if the heaviest game would fit.
        most = _MOST_LINES_A_QUESTION * (len(self._matches.running) + len(ahead) + 1)
        if most <= lines_for_games(client.pace):
            return True
        needs = [
            (runner.lone_player, self.booked(channel))
            for channel, runner in self._matches.running.items()
            if channel.client is client and channel is not start.channel
        ]
        needs += ((each.asker, each.game.lines_a_question) for each in ahead)
        shared, alone = 0.0, dict[str, float]()
        for person, lines in needs:
            if person and person != own:
                alone[person] = max(lines, alone.get(person, 0))
            else:
                shared += lines
        booked = shared + sum(alone.values())
        return not booked or booked + start.game.lines_a_question <= lines_for_games(client.pace)
