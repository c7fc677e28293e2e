"""How many playing channels a config will carry, worked out before any server is known."""

from collections.abc import Iterator
from math import ceil

from quizlog.games.registry import GAMES
from quizlog.irc import server_profiles
from quizlog.irc.server_profiles import CAREFUL, LIBERA, PROFILES, Profile
from quizlog.irc.throttle import Throttle
from quizlog.matches.start_queue import lines_for_games
from quizlog_config.settings import Flood, NetworkConfig, Server


def playing_channels(server: Server) -> dict[str, int]:
    """By kind of server, with its stock limits: how many can have a question each minute."""
    profiles = {each.name: each for each in (*PROFILES, CAREFUL)}
    profiles[LIBERA] = server_profiles.identify("solanum", LIBERA)
    return {
        name: server.most_connections * _on_one_connection(each, server)
        for name, each in profiles.items()
    }


def warnings(network: NetworkConfig) -> Iterator[str]:
    server, channels = network.server, len(network.channels)
    if server.flood == "auto":
        fewest = min(playing_channels(server).values())
    else:
        # Whoever sets the pace knows the server.
        fewest = server.most_connections * _by_pace(server.flood)
    if channels > fewest:
        enough = ceil(channels / (fewest / server.most_connections))
        yield (
            f"{network.name}: perhaps only {fewest} of the {channels} channels can play"
            f' at once; connections = "auto" with max_connections = {enough} is enough anywhere'
        )
    if server.connections != "auto" and server.connections > channels and server.invites == "off":
        yield f"{network.name}: there are more connections than channels"


def _on_one_connection(stock: Profile, server: Server) -> int:
    profile = server_profiles.in_force(stock, server, was_killed=False, is_oper=True)
    throttle = Throttle(Flood(), 0, 0)
    throttle.change(server_profiles.flood(profile, server), profile.charge)
    by_pace = _by_pace(throttle.pace)
    return by_pace if profile.is_exempt else min(by_pace, stock.channels)


def _by_pace(pace: Flood) -> int:
    lightest = min(game.lines_a_question for game in GAMES.values())
    return max(1, int(lines_for_games(pace) / lightest))
