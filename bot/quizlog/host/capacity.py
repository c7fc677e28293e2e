"""How many matches a connection's pace can carry, by the lines that each game declares.

The figures are for rounds that run their full time. Quicker play asks for more, but slows itself
down when it does not get them, since a clock starts only once its question is delivered. PINGs
are not counted either: they make a full connection's rounds longer, which beats being refused.
"""

from collections.abc import Iterator
from math import ceil
from typing import Any

from quizlog.games.contract import Game
from quizlog.games.registry import GAMES
from quizlog.games.voice import Refusal
from quizlog_config.settings import Network

FULL = Refusal("I am running as many games as this connection can carry. Try again when one ends.")


def has_room(lines_a_minute: float, booked: float, game: Game[Any, Any]) -> bool:
    return not booked or booked + game.lines_a_minute <= lines_a_minute


def warnings(network: Network) -> Iterator[str]:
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
