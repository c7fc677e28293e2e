"""Every setting that is not a game's own, with its default."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from msgspec import Meta, structs

from quizlog_config import DEFAULT_DATABASE
from quizlog_config.values import Pause, Seconds, Section, Who

TLS_PORT = 6697
PLAIN_PORT = 6667


def _shaped(pattern: str, description: str) -> Meta:
    return Meta(pattern=rf"\A(?:{pattern})\Z", description=description)


_LABEL = r"(?!-)([^\W_]|-){1,63}(?<!-)"

Word = Annotated[str, _shaped(r"[^\s:\x00-\x1f][^\s\x00-\x1f]{0,63}", "one word")]
Host = Annotated[
    str,
    _shaped(
        rf"{_LABEL}(\.{_LABEL})*\.?|[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){{2,7}}",
        'a host name or address with no port or underscore, such as "irc.example.net"',
    ),
]
Nick = Annotated[
    str,
    _shaped(
        r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,29}",
        'an IRC nick of up to 30 characters, such as "quiz"',
    ),
]
ChannelName = Annotated[
    str, _shaped(r"[#&][^\s,\x00-\x1f]{0,63}", 'one channel name with its #, such as "#games"')
]
Moderator = Annotated[
    str,
    _shaped(
        r"(?i:account):\S+|[^\s!@]+![^\s!@]+@[^\s!@]*[^\s!@*?.][^\s!@]*",
        '"account:NAME" or a mask with a host, such as "*!*@staff.example.net"'
        " (anyone can take a nick)",
    ),
]
Ignored = Annotated[
    str,
    _shaped(
        r"(?i:account):\S+|[^\s!@:]+(![^\s!@]+@[^\s!@]+)?",
        'a nick, "account:NAME" or a mask such as "*!*@bots.example.net"',
    ),
]
Connections = Annotated[int, Meta(ge=1, le=99)]
Port = Annotated[int, Meta(ge=1, le=65_535)]
Fingerprint = Annotated[
    str, _shaped(r"([0-9A-Fa-f]{2}:?){32}", "a SHA-256 fingerprint of 64 hexadecimal digits")
]
Prefix = Annotated[
    str, _shaped(r"[^\w\s\x00-\x1f]{1,3}", 'one to three punctuation marks, such as "!"')
]
UserModes = Annotated[str, _shaped(r"([+-][A-Za-z]{1,16}){1,4}", 'user modes, such as "+x"')]
LoginStyle = Literal["atheme", "oftc", "x", "q", "rizon"]
WebUrl = Annotated[
    str,
    _shaped(
        r"(?=.{,120}\Z)https?://(?a:[\w.-]+|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?(?a:/[\w.~%/-]*)?",
        'an address of up to 120 characters, such as "https://quiz.example.net"',
    ),
]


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


class ChannelSettings(Section, frozen=True):
    """The settings of a channel that hold for every game."""

    language: Literal["en", "de", "it"] = "en"
    prefix: Prefix = "!"
    colours: bool = True
    start_by: Who = "anyone"
    voice_players: bool | Literal["auto"] = "auto"
    resume_seconds: Pause = 60.0
    abandon_seconds: Seconds = 900.0
    public: bool = False
    web_url: WebUrl | None = None


class Site(Section, frozen=True):
    """The keys at the top of the file."""

    database: Annotated[str, Meta(min_length=1, description="a file name")] = DEFAULT_DATABASE
    timezone: str = "UTC"
    metrics_port: Port | None = None


@dataclass(frozen=True)
class ChannelConfig:
    """A channel, with all layers of its settings applied."""

    name: str
    settings: ChannelSettings
    games: Mapping[str, Section]
    key: str | None = field(default=None, repr=False)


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
        """All that cannot change on a link that is up."""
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
