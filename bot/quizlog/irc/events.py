"""What a session tells its owner. Channels go by their configured names."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from quizlog.irc.outgoing import Outgoing


class Person(NamedTuple):
    """Someone on IRC, as they appear at one moment."""

    nick: str
    address: str  # user@host
    account: str | None
    # `account:NAME`, else `nick:NAME`, under the server's case mapping.
    identity: str
    # The same token for as long as the person stays in sight, whatever their nick.
    presence: object | None


class IrcEvent:
    """Anything that a session reports. These are not stored in the log."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Welcomed(IrcEvent):
    """The server has accepted the connection, under this nick."""

    nick: str


@dataclass(frozen=True, slots=True)
class Settled(IrcEvent):
    """The server has told all about itself."""


@dataclass(frozen=True, slots=True)
class LoggedIn(IrcEvent):
    """The bot has its services account."""

    how: str


@dataclass(frozen=True, slots=True)
class TlsPromised(IrcEvent):
    """The server's STS policy: for so long, it is to be reached by TLS alone."""

    seconds: int


@dataclass(frozen=True, slots=True)
class Renamed(IrcEvent):
    """The bot has another nick: its own again, or one that services forced on it."""


@dataclass(frozen=True, slots=True)
class Opered(IrcEvent):
    """The server has made the bot an IRC operator."""


@dataclass(frozen=True, slots=True)
class Ready(IrcEvent):
    """The bot is in the channel and knows who else is."""

    channel: str


@dataclass(frozen=True, slots=True)
class Removed(IrcEvent):
    """The bot was kicked from the channel, or made to leave it."""

    channel: str
    # Who did that. None for a server, or a bouncer that has lost its own.
    by: Person | None = None


@dataclass(frozen=True, slots=True)
class Invited(IrcEvent):
    """Someone has invited the bot to a channel that is not this connection's."""

    person: Person
    spelling: str


@dataclass(frozen=True, slots=True)
class Muted(IrcEvent):
    """The channel has refused a line, and would refuse the next."""

    channel: str


@dataclass(frozen=True, slots=True)
class ModesChanged(IrcEvent):
    """A channel's modes, or its members' status, have changed."""

    channel: str


# The commonest event by far, and a Struct is several times as quick to create.
class Heard(Struct, IrcEvent, frozen=True):
    """Someone has sent a line to a channel or to the bot."""

    person: Person
    channel: str | None  # None for a private message
    text: str
    server_time: str | None = None
    message_id: str | None = None


@dataclass(frozen=True, slots=True)
class Changed(IrcEvent):
    """Someone's nick, account or address changed."""

    before: Person
    after: Person
    channels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Arrived(IrcEvent):
    """Someone else has joined a channel."""

    person: Person
    channel: str


@dataclass(frozen=True, slots=True)
class Split(IrcEvent):
    """A netsplit took someone away, or they have quit with the words of one."""

    person: Person
    channels: tuple[str, ...]
    # Since their last message or JOIN.
    quiet_seconds: float = float("inf")


@dataclass(frozen=True, slots=True)
class Written(IrcEvent):
    """The first line of a watched message has gone to the socket."""

    watch: object


@dataclass(frozen=True, slots=True)
class Confirmed(IrcEvent):
    """The server has relayed a watched message, or answered a probe."""

    watch: object


@dataclass(frozen=True, slots=True)
class Unconfirmed(IrcEvent):
    """A watched message or a probe was lost, or not confirmed in time."""

    watch: object


@dataclass(frozen=True, slots=True)
class Passed(IrcEvent):
    """The server seems to have passed on the message with this token."""

    channel: str
    token: object


@dataclass(frozen=True, slots=True)
class Missed(IrcEvent):
    """A line of the message with this token was refused or swallowed, even if it had `Passed`."""

    channel: str
    token: object


@dataclass(frozen=True, slots=True)
class Trouble(IrcEvent):
    """Something that the operator should know."""

    text: str


@dataclass(frozen=True, slots=True)
class OperRefused(Trouble):
    """The server will not make the bot an IRC operator."""


@dataclass(frozen=True, slots=True)
class Failed(IrcEvent):
    """The link is of no more use, and has not been for `silent_seconds`."""

    reason: str
    silent_seconds: float = 0.0
    # `login`: the bot gives up. The others are the server's reasons for ending the link.
    kind: Literal["login", "flood", "ban", "throttle"] | None = None
    # The server's STS policy asks the bot to come back on this port.
    tls_port: int | None = None


@dataclass(frozen=True, slots=True)
class Disconnected(IrcEvent):
    """The link is gone, with these games' messages still unsent."""

    silent_seconds: float
    unsent: tuple[Outgoing, ...]
