"""Tells a match whether a server may have dropped answers while its window was open."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from quizlog.channels.channel import Channel
from quizlog.games.engine import inputs
from quizlog.games.engine.events import PlayerId, Sighting
from quizlog.games.engine.match import SIGNUP, Window
from quizlog.irc.incoming_limits import IncomingLimits
from quizlog.irc.server_profiles import RushLimit

if TYPE_CHECKING:
    # It loads the TLS libraries, which a command on a stopped log does not need.
    from quizlog.irc.client import NetworkClient


class _Inlet(NamedTuple):
    """A way for answers to come in, on which the server may drop them."""

    incoming: IncomingLimits
    # None for the connection's nick.
    channel: str | None
    limit: RushLimit


class RushWatch:
    """For one match in one channel."""

    def __init__(self, channel: Channel, seen: Mapping[PlayerId, Sighting]) -> None:
        self._channel = channel
        self._seen = seen
        self._asked_at = float("inf")
        self._spared: dict[_Inlet, frozenset[PlayerId]] = {}

    def asked(self, window: Window) -> None:
        """The window's prompt has gone to the socket."""
        self._asked_at = self._channel.client.clock.now()
        self._spared = {inlet: self._spared_now(window, inlet) for inlet in self._inlets(window)}

    def due(self, window: Window | None) -> inputs.Due:
        if window is None or not window.opened.prompt:
            return inputs.Due()
        inlets = self._inlets(window)
        # Someone who was voiced in the meantime may have answered before that.
        spared = [
            self._spared.get(inlet, frozenset()) & self._spared_now(window, inlet)
            for inlet in inlets
            if inlet.incoming.dropped_since(inlet.channel, self._asked_at)
        ]
        group = min((inlet.limit.at_once for inlet in inlets), default=None)
        return inputs.Due(bool(spared), frozenset.intersection(*spared or [frozenset()]), group)

    def calm_at(self, window: Window) -> float | None:
        """When the answers to a new call will get through."""
        times = (inlet.incoming.calm_at(inlet.channel) for inlet in self._inlets(window))
        return max(times, default=None)

    def _inlets(self, window: Window) -> list[_Inlet]:
        """A private line counts at any of the bot's nicks, and sign-up takes both kinds."""
        channel = self._channel
        ways: list[tuple[NetworkClient, str | None]] = []
        if not window.opened.private:
            ways.append((channel.client, channel.name))
        if window.opened.private or window.name == SIGNUP:
            ways += ((client, None) for client in channel.all_clients)
        return [
            _Inlet(client.session.incoming, target, limit)
            for client, target in ways
            if client.session and (limit := client.session.incoming.limit(target))
        ]

    def _spared_now(self, window: Window, inlet: _Inlet) -> frozenset[PlayerId]:
        seen = self._seen
        return frozenset(
            player
            for player in window.opened.players
            if player in seen and inlet.incoming.is_spared(seen[player].nick, inlet.channel)
        )
