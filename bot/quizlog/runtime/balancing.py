"""With `connections = "auto"`: relieves a crowded connection, by another or by a new one."""

import logging
from collections.abc import Mapping

from quizlog.channels.channel import Channel
from quizlog.irc.client import NetworkClient
from quizlog.irc.outgoing import Urgency
from quizlog.matches.start_queue import StartQueue, lines_for_games
from quizlog.runtime.connections import Connections

log = logging.getLogger(__name__)

# Pauses that stretch by more than this are worth another connection.
_LONG_WAIT_SECONDS = 10.0


class Balancer:
    """Changes a network's plan only. A channel follows it once no match is running there."""

    def __init__(
        self, connections: Connections, channels: Mapping[str, Channel], starts: StartQueue
    ) -> None:
        self._connections = connections
        self._channels = channels
        self._starts = starts
        # Channels that have refused another of the bot's nicks.
        self._pinned: set[str] = set()

    def balance(self) -> None:
        self._undo_failed_moves()
        serving = [each for each in self._connections.serving if each.is_online]
        crowded = list(filter(self._is_crowded, serving))
        spare = [each for each in serving if each not in crowded]
        for source in crowded:
            names = reversed(self._connections.share_of(source))
            movers = [self._channels[name] for name in names if name not in self._pinned]
            movers = [each for each in movers if not each.is_closed]
            # Those who wait can move at once.
            for channel in sorted(movers, key=lambda each: not self._starts.waiting_in(each)):
                if self._needs(channel) and not self._relieve(channel, source, spare):
                    return

    def _undo_failed_moves(self) -> None:
        for name, channel in self._channels.items():
            session, before = channel.client.session, channel.moved_from
            if before in self._connections.serving and session and session.join_problem(name):
                assert before is not None
                self._pinned.add(name)
                self._connections.assign(name, before)

    def _relieve(self, channel: Channel, source: NetworkClient, spare: list[NetworkClient]) -> bool:
        """Move a channel to a connection with room, or open another. False if none has room."""
        lines = self._needs(channel)
        load = self._present_load if self._starts.waiting_in(channel) else self._planned_load
        roomy = (
            each
            for each in spare
            if self._connections.may_join_more(each)
            and (not load(each) or load(each) + lines <= lines_for_games(each.pace))
        )
        if (target := min(roomy, key=load, default=None)) is None:
            if lines < load(source) and self._connections.add_one():
                log.info("%s: the connections are crowded; opening another", channel.network)
            return False
        if load(target) + lines < load(source):
            self._connections.assign(channel.name, target)
        return True

    def _needs(self, channel: Channel) -> float:
        waiting = self._starts.waiting_in(channel)
        return waiting.game.lines_a_question if waiting else self._starts.booked(channel)

    def _planned_load(self, client: NetworkClient) -> float:
        return sum(self._needs(self._channels[name]) for name in self._connections.share_of(client))

    def _present_load(self, client: NetworkClient) -> float:
        """The load with each running match where it is now, as an endless one never moves."""
        planned = self._connections.share_of(client)
        return sum(
            self._needs(each)
            for each in self._channels.values()
            if (each.name in planned if self._starts.waiting_in(each) else each.client is client)
        )

    def _is_crowded(self, client: NetworkClient) -> bool:
        session, now = client.session, client.clock.now()
        waited = session.outbox.longest_wait(Urgency.QUESTION, now) if session else 0
        return bool(self._starts.ready(client)) or waited > _LONG_WAIT_SECONDS
