"""Adds events to a match, whether it is in play or only in the log."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from quizlog.channels.channel import Channel
from quizlog.games.engine.events import Event, Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import Match, Step
from quizlog.games.engine.shared_messages import has_result, is_told
from quizlog.games.registry import GAMES
from quizlog.history import channel_history, linked, match_loading
from quizlog.history.decisions import StoredDecision
from quizlog.matches import stored_results
from quizlog.moderation.request import RulingContext, RulingRefused
from quizlog_storage.records import Row


def latest_id(context: RulingContext, place: Place, game: Game[Any, Any]) -> str | None:
    """The id of the game's running match in the channel, else of its last."""
    channel = context.channels.get(place)
    latest = channel and context.matches.latest(channel, game)
    return latest.id if latest else channel_history.last_match(context.reader, place, game.name)


class MatchHandle:
    """A match that can be added to. To add, open it within `EventStore.exclusively`."""

    def __init__(self, context: RulingContext, place: Place, match_id: str) -> None:
        """`place` is any of the match's channels. `self.place` is the one where it began."""
        self._context = context
        self.place = place = linked.home_of(context.reader, match_id) or place
        self._channel = channel = context.channels.get(place)
        in_memory = context.matches.in_memory(channel) if channel else []
        self._runner = next((each for each in in_memory if each.state.id == match_id), None)
        self.state: Match[Any, Any]
        if self._runner:
            self.state, self.names = self._runner.state, self._runner.names
        else:
            loaded = match_loading.load(context.reader, match_id)
            if loaded.unreadable or loaded.state is None:
                raise RulingRefused("Match {id} cannot be read from the log.", id=match_id)
            self.state, self.names = loaded.state, loaded.names(context.reader)
        self.game = GAMES[self.state.game]
        self.latest_id = latest_id(context, place, self.game)

    @property
    def home(self) -> Channel | None:
        return self._channel

    def record(self, events: Sequence[Event]) -> None:
        if not events:
            return
        if self._runner:
            self._runner.amend(events)
            self.state = self._runner.state
        else:
            self._record_stored(events)
        if self._channel and self.latest_id == self.state.id:
            self._context.matches.set_latest(self._channel, self.state)

    def _record_stored(self, events: Sequence[Event]) -> None:
        store, utc_ms = self._context.store, self._context.clock.utc_ms()
        elapsed = match_loading.elapsed(store.reader, self.state.id, utc_ms)
        steps = self.game.unfold(self.state, events, elapsed)
        self.state = steps[-1].match
        store.append(self.state.id, events, elapsed, partial(self._say, steps))

    def _say(self, steps: list[Step[Any, Any]], rows: Sequence[Row]) -> None:
        told = (each for each in steps[-1].match.places if is_told(steps, each))
        for channel in filter(None, map(self._context.channels.get, told)):
            # As the bot stops, a match that is still running has no runner any more.
            if has_result(steps):
                stored_results.say(StoredDecision(rows, steps), self.names, channel)
            else:
                for message in self.game.speak(steps, channel.output.translator(self.names.name)):
                    channel.output.say(message.text)
