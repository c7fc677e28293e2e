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


def relieve(connections: Connections, channels: Mapping[str, Channel], starts: StartQueue) -> None:
    """Changes the plan only. A channel follows it once no match is running there."""
    clients = connections.clients
    crowded = [each for each in clients if _is_crowded(each, starts)]
    if not crowded or not all(each.is_online for each in clients):
        return

    def needs(name: str) -> float:
        waiting = starts.waiting_in(channels[name])
        return waiting.game.lines_a_question if waiting else starts.booked(channels[name])

    def planned(client: NetworkClient) -> float:
        return sum(map(needs, connections.share_of(client)))

    def has_room(client: NetworkClient, lines: float) -> bool:
        fits = not planned(client) or planned(client) + lines <= lines_for_games(client.pace)
        return fits and client not in crowded and connections.may_join_more(client)

    for source in crowded:
        # Those who wait can move at once.
        movers = filter(needs, reversed(connections.share_of(source)))
        for name in sorted(movers, key=lambda name: not starts.waiting_in(channels[name])):
            others = (each for each in clients if has_room(each, needs(name)))
            if (target := min(others, key=planned, default=None)) is None:
                if needs(name) < planned(source) and connections.add_one():
                    log.info(
                        "%s: the connections are crowded; opening another", source.network.name
                    )
                return
            if planned(target) + needs(name) < planned(source):
                connections.assign(name, target)


def _is_crowded(client: NetworkClient, starts: StartQueue) -> bool:
    session, now = client.session, client.clock.now()
    waited = session.outbox.longest_wait(Urgency.QUESTION, now) if session else 0
    return bool(starts.waiting(client)) or waited > _LONG_WAIT_SECONDS
