"""`[links.NAME]`: channels that play one match together."""

import re
from collections.abc import Collection, Mapping
from typing import ClassVar

from quizlog_config import checking
from quizlog_config.channel_settings import ChannelName, channel_name
from quizlog_config.checking import Key, Mistake
from quizlog_config.values import About, Section

# Every channel waits for the slowest, and each result is said in all.
MOST_CHANNELS = 10

_PLACE = re.compile(r"(?:([^#&]+?)[/ ])?([#&].*)")

# Each link's channels, as pairs of network and channel.
Links = dict[str, tuple[tuple[str, str], ...]]


class Link(Section, frozen=True):
    """One table of `[links]`."""

    channels: tuple[str, ...]

    ABOUT: ClassVar[Mapping[str, About]] = {
        "channels": About(f"From 2 to {MOST_CHANNELS} channels.", '["home/#games", "other/#quiz"]')
    }


def parts_of(typed: str) -> tuple[str, str] | None:
    """Splits `network/#channel`. The network is empty if it is left out."""
    found = _PLACE.fullmatch(typed.strip())
    return found and (found[1] or "", found[2])


def read_links(given: object, networks: Collection[str]) -> Links:
    links = {}
    for name, table in checking.table(given, ("links",)).items():
        key = "links", name, "channels"
        link = checking.build(
            Link, checking.fields(Link, checking.table(table, key[:2]), key[:2]), key[:2]
        )
        links[name] = tuple(dict.fromkeys(_place(each, networks, key) for each in link.channels))
        if not 2 <= len(links[name]) <= MOST_CHANNELS:
            raise Mistake(key, f"name 2 to {MOST_CHANNELS} different channels")
    return links


def _place(typed: str, networks: Collection[str], key: Key) -> tuple[str, str]:
    network, channel = parts_of(typed) or ("", "")
    if len(networks) == 1:
        network = network or next(iter(networks))
    if not (network and channel):
        raise Mistake(key, f'expected network/#channel, such as "home/#games", not "{typed}"')
    if network not in networks:
        raise Mistake(
            key, f'there is no network "{network}"; {checking.suggestion(network, networks)}'
        )
    return network, channel_name(checking.convert(channel, ChannelName, key))
