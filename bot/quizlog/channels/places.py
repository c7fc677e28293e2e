"""Finds the channel that someone names, among those of the config and the log."""

from collections.abc import Callable, Collection

import msgspec

from quizlog.channels.refusals import Refused
from quizlog.games.engine.events import Place
from quizlog.remote import Denied
from quizlog.text import shortened
from quizlog_config.channel_settings import ChannelName, channel_name
from quizlog_config.settings import Config


def known(config: Config, recorded: Collection[Place]) -> list[Place]:
    listed = (Place(net.name, each.name) for net in config.networks for each in net.channels)
    return list(dict.fromkeys([*listed, *recorded]))


def checked_name(spelling: str) -> str:
    """The channel's name as the log spells it. Refuses what is no channel's name."""
    try:
        return channel_name(msgspec.convert(spelling, ChannelName))
    except msgspec.ValidationError:
        raise Refused(
            "A channel's name is one word that begins with #, which {named} is not.",
            named=shortened(spelling, 40),
        ) from None


def named(
    places: Collection[Place], network: str, spelling: str, fold: Callable[[str], str] = str
) -> Place:
    """By the server's `fold`, another spelling of a known channel is that channel."""
    name = checked_name(spelling)
    same = (each for each in places if each.network == network and fold(each.channel) == fold(name))
    return next(same, Place(network, name))


def from_shell(
    config: Config, recorded: Collection[Place], network: str | None, spelling: str
) -> Place:
    """The network may be left out if there is one, or if only one knows the channel."""
    places, names = known(config, recorded), [each.name for each in config.networks]
    fitting = [name for name in names if (network or name).lower() == name.lower()]
    if not fitting:
        raise Denied(f"there is no network {network}; choose from {', '.join(names)}")
    found = [named(places, name, spelling) for name in fitting]
    found = [place for place in found if place in places] or found
    if len(found) > 1:
        raise Denied(f"say which network: --network {' or '.join(each.network for each in found)}")
    return found[0]
