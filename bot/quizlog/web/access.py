"""Which host names the server answers to, and what of the logs it shows."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from quizlog.games.registry import SETTINGS
from quizlog.history.public_view import OutsidersReader, Place
from quizlog_config.loader import load_channels
from quizlog_storage.reader import Reader

_LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
# Any port will do, since a tunnel or a proxy has its own.
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)


class Published(NamedTuple):
    """The channels that the config makes public, and the host names in their `web_url`."""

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

    def published(self) -> Published:
        """By the config as it is now. A config that cannot be read raises, and so shows nothing."""
        if not (self.public and self.config):
            return Published()
        return _published(self.config, self.config.read_bytes())

    def answers_to(self, host_header: str) -> bool:
        """Otherwise any web page could read these, by pointing a name of its own at 127.0.0.1."""
        found = _HOST_HEADER.fullmatch(host_header.lower())
        host = found and (found[1] or found[2])
        return host in _LOOPBACK or host in self.hosts or host in self.published().hosts

    @contextmanager
    def readers(self, is_overdue: Callable[[], bool] = lambda: False) -> Iterator[list[Reader]]:
        """For one request, so that nothing stays open beside the bot."""
        places = self.published().places
        with ExitStack() as opened:
            readers = []
            for path in self.logs:
                reader = OutsidersReader(path, places) if self.public else Reader(path)
                readers.append(opened.enter_context(closing(reader)))
                reader.give_up_when(is_overdue)
            yield readers


@lru_cache(maxsize=1)
def _published(config: Path, content: bytes) -> Published:
    """`content` is only a cache key, so that a changed file is read again."""
    public = {
        Place(network, channel.name): channel.settings
        for network, channels in load_channels(config, SETTINGS).items()
        for channel in channels
        if channel.settings.public
    }
    hosts = (
        urlsplit(channel_settings.web_url).hostname
        for channel_settings in public.values()
        if channel_settings.web_url
    )
    return Published(frozenset(public), frozenset(filter(None, hosts)))
