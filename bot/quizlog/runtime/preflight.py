"""Loads what a config names, so that a mistake shows before the bot connects."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from quizlog.channels import playable
from quizlog.channels.decks import Decks
from quizlog.channels.refusals import Refused
from quizlog.commands import aliases
from quizlog.commands.registry import IN_IRC
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import ENGLISH
from quizlog.games.registry import GAMES
from quizlog.irc import tls
from quizlog.matches import start_orders
from quizlog.questions.bank import Bank, BankError, Library
from quizlog.questions.filters import describe
from quizlog.questions.judging import prepare_judge
from quizlog.runtime import capacity
from quizlog_config.channel_settings import OFF, ChannelConfig
from quizlog_config.checking import Mistake, suggestion
from quizlog_config.settings import Config, NetworkConfig
from quizlog_config.values import STARTER, Source

_PROBLEMS_SHOWN = 3
_MOST_SUGGESTED = 50


class Preflight(NamedTuple):
    """A config's loaded banks, and the warnings about it."""

    library: Library
    warnings: list[str]


def prepare(config: Config) -> Preflight:
    library = Library()
    warnings = [*config.notes, *_unlisted_links(config)]
    for network in config.networks:
        warnings += (*_check_link(network), *capacity.warnings(network))
        for channel in network.channels:
            warnings += _load_banks(network, channel, library)
            _check_commands(network, channel, library)
        warnings += _prepare_for_owners(network, library)
        _load_dictionaries(network)
    return Preflight(library, list(dict.fromkeys(warnings)))


def load_lenient_judge(config: Config) -> None:
    """Not part of `prepare`, since it can show no mistake and a restart need not wait for it."""
    for network in config.networks:
        for channel in _possible_channels(network):
            prepare_judge(channel.settings.language, lenient=True)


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


def _unlisted_links(config: Config) -> Iterator[str]:
    """Warn of linked channels that the config does not list. The bot may be invited there."""
    networks = {each.name: each for each in config.networks}
    for name, places in config.links.items():
        for network, channel in places:
            if networks[network].listed(channel) is None:
                yield f"links.{name}: {channel} is not among the channels of {network}"


def _check_link(network: NetworkConfig) -> Iterator[str]:
    if network.server.tls:
        try:
            tls.connection_creator(network)
        except tls.TlsError as error:
            raise Mistake(("networks", network.name, *error.key), str(error)) from error
    elif any(network.passwords):
        yield f"{network.name}: without TLS the password is sent in the clear"


def _prepare_for_owners(network: NetworkConfig, library: Library) -> Iterator[str]:
    """Loads all that a channel may choose, so that no `!set` has to wait for a file."""
    layers = network.layers_of("")
    if network.server.invites != "off":
        defaults = layers.channel("invited channels")
        yield from _load_banks(network, defaults, library)
        _check_commands(network, defaults, library)
    for name, sources in layers.banks.items():
        # These are small, and most bots never need both.
        if name.startswith(STARTER):
            continue
        try:
            bank = library.bank(sources)
        except BankError as error:
            raise Mistake(("banks", name), str(error)) from error
        yield from _problems(bank, sources)
        filters = (
            each for game in GAMES.values() for all_ in game.filters.values() for each in all_
        )
        if not sum(len(bank.pool(wanted)) for wanted in filters):
            yield f"banks.{name}: none of its questions suits a game"


def _possible_channels(network: NetworkConfig) -> tuple[ChannelConfig, ...]:
    return network.layers_of("").channel(""), *network.channels


def _load_dictionaries(network: NetworkConfig) -> None:
    """Reads the judge's lists of words now, so that no guess has to wait for them."""
    for channel in _possible_channels(network):
        typos = any(getattr(game, "typos", False) for game in channel.games.values())
        prepare_judge(channel.settings.language, typos)


def _load_banks(network: NetworkConfig, channel: ChannelConfig, library: Library) -> Iterator[str]:
    """Load a channel's banks and build their pools, so that no draw waits. Yields warnings."""
    decks, place = Decks(Place(network.name, channel.name), channel, library), _of(network, channel)
    for game in GAMES.values():
        for setting, filters in game.filters.items():
            sources = getattr(channel.games[game.name], setting)
            try:
                bank = library.bank(sources)
            except BankError as error:
                raise Mistake((game.name, setting), f"{place}: {error}") from error
            yield from _problems(bank, sources)
            lacking = ", ".join(describe(wanted) for wanted in filters if not bank.pool(wanted))
            if game.name not in channel.settings.games:
                continue
            if lacking:
                yield f"{game.name}.{setting}: there are no {lacking} in {_paths(sources)}"
            elif not all(bank.pool(each).groups.count(decks.selection(each)) for each in filters):
                yield f"{game.name}.{setting}: {place}: its categories and levels leave too few"
    if channel.settings.categories:
        yield from _unknown_categories(place, channel, library)


def _unknown_categories(place: str, channel: ChannelConfig, library: Library) -> Iterator[str]:
    known = [name.casefold() for name in playable.categories(channel, library)]
    for category in channel.settings.categories:
        if category.casefold() not in known:
            advice = suggestion(category, known[:_MOST_SUGGESTED]) if known else "it has none"
            yield f'categories: {place}: no question has "{category}"; {advice}'


def _problems(bank: Bank, sources: tuple[Source, ...]) -> Iterator[str]:
    problems = (*bank.problems, *bank.warnings)
    yield from map(str, problems[:_PROBLEMS_SHOWN])
    if len(problems) > _PROBLEMS_SHOWN:
        yield f"`quizlog questions check {_paths(sources)}` lists all {len(problems)} problems"


def _check_commands(network: NetworkConfig, channel: ChannelConfig, library: Library) -> None:
    for word, meaning in channel.settings.aliases.items():
        if meaning != OFF and (name := meaning.partition(" ")[0]) not in IN_IRC:
            problem = f"there is no command {name}; {suggestion(name, IN_IRC)}"
            raise Mistake(("aliases", word), f"{_of(network, channel)}: {problem}")
        if objection := aliases.objection(IN_IRC, meaning):
            problem = ENGLISH.refusal(objection)
            raise Mistake(("aliases", word), f"{_of(network, channel)}: {problem}")
    for entry in channel.settings.schedule:
        try:
            start_orders.read(entry.start, channel, library)
        except Refused as refused:
            raise Mistake(("schedule", "start"), f"{_of(network, channel)}: {refused}") from None


def _of(network: NetworkConfig, channel: ChannelConfig) -> str:
    return f"for {channel.name} on {network.name}"


def _paths(sources: tuple[Source, ...]) -> str:
    return " ".join(source.path for source in sources)
