"""Loads what a config names, so that a mistake shows before the bot connects."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from quizlog.games.registry import GAMES
from quizlog.irc import tls
from quizlog.questions.bank import BankError, Library
from quizlog.questions.filters import describe
from quizlog.runtime import capacity
from quizlog_config.checking import Mistake
from quizlog_config.settings import ChannelConfig, Config, NetworkConfig

_PROBLEMS_SHOWN = 3


class Preflight(NamedTuple):
    """A config's loaded banks, and the warnings about it."""

    library: Library
    warnings: list[str]


def prepare(config: Config) -> Preflight:
    library = Library()
    warnings = list(config.notes)
    for network in config.networks:
        warnings += (*_check_link(network), *capacity.warnings(network))
        for channel in network.channels:
            warnings += _load_banks(network, channel, library)
    return Preflight(library, list(dict.fromkeys(warnings)))


def refuse_losses(old: Config, old_library: Library, new: Config, new_library: Library) -> None:
    """Refuse a reload that leaves a game without the questions that it had."""
    supplied = dict(_supplies(old, old_library))
    for place, is_supplied in _supplies(new, new_library):
        if supplied.get(place) and not is_supplied:
            network, channel, *key = place
            problem = f"for {channel} on {network}: none of these questions suits the game"
            raise Mistake(tuple(key), problem)


def _supplies(config: Config, library: Library) -> Iterator[tuple[tuple[str, ...], bool]]:
    for network in config.networks:
        for channel, game in product(network.channels, GAMES.values()):
            for setting, filters in game.filters.items():
                bank = library.bank(getattr(channel.games[game.name], setting))
                yield (network.name, channel.name, game.name, setting), any(map(bank.pool, filters))


def _check_link(network: NetworkConfig) -> Iterator[str]:
    if network.server.tls:
        try:
            tls.connection_creator(network)
        except tls.TlsError as error:
            raise Mistake(("networks", network.name, *error.key), str(error)) from error
    elif any(network.passwords):
        yield f"{network.name}: without TLS the password is sent in the clear"


def _load_banks(network: NetworkConfig, channel: ChannelConfig, library: Library) -> Iterator[str]:
    """Each pool is built now, so that no draw has to wait for that."""
    for game in GAMES.values():
        for setting, filters in game.filters.items():
            sources = getattr(channel.games[game.name], setting)
            try:
                bank = library.bank(sources)
            except BankError as error:
                problem = f"for {channel.name} on {network.name}: {error}"
                raise Mistake((game.name, setting), problem) from error
            paths = " ".join(source.path for source in sources)
            problems = (*bank.problems, *bank.warnings)
            yield from map(str, problems[:_PROBLEMS_SHOWN])
            if len(problems) > _PROBLEMS_SHOWN:
                yield f"`quizlog questions check {paths}` lists all {len(problems)} problems"
            if lacking := [describe(wanted) for wanted in filters if not bank.pool(wanted)]:
                yield f"{game.name}.{setting}: there are no {', '.join(lacking)} in {paths}"
