"""What a channel's banks offer with its settings."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from quizlog.channels.decks import Decks
from quizlog.channels.refusals import Refused
from quizlog.games.engine.events import Place
from quizlog.games.engine.game import Game
from quizlog.games.registry import GAMES
from quizlog.questions.bank import BankError, Library, Pool
from quizlog.questions.selection import ALL, Selection
from quizlog_config.channel_settings import ChannelConfig


def allowed_games(config: ChannelConfig) -> list[Game[Any, Any]]:
    return [game for game in GAMES.values() if game.name in config.settings.games]


def usual_first(config: ChannelConfig) -> list[Game[Any, Any]]:
    return sorted(allowed_games(config), key=lambda game: not game.is_usual)


def without_questions(config: ChannelConfig, library: Library) -> list[Game[Any, Any]]:
    """Those of the channel's games that cannot be played."""
    return [
        game
        for game in allowed_games(config)
        if not all(pool.groups.count(chosen) for pool, chosen in _pools(config, library, game))
    ]


def categories(config: ChannelConfig, library: Library) -> list[str]:
    """The categories that the channel could select, the largest first."""
    sizes = Counter[str]()
    for game in allowed_games(config):
        for pool, _ in _pools(config, library, game):
            sizes |= Counter(pool.groups.categories(ALL))
    return list({name.casefold(): name for name, _ in sizes.most_common()}.values())


def _pools(
    config: ChannelConfig, library: Library, game: Game[Any, Any]
) -> Iterator[tuple[Pool, Selection]]:
    decks = Decks(Place("", config.name), config, library)
    for setting, filters in game.filters.items():
        try:
            bank = decks.bank(game.name, setting)
        except BankError as error:
            # The cause names a file, which is not for IRC.
            raise Refused(
                "The bank of {game} cannot be read; `quizlog check` says why.", game=game.title
            ) from error
        yield from ((bank.pool(wanted), decks.selection(wanted)) for wanted in filters)
