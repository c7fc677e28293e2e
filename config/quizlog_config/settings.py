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
from quizlog_config.values import About, Section, shaped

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

_PASSWORD = {
    "password_env": About("The environment variable that holds the password."),
    "password_file": About("The file that holds the password."),
}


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
    mechanism: Literal["scram-sha-256", "plain"] | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {
        "account": About("The account to log in to with a password."),
        "certificate": About("The file with a certificate and its key, for SASL EXTERNAL."),
        "mechanism": About(
            "For a password. Left out, it is the better of those that the server offers."
        ),
        **_PASSWORD,
    }


class NickServ(Section, frozen=True):
    """A login by a message to services."""

    account: Word | None = None
    password_env: str | None = None
    password_file: str | None = None
    style: LoginStyle | None = None
    service: Word | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {
        "account": About("The account to log in to. Left out, it is the first connection's nick."),
        "style": About("The form of the message. Left out, it is the network's own."),
        "service": About("Who gets the message. Left out, it follows from the style."),
        **_PASSWORD,
    }


class Oper(Section, frozen=True):
    """The oper block by which the server exempts the bot."""

    name: Word
    password_env: str | None = None
    password_file: str | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {"name": About("The oper block's name."), **_PASSWORD}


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
    exempt: bool | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {
        "host": About("The server's name, or its IPv4 or IPv6 address."),
        "port": About("The server's port. Left out, it is 6697, or 6667 without TLS."),
        "fallbacks": About(
            "Servers to try in turn when a connection fails. They share all other keys.",
            '["irc2.example.net", { host = "irc3.example.net", port = 7000 }]',
        ),
        "bind": About("The address to connect from. `0.0.0.0` is IPv4 only, and `::` IPv6 only."),
        "tls": About("Whether to use TLS. The certificate is always verified."),
        "ca_file": About("A file of authorities to trust in place of the system's."),
        "fingerprint": About("The SHA-256 of the one certificate to trust."),
        "sts": About("Whether to move to TLS when a server without it asks for that."),
        "password_env": About("The environment variable that holds the server's password."),
        "password_file": About("The file that holds the server's password."),
        "nick": About("The bot's nick."),
        "channels": About("The channels to join. Required unless `invites` is on.", '["#games"]'),
        "invites": About("Whether the bot takes invitations to further channels."),
        "max_channels": About("No invitation is taken at so many channels, waiting ones included."),
        "max_invites": About(
            "The most channels that one account or `user@host` may invite the bot to."
        ),
        "connections": About("How many connections share the channels.", "1 … 99, auto"),
        "max_connections": About("The most connections that `auto` opens."),
        "moderators": About(
            "Who has an operator's rights in all channels of the network.", "account:NAME, *!*@HOST"
        ),
        "ignore": About("Who is not listened to.", "NICK, account:NAME, *!*@HOST"),
        "sasl": About("A login by SASL."),
        "nickserv": About("A login by a message to the network's services."),
        "bot_mode": About("Whether to set the user mode for bots, where the server has one."),
        "user_modes": About("User modes to set before joining.", "+x"),
        "oper": About("An oper block by which the server lifts its limits for the bot."),
        "flood": About(
            "The pace of lines. `auto` is what the server allows.",
            "auto, { burst = 4, per_second = 0.5 }",
        ),
        "exempt": About("Whether the server lifts its limits. Left out, a successful `oper` does."),
    }

    @property
    def most_connections(self) -> int:
        return self.max_connections if self.connections == "auto" else self.connections


class Site(Section, frozen=True):
    """The keys at the top of the file."""

    database: Annotated[str, Meta(min_length=1, description="a file name")] = DEFAULT_DATABASE
    timezone: str = "UTC"
    metrics_port: Port | None = None

    ABOUT: ClassVar[Mapping[str, About]] = {
        "database": About("The log's file."),
        "timezone": About("The time zone in which commands show and take times."),
        "metrics_port": About(
            "The port on 127.0.0.1 for Prometheus. Left out, there are no metrics."
        ),
    }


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
