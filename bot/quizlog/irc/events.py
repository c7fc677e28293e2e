"""What a session tells its owner. Channels go by their configured names."""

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


class IrcEvent(Struct, frozen=True):
    """Anything that a session reports. These are not stored in the log."""


class Welcomed(IrcEvent, frozen=True):
    """The server has accepted the connection, under this nick."""

    nick: str


class Settled(IrcEvent, frozen=True):
    """The server has told all about itself."""


class LoggedIn(IrcEvent, frozen=True):
    """The bot has its services account."""

    how: str


class TlsPromised(IrcEvent, frozen=True):
    """The server's STS policy: for so long, it is to be reached by TLS alone."""

    seconds: int


class Renamed(IrcEvent, frozen=True):
    """The bot has another nick: its own again, or one that services forced on it."""


class Opered(IrcEvent, frozen=True):
    """The server has made the bot an IRC operator."""


class Ready(IrcEvent, frozen=True):
    """The bot is in the channel and knows who else is."""

    channel: str


class Removed(IrcEvent, frozen=True):
    """The bot was kicked from the channel, or made to leave it."""

    channel: str
    # Who did that. None for a server, or a bouncer that has lost its own.
    by: Person | None = None


class Invited(IrcEvent, frozen=True):
    """Someone has invited the bot to a channel that is not this connection's."""

    person: Person
    spelling: str


class Muted(IrcEvent, frozen=True):
    """The channel has refused a line, and would refuse the next."""

    channel: str


class ModesChanged(IrcEvent, frozen=True):
    """A channel's modes, or its members' status, have changed."""

    channel: str


class Heard(IrcEvent, frozen=True, gc=False):
    """Someone has sent a line to a channel or to the bot."""

    person: Person
    channel: str | None  # None for a private message
    text: str
    server_time: str | None = None
    message_id: str | None = None


class Changed(IrcEvent, frozen=True):
    """Someone's nick, account or address changed."""

    before: Person
    after: Person
    channels: tuple[str, ...]


class Arrived(IrcEvent, frozen=True):
    """Someone else has joined a channel."""

    person: Person
    channel: str


class Split(IrcEvent, frozen=True):
    """A netsplit took someone away, or they have quit with the words of one."""

    person: Person
    channels: tuple[str, ...]
    # Since their last message or JOIN.
    quiet_seconds: float = float("inf")


class Written(IrcEvent, frozen=True):
    """The first line of a watched message has gone to the socket."""

    watch: object


class Confirmed(IrcEvent, frozen=True):
    """The server has relayed a watched message, or answered a probe."""

    watch: object


class Unconfirmed(IrcEvent, frozen=True):
    """A watched message or a probe was lost, or not confirmed in time."""

    watch: object


class Passed(IrcEvent, frozen=True):
    """The server seems to have relayed the message with this token."""

    channel: str
    token: object


class Missed(IrcEvent, frozen=True):
    """A line of the message with this token was refused or swallowed, even if it had `Passed`."""

    channel: str
    token: object


class Trouble(IrcEvent, frozen=True):
    """Something that the operator should know."""

    text: str


class OperRefused(Trouble, frozen=True):
    """The server will not make the bot an IRC operator."""


class Failed(IrcEvent, frozen=True):
    """The link is of no more use, and has not been for `silent_seconds`."""

    reason: str
    silent_seconds: float = 0.0
    # `login`: the bot gives up. The others are the server's reasons for ending the link.
    kind: Literal["login", "flood", "ban", "throttle"] | None = None
    # The server's STS policy asks the bot to come back on this port.
    tls_port: int | None = None


class Disconnected(IrcEvent, frozen=True):
    """The link is gone, with these games' messages still unsent."""

    silent_seconds: float
    unsent: tuple[Outgoing, ...]
