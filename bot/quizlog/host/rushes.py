"""Tells a match whether the server may have dropped answers while its window was open."""

from collections.abc import Mapping
from typing import Any

from quizlog.games import inputs
from quizlog.games.events import PlayerId, Sighting
from quizlog.games.match import Match, Window
from quizlog.host.venue import Venue


class RushWatch:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._asked_at = float("inf")
        self._spared: frozenset[PlayerId] = frozenset()

    def asked(self, state: Match[Any, Any], seen: Mapping[PlayerId, Sighting]) -> None:
        """The window's prompt has gone to the socket."""
        self._asked_at = self._venue.stage.clock.now()
        self._spared = self._spared_now(state.current_window, seen)

    def due(self, state: Match[Any, Any], seen: Mapping[PlayerId, Sighting]) -> inputs.Due:
        window, session = state.window, self._venue.client.session
        if window is None or not window.opened.prompt or session is None:
            return inputs.Due()
        place = self._place(window)
        if (limit := session.intake.limit(place)) is None:
            return inputs.Due()
        rushed = session.intake.dropped_since(place, self._asked_at)
        # Someone who was voiced in the meantime may have answered before that.
        spared = self._spared & self._spared_now(window, seen) if rushed else frozenset()
        return inputs.Due(rushed, spared, limit.at_once)

    def calm_at(self, window: Window) -> float:
        """When the answers to a new call will get through."""
        session = self._venue.client.session
        return session.intake.calm_at(self._place(window)) if session else float("-inf")

    def _place(self, window: Window) -> str | None:
        return None if window.opened.private else self._venue.channel.name

    def _spared_now(self, window: Window, seen: Mapping[PlayerId, Sighting]) -> frozenset[PlayerId]:
        session, place = self._venue.client.session, self._place(window)
        return frozenset(
            player
            for player in window.opened.players
            if session and player in seen and session.intake.is_spared(seen[player].nick, place)
        )
