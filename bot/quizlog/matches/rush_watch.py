"""Tells a match whether a server may have dropped answers while its window was open."""

from collections.abc import Mapping

from quizlog.channels.channel import Channel
from quizlog.games.engine import inputs
from quizlog.games.engine.events import PlayerId, Sighting
from quizlog.games.engine.match import Window
from quizlog.irc.incoming_limits import IncomingLimits


class RushWatch:
    """For one match in one channel."""

    def __init__(self, channel: Channel, seen: Mapping[PlayerId, Sighting]) -> None:
        self._channel = channel
        self._seen = seen
        self._asked_at = float("inf")
        self._spared: frozenset[PlayerId] = frozenset()

    def asked(self, window: Window) -> None:
        """The window's prompt has gone to the socket."""
        self._asked_at = self._channel.client.clock.now()
        self._spared = self._spared_now(window)

    def due(self, window: Window | None) -> inputs.Due:
        limits = self._limits
        if window is None or not window.opened.prompt or limits is None:
            return inputs.Due()
        if (limit := limits.limit(self._target(window))) is None:
            return inputs.Due()
        rushed = limits.dropped_since(self._target(window), self._asked_at)
        # Someone who was voiced in the meantime may have answered before that.
        spared = self._spared & self._spared_now(window) if rushed else frozenset()
        return inputs.Due(rushed, spared, limit.at_once)

    def calm_at(self, window: Window) -> float | None:
        """When the answers to a new call will get through."""
        return self._limits.calm_at(self._target(window)) if self._limits else None

    @property
    def _limits(self) -> IncomingLimits | None:
        session = self._channel.client.session
        return session.incoming if session else None

    def _target(self, window: Window) -> str | None:
        return None if window.opened.private else self._channel.name

    def _spared_now(self, window: Window) -> frozenset[PlayerId]:
        limits, seen, target = self._limits, self._seen, self._target(window)
        return frozenset(
            player
            for player in window.opened.players
            if limits and player in seen and limits.is_spared(seen[player].nick, target)
        )
