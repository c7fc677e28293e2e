"""One channel's matches: one at a time, from its start or its recovery to its end."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from quizlog.games import inputs
from quizlog.games.contract import Game, Lull
from quizlog.games.events import Cause, MatchEnded, MatchStarted, PlayerId, PlayerSeen
from quizlog.games.inputs import Actor, Command
from quizlog.games.match import Match
from quizlog.games.voice import Refusal
from quizlog.history.cast import Cast
from quizlog.history.codec import to_entry
from quizlog.host import loading
from quizlog.host.identity import Identities
from quizlog.host.running import Decision, RunningMatch
from quizlog.host.stage import Stage
from quizlog.host.venue import Venue
from quizlog.irc.happenings import Person

log = logging.getLogger(__name__)


def abandon(stage: Stage, match_id: str, reason: str) -> None:
    """End a match that cannot be played, without running any of its game's code."""
    elapsed = stage.reader.value("SELECT max(elapsed) FROM events WHERE match = ?", [match_id])
    ended = MatchEnded("abandoned", reason)
    stage.writer.submit([to_entry(match_id, ended, stage.clock.utc_ms(), (elapsed or 0) / 1000)])


class Room:
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.current: RunningMatch | None = None
        # The match that ended last still takes late answers.
        self.ended: RunningMatch | None = None
        self.suspended: str | None = None
        self._ended_at = float("-inf")
        self._endings_unstored = 0
        self._last: dict[str, Match[Any, Any] | None] = {}

    def latest(self, game: Game[Any, Any]) -> Match[Any, Any] | None:
        """The game's running match here, else its last one."""
        if self.current and self.current.game is game:
            return self.current.state
        if game.name not in self._last:
            venue = self.venue
            match_id = loading.last_match_id(
                venue.stage, venue.network, venue.channel.name, game.name
            )
            self._last[game.name] = self._load(match_id).state if match_id else None
        return self._last[game.name]

    def remember(self, latest: Match[Any, Any]) -> None:
        """A ruling has changed a game's latest match."""
        self._last[latest.game] = latest

    def matches(self) -> list[RunningMatch]:
        """Those that are in memory."""
        return [match for match in (self.current, self.ended) if match and not match.dropped]

    def begin(
        self, game: Game[Any, Any], person: Person, make: Callable[[Actor], Command]
    ) -> Decision:
        previous = self.latest(game)
        identities = Identities(Cast(self.venue.stage.reader), self.venue.directory)
        starter = identities.recognise(person, self.venue.view.roster, set)
        match = self._open(game, starter.player, identities)
        command = make(Actor(starter.player, self.venue.rank(person)))
        decision = match.feed(inputs.Begin(command, previous), starter.seen)
        if isinstance(decision, Refusal):
            self.current = None
        else:
            identities.bind(person, starter.player)
            self.clear_suspended()
        return decision

    def lull(self, game: Game[Any, Any]) -> Lull:
        ended, seconds = self.ended, self.venue.stage.clock.now() - self._ended_at
        if ended is None:
            return Lull(None, seconds, after_own_match=False)
        return Lull(ended.state.ending, seconds, after_own_match=ended.game is game)

    def begin_unasked(self, game: Game[Any, Any]) -> None:
        previous = self.latest(game)
        identities = Identities(Cast(self.venue.stage.reader), self.venue.directory)
        match = self._open(game, None, identities)
        if isinstance(match.feed(inputs.Begin(None, previous, unasked=True)), Refusal):
            self.current = None

    def recover(self, match_id: str, cause: Cause, away_seconds: float) -> None:
        loaded = self._load(match_id)
        if loaded.unreadable or loaded.state is None or self.current:
            self.clear_suspended()
            self._suspend(match_id)
            return
        clock = loading.clock_of(self.venue.stage, match_id)
        self.current = RunningMatch(
            self.venue, loaded.state, loaded.identities, clock, self._ended, self._broke
        )
        log.info("%s: match %s is back from the log", self._place, match_id)
        self.current.feed(inputs.Interrupt(cause, away_seconds))

    def forget(self) -> None:
        """Drop all that is in memory, since the log may not have it."""
        for match in self.matches():
            match.drop()
        self.current = self.ended = self.suspended = None
        self._endings_unstored = 0
        self._last.clear()
        self.venue.reset_decks()

    def is_winding_up(self) -> bool:
        """A match has ended, but the log does not have that yet."""
        return self._endings_unstored > 0

    def clear_suspended(self) -> None:
        if self.suspended:
            abandon(self.venue.stage, self.suspended, "suspended after an error")
            self.suspended = None

    @property
    def _place(self) -> str:
        return f"{self.venue.network} {self.venue.channel.name}"

    def _load(self, match_id: str) -> loading.Loaded:
        loaded = loading.load(self.venue.stage, self.venue.directory, match_id)
        for unreadable in loaded.unreadable[:1]:
            log.error("%s: match %s: %s", self._place, match_id, unreadable)
        return loaded

    def _open(
        self, game: Game[Any, Any], starter: PlayerId | None, identities: Identities
    ) -> RunningMatch:
        channel = self.venue.channel
        section = channel.games[game.name]
        # The paths of banks are the machine's business, and a replay has no use for them.
        settings = msgspec.structs.asdict(section)
        settings = {key: value for key, value in settings.items() if key not in section.BANKS}
        house = msgspec.structs.asdict(channel.house)
        started = MatchStarted(
            game.name, self.venue.network, channel.name, starter, house, settings, game.scoring.name
        )
        state = game.start(self.venue.stage.new_match_id(), started)
        self.current = RunningMatch(self.venue, state, identities, 0, self._ended, self._broke)
        self.current.opening.append(started)
        return self.current

    def _ended(self, match: RunningMatch) -> None:
        ending = match.state.ending
        assert ending is not None
        self.current, self.ended = None, match
        self._ended_at = self.venue.stage.clock.now()
        self._last[match.game.name] = match.state
        self._endings_unstored += 1
        self.venue.stage.writer.after(partial(self._ending_stored, match.state.id, ending.status))
        if ending.continues:
            identities = Identities(Cast(self.venue.stage.reader), self.venue.directory)
            successor = self._open(match.game, None, identities)
            sightings = match.identities.cast.sightings
            for player in sorted(match.players() & sightings.keys()):
                successor.opening.append(PlayerSeen(player, sightings[player]))
            successor.feed(inputs.Begin(None, match.state))

    def _ending_stored(self, match_id: str, status: str) -> None:
        self._endings_unstored -= 1
        log.info("%s: match %s %s", self._place, match_id, status)

    def _broke(self, match: RunningMatch) -> None:
        """Called while the exception is being handled."""
        log.exception("%s: match %s failed", self._place, match.state.id)
        match.drop()
        if match is not self.current:
            return
        self.current = None
        if not match.opening:
            self._last[match.game.name] = match.state
            self._suspend(match.state.id)

    def _suspend(self, match_id: str) -> None:
        self.suspended = match_id
        log.error("%s: match %s is suspended", self._place, match_id)
        speaker = self.venue.speaker
        text = speaker.voice(str).text(
            "Match {id} is suspended after an error. A new game can be started.", id=match_id
        )
        self.venue.stage.writer.after(partial(speaker.say, text))
