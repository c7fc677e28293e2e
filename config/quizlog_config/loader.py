"""A whole config, from a file or from URLs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from quizlog_config import checking, timezones
from quizlog_config.channel_settings import ChannelSettings
from quizlog_config.checking import Mistake
from quizlog_config.document import parse, read_document, read_file
from quizlog_config.layers import GameSections, Layers, resolve
from quizlog_config.links import read_links
from quizlog_config.networks import read_network, read_without_secrets
from quizlog_config.settings import Config, NetworkConfig, Server, Site

_URL_FORM = "ircs://[nick@]host[:port]/#channel"


class ConfigError(Exception):
    """The message names the file, the key and the fix."""


def example() -> str:
    """The annotated file that `quizlog init` writes."""
    from importlib.resources import files  # Slow to import, and no other command needs it.

    return files(__package__).joinpath("example.toml").read_text("utf-8")


def load(path: Path, games: GameSections) -> Config:
    with located(str(path)):
        file = read_file(path)
        config = from_document(parse(file.utf8.decode()), path.parent.absolute(), games)
    note = f"{path}: not Unicode, so read as Windows-1252; if that is wrong, save it as UTF-8"
    return replace(config, notes=(note,)) if file.assumed else config


def load_site(path: Path) -> Config:
    """Only what reading the log needs, so that no password has to be at hand."""
    with located(str(path)):
        return _site(read_document(path), path.parent)


def load_without_secrets(path: Path, games: GameSections) -> Config:
    """The networks' channels and their settings. Like `load_site`, it needs no password."""
    with located(str(path)):
        return _whole(read_document(path), path.parent.absolute(), games, read_without_secrets)


def from_urls(
    urls: Sequence[str], games: GameSections, bank: Sequence[Mapping[str, str]] = ()
) -> Config:
    """Each host is one network, named after it. All games ask from `bank`, if one is given."""
    networks: dict[str, dict[str, Any]] = {}
    for number, url in enumerate(urls, 1):
        # Named by its number, since a URL may hold a password.
        with located(f"URL {number}"):
            server, channels = _read_url(url)
            name = server["host"] + (f":{server['port']}" if "port" in server else "")
            network = networks.setdefault(name, {**server, "channels": []})
            if any(network.get(key) != value for key, value in server.items()):
                raise Mistake((), f"an earlier URL gives {name} another scheme or nick")
            network["channels"] += channels
            checking.fields(Server, network, ())
    defaults = {game: {key: list(bank) for key in each.BANKS} for game, each in games.items()}
    with located("--questions"):
        return from_document({"networks": networks, "defaults": defaults}, Path.cwd(), games)


def from_document(document: dict[str, Any], folder: Path, games: GameSections) -> Config:
    config = _whole(document, folder, games, read_network)
    if not config.networks:
        raise Mistake(("networks",), "missing; add [networks.NAME] with host and channels")
    return config


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise ConfigError(f"{place}: {mistake}") from None


def _whole(
    document: dict[str, Any],
    folder: Path,
    games: GameSections,
    read: Callable[[str, object, Layers], NetworkConfig],
) -> Config:
    site = _site(document, folder)
    lowest = Layers.lowest(games, folder, document.get("banks", {}), site.timezone.key)
    layers = lowest.under(document.get("defaults", {}), ("defaults",))
    tables = checking.table(document.get("networks", {}), ("networks",))
    if isinstance(tables.get("host"), str):
        raise Mistake(("networks",), "each network needs a name, as in [networks.home]")
    networks = tuple(read(name, each, layers) for name, each in tables.items())
    return replace(site, networks=networks, links=read_links(document.get("links", {}), tables))


def _site(document: dict[str, Any], folder: Path) -> Config:
    elsewhere = {
        **dict.fromkeys(ChannelSettings.__struct_fields__, "move it below [defaults]"),
        **dict.fromkeys(Server.__struct_fields__, "move it below [networks.NAME]"),
    }
    nested = ("networks", "defaults", "banks", "links")
    site = Site(**checking.fields(Site, document, (), nested, elsewhere))
    timezone = timezones.checked(site.timezone, ("timezone",))
    return Config(resolve(folder, site.database), timezone, (), site.metrics_port)


def _read_url(url: str) -> tuple[dict[str, Any], list[str]]:
    try:
        parts = urlsplit(url, allow_fragments=False)
        port = parts.port
    except ValueError:
        raise Mistake((), f"bad host or port; write {_URL_FORM}") from None
    if parts.password is not None:
        raise Mistake((), "passwords stay off the command line; use a file from `quizlog init`")
    channels = [unquote(name) for name in parts.path.lstrip("/").split(",") if name]
    if parts.scheme not in ("irc", "ircs") or not parts.hostname or not channels or parts.query:
        raise Mistake((), f"write {_URL_FORM}, or irc:// for no TLS")
    server: dict[str, Any] = {"host": parts.hostname, "tls": parts.scheme == "ircs"}
    if port is not None:
        server["port"] = port
    if parts.username:
        server["nick"] = unquote(parts.username)
    return server, [name if name[0] in "#&" else f"#{name}" for name in channels]
