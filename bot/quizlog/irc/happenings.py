"""What a session tells its owner. Channels go by their configured names."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from quizlog.irc.speech import Speech


class Person(NamedTuple):
    nick: str
    address: str  # user@host
    account: str | None
    # `account:NAME`, else `nick:NAME`, under the server's case mapping.
    identity: str
    # The same token for as long as the person stays in sight, whatever their nick.
    presence: object | None


class Happening:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Welcomed(Happening):
    nick: str


@dataclass(frozen=True, slots=True)
class Settled(Happening):
    """The server has told all about itself."""


@dataclass(frozen=True, slots=True)
class LoggedIn(Happening):
    how: str


@dataclass(frozen=True, slots=True)
class TlsPromised(Happening):
    """The server's STS policy: for so long, it is to be reached by TLS alone."""

    seconds: int


@dataclass(frozen=True, slots=True)
class Renamed(Happening):
    """The bot has another nick: its own again, or one that services forced on it."""


@dataclass(frozen=True, slots=True)
class Ready(Happening):
    """The bot is in the channel and knows who else is."""

    channel: str


@dataclass(frozen=True, slots=True)
class Removed(Happening):
    """The bot was kicked from the channel, or made to leave it."""

    channel: str


@dataclass(frozen=True, slots=True)
class Muted(Happening):
    channel: str


@dataclass(frozen=True, slots=True)
class ModesChanged(Happening):
    channel: str


# The commonest happening by far, and a Struct is several times as quick to create.
class Heard(Struct, Happening, frozen=True):
    person: Person
    channel: str | None  # None for a private message
    text: str
    server_time: str | None = None
    message_id: str | None = None


@dataclass(frozen=True, slots=True)
class Changed(Happening):
    """Someone's nick, account or address changed."""

    before: Person
    after: Person
    channels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Arrived(Happening):
    person: Person
    channel: str


@dataclass(frozen=True, slots=True)
class Split(Happening):
    """A netsplit took someone away."""

    person: Person
    channels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Written(Happening):
    """The first line of a watched message has gone to the socket."""

    watch: object


@dataclass(frozen=True, slots=True)
class Confirmed(Happening):
    """The server has relayed a watched message, or answered a probe."""

    watch: object


@dataclass(frozen=True, slots=True)
class Unconfirmed(Happening):
    watch: object


@dataclass(frozen=True, slots=True)
class Trouble(Happening):
    """Something that the operator should know."""

    text: str


@dataclass(frozen=True, slots=True)
class Failed(Happening):
    """The link is of no more use, and has not been for `silent_seconds`."""

    reason: str
    silent_seconds: float = 0.0
    # `login`: the bot gives up. The others are the server's reasons for ending the link.
    kind: Literal["login", "flood", "ban", "throttle"] | None = None
    # The server's STS policy asks the bot to come back on this port.
    tls_port: int | None = None


@dataclass(frozen=True, slots=True)
class Disconnected(Happening):
    silent_seconds: float
    unsent: tuple[Speech, ...]
