"""Which host names the server answers to, and what of the logs it shows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from quizlog.channels import own_settings
from quizlog.channels.places import known
from quizlog.games.engine.events import Place
from quizlog.games.registry import SETTINGS
from quizlog.history import channel_records
from quizlog.history.channel_records import ChannelRecord
from quizlog.history.public_view import PublicReader
from quizlog_config.loader import ConfigError, load_site, load_without_secrets
from quizlog_config.settings import Config
from quizlog_storage.reader import Reader

_LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
# Any port will do, since a tunnel or a proxy has its own.
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
# All that decides what is shown. Each request reads these of every channel.
_KEYS = ("public", "web_url", "locked")


class Published(NamedTuple):
    """The channels that are public, and the host names by which the pages are reached."""

    places: frozenset[Place] = frozenset()
    hosts: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Access:
    """Decides which host names are served, and opens the logs as visitors may see them."""

    logs: tuple[Path, ...]
    timezone: tzinfo = UTC
    public: bool = False
    config: Path | None = None
    hosts: frozenset[str] = frozenset()
    console: bool = False

    def zone(self) -> tzinfo:
        """The config's time zone now. While that cannot be read, the one from the start."""
        with suppress(ConfigError, OSError):
            return (
                _timezone(self.config, self.config.read_bytes()) if self.config else self.timezone
            )
        return self.timezone

    def published(self) -> Published:
        """What is public just now. A config that cannot be read raises, and so shows nothing."""
        if not (self.config and (self.public or self.console)):
            return Published()
        config = _config(self.config, self.config.read_bytes())
        records: dict[Place, ChannelRecord] = {}
        for path in self.logs:
            with closing(Reader(path)) as reader:
                records |= channel_records.of_all(reader, _KEYS)
        found = _published(config, records, self.console)
        return found if self.public else found._replace(places=frozenset())

    def answers_to(self, host_header: str) -> bool:
        """Whether a host name is ours. Else any site could point a name of its own at 127.0.0.1."""
        found = _HOST_HEADER.fullmatch(host_header.lower())
        host = found and (found[1] or found[2])
        return host in _LOOPBACK or host in self.hosts or host in self.published().hosts

    def readers(
        self, is_overdue: Callable[[], bool] = lambda: False
    ) -> AbstractContextManager[list[Reader]]:
        """Open the logs as anyone who reaches the port may see them."""
        places = self.published().places
        opener = partial(PublicReader, places=places) if self.public else Reader
        return opened(self.logs, opener, is_overdue)


@contextmanager
def opened(
    logs: Iterable[Path], opener: Callable[[Path], Reader], is_overdue: Callable[[], bool]
) -> Iterator[list[Reader]]:
    """Open logs for one request, so that nothing stays open beside the bot."""
    with ExitStack() as stack:
        readers = [stack.enter_context(closing(opener(path))) for path in logs]
        for reader in readers:
            reader.give_up_when(is_overdue)
        yield readers


@lru_cache(maxsize=1)
def _config(path: Path, content: bytes) -> Config:
    """`content` is only a cache key, so that a changed file is read again."""
    return load_without_secrets(path, SETTINGS)


@lru_cache(maxsize=1)
def _timezone(path: Path, content: bytes) -> tzinfo:
    return load_site(path).timezone


def _published(
    config: Config, records: Mapping[Place, ChannelRecord], has_console: bool
) -> Published:
    networks, places, urls = {each.name: each for each in config.networks}, set(), set()
    if has_console:
        urls |= {each.layers_of("").settings.get("web_url") for each in config.networks}
    for place in known(config, records):
        network, record = networks.get(place.network), records.get(place) or ChannelRecord()
        # Where the bot has left, no owner could take `public` back.
        if network is None or not (network.listed(place.channel) or record.status == "active"):
            continue
        now = own_settings.applied(network, place.channel, record)
        if now.config.settings.public:
            places.add(place)
        if now.config.settings.public or has_console:
            urls.add(own_settings.operators_web_url(network, now, record))
    hosts = (urlsplit(url).hostname for url in urls if url)
    return Published(frozenset(places), frozenset(filter(None, hosts)))
