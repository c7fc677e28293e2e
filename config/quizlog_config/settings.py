"""The settings of the whole bot and of a network, with their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from msgspec import Meta, structs

from quizlog_config import DEFAULT_DATABASE
from quizlog_config.channel_settings import ChannelConfig, ChannelName, Ignored, Moderator
from quizlog_config.layers import Layers
from quizlog_config.links import Links
from quizlog_config.values import Section, shaped

TLS_PORT = 6697
PLAIN_PORT = 6667


_LABEL = r"(?!-)([^\W_]|-){1,63}(?<!-)"

Word = Annotated[str, shaped(r"[^\s:\x00-\x1f][^\s\x00-\x1f]{0,63}", "one word")]
Host = Annotated[
    str,
    shaped(
        rf"{_LABEL}(\.{_LABEL})*\.?|[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){{2,7}}",
        'a host name or address with no port or underscore, such as "irc.example.net"',
    ),
]
Nick = Annotated[
    str,
    shaped(
        r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,29}",
        'an IRC nick of up to 30 characters, such as "quiz"',
    ),
]
Connections = Annotated[int, Meta(ge=1, le=99)]
ChannelCount = Annotated[int, Meta(ge=1, le=10_000)]
Port = Annotated[int, Meta(ge=1, le=65_535)]
Fingerprint = Annotated[
    str, shaped(r"([0-9A-Fa-f]{2}:?){32}", "a SHA-256 fingerprint of 64 hexadecimal digits")
]
UserModes = Annotated[str, shaped(r"([+-][A-Za-z]{1,16}){1,4}", 'user modes, such as "+x"')]
LoginStyle = Literal["atheme", "oftc", "x", "q", "rizon"]


class Flood(Section, frozen=True):
    """A pace: so many lines at once, and then so many a second."""

    burst: Annotated[int, Meta(ge=1, le=1_000_000)] = 4
    per_second: Annotated[float, Meta(ge=0.1, le=1_000_000)] = 0.5


class Sasl(Section, frozen=True):
    """A login by SASL, with a password or a certificate."""

    account: Word | None = None
    password_env: str | None = None
    password_file: str | None = None
    certificate: str | None = None
    # For a password. Left out, the better of those that the server offers.
    mechanism: Literal["scram-sha-256", "plain"] | None = None


class NickServ(Section, frozen=True):
    """A login by a message to services."""

    # Left out, it is the first connection's nick.
    account: Word | None = None
    password_env: str | None = None
    password_file: str | None = None
    # Left out, these are the network's own.
    style: LoginStyle | None = None
    service: Word | None = None


class Oper(Section, frozen=True):
    """The oper block by which the server exempts the bot."""

    name: Word
    password_env: str | None = None
    password_file: str | None = None


class Fallback(Section, frozen=True):
    """Another server of the same network."""

    SHORT: ClassVar[str | None] = "host"

    host: Host
    port: Port | None = None


class Server(Section, frozen=True):
    """`[networks.NAME]` without its layers of channel settings."""

    host: Host
    port: Port | None = None
    fallbacks: tuple[Fallback, ...] = ()
    bind: str | None = None
    tls: bool = True
    ca_file: str | None = None
    fingerprint: Fingerprint | None = None
    sts: bool = True
    password_env: str | None = None
    password_file: str | None = None
    nick: Nick = "quiz"
    channels: tuple[ChannelName, ...] = ()
    invites: Literal["off", "ops", "approve"] = "off"
    # Invitations are refused at so many channels in all, or invited by one person.
    max_channels: ChannelCount = 100
    max_invites: ChannelCount = 3
    connections: Connections | Literal["auto"] = 1
    max_connections: Connections = 3
    moderators: tuple[Moderator, ...] = ()
    ignore: tuple[Ignored, ...] = ()
    sasl: Sasl | None = None
    nickserv: NickServ | None = None
    bot_mode: bool = True
    user_modes: UserModes | None = None
    oper: Oper | None = None
    flood: Flood | Literal["auto"] = "auto"
    # Left out, the bot is exempt once the server has accepted `oper`.
    exempt: bool | None = None

    @property
    def most_connections(self) -> int:
        return self.max_connections if self.connections == "auto" else self.connections


class Site(Section, frozen=True):
    """The keys at the top of the file."""

    database: Annotated[str, Meta(min_length=1, description="a file name")] = DEFAULT_DATABASE
    timezone: str = "UTC"
    metrics_port: Port | None = None


@dataclass(frozen=True)
class NetworkConfig:
    """A network, with its channels and the passwords that its settings name."""

    name: str
    server: Server
    channels: tuple[ChannelConfig, ...]
    password: str | None = field(default=None, repr=False)
    sasl_password: str | None = field(default=None, repr=False)
    nickserv_password: str | None = field(default=None, repr=False)
    oper_password: str | None = field(default=None, repr=False)
    is_first_connection: bool = True
    # The file's settings for each listed channel, and under "" for any other.
    layers: Mapping[str, Layers] = field(default_factory=dict, repr=False, compare=False)

    def listed(self, channel: str) -> ChannelConfig | None:
        return self._by_name.get(channel)

    @cached_property
    def _by_name(self) -> dict[str, ChannelConfig]:
        return {channel.name: channel for channel in self.channels}

    def layers_of(self, channel: str) -> Layers:
        return self.layers.get(channel) or self.layers[""]

    @property
    def passwords(self) -> tuple[str | None, ...]:
        return self.password, self.sasl_password, self.nickserv_password, self.oper_password

    @property
    def port(self) -> int:
        return self.server.port or (TLS_PORT if self.server.tls else PLAIN_PORT)

    def connection(self, index: int, channels: tuple[ChannelConfig, ...]) -> Self:
        """The network as one of its connections sees it: quiz, then quiz2, quiz3 and so on."""
        nick = self.server.nick + (str(index + 1) if index else "")
        server = structs.replace(self.server, nick=nick)
        return replace(self, server=server, channels=channels, is_first_connection=not index)

    def over_tls(self, port: int) -> Self:
        return replace(self, server=structs.replace(self.server, tls=True, port=port))

    def without_oper(self) -> Self:
        return replace(self, server=structs.replace(self.server, oper=None, exempt=False))

    def by_server(self) -> list[Self]:
        """The network as reached through `host`, and through each fallback."""
        others = (
            structs.replace(self.server, host=each.host, port=each.port or self.port)
            for each in self.server.fallbacks
        )
        return [self, *(replace(self, server=server) for server in others)]

    def link_settings(self) -> object:
        """The settings that only a new connection can change."""
        server = self.server
        return (
            (server.host, self.port, server.bind, server.tls, server.ca_file, server.fingerprint),
            (server.sts, server.nick, server.bot_mode, server.user_modes),
            (server.sasl, server.nickserv, server.oper),
            self.passwords,
        )


@dataclass(frozen=True)
class Config:
    """A whole config file, checked."""

    database: Path
    timezone: ZoneInfo
    networks: tuple[NetworkConfig, ...] = ()
    metrics_port: int | None = None
    # What the operator should know about how the file was read.
    notes: tuple[str, ...] = ()
    links: Links = field(default_factory=dict)
