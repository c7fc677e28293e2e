"""How many matches a connection's pace can carry, by the lines that each game declares.

The figures are for rounds that run their full time. Quicker play asks for more, but slows itself
down when it does not get them, since a clock starts only once its question is delivered. PINGs
are not counted either: they make a full connection's rounds longer, which beats being refused.
"""

from collections.abc import Iterator
from math import ceil

from quizlog.games.registry import GAMES
from quizlog_config.settings import NetworkConfig


def warnings(network: NetworkConfig) -> Iterator[str]:
    server, channels = network.server, len(network.channels)
    needs = [game.lines_a_minute for game in GAMES.values()]
    fewest, most = (max(1, int(server.flood.per_second * 60 / f(needs))) for f in (max, min))
    share = ceil(channels / server.connections)
    if share > fewest:
        yield (
            f"{network.name}: a connection has up to {share} channels, but its pace carries"
            f" {fewest} to {most} matches at once, depending on the game; further starts are"
            f" refused. connections = {ceil(channels / fewest)} lets every channel play anything"
        )
    if server.connections > channels:
        yield f"{network.name}: there are more connections than channels"
