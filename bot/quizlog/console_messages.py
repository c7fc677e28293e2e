"""What the web console and the bot tell each other over the control socket."""

from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

LINK_SECONDS = 300
SESSION_SECONDS = 8 * 3600

# `ended`: there is no such link or session, or no longer. `refused`: the command itself said no.
Failure = Literal["ended", "unavailable", "forbidden", "too many", "refused"]


def hashed(token: str) -> bytes:
    """The only form in which a token is kept. It is random and long, so this needs no salt."""
    return sha256(token.encode(errors="replace")).digest()


def login_link(address: str, token: str) -> str:
    """A browser sends no fragment, so the token reaches no proxy's log and no link preview."""
    return f"{address.rstrip('/')}/login#{token}"


class Answer(Struct, frozen=True):
    """A result, or a failure with its cause in English."""

    result: Any = None
    failure: Failure | None = None
    message: str = ""


class Token(Struct, frozen=True):
    """The secret of a link or of a session."""

    token: str


class Opened(Struct, frozen=True):
    """A new session, and whether its link was an https address."""

    token: str
    is_tls: bool


class Call(Struct, frozen=True):
    """A command of the control socket, to be run with the rights of a session's holder."""

    token: str
    command: str
    arguments: dict[str, Any]
    # The channel that it concerns, if one.
    network: str | None = None
    channel: str | None = None


class Holder(Struct, frozen=True):
    """Who has a session, and their rights at this moment."""

    name: str
    # None for the bot's operator.
    network: str | None = None
    # A moderator of that whole network.
    is_moderator: bool = False
    # The channels in which they may rule, and those of them whose settings they may change.
    moderated: tuple[str, ...] = ()
    owned: tuple[str, ...] = ()

    @property
    def is_operator(self) -> bool:
        return self.network is None

    def moderates_all(self, network: str) -> bool:
        return self.is_operator or (self.is_moderator and network == self.network)

    def moderates(self, network: str, channel: str) -> bool:
        is_own = network == self.network and channel in self.moderated
        return is_own or self.moderates_all(network)

    def owns(self, network: str, channel: str) -> bool:
        return self.is_operator or (network == self.network and channel in self.owned)


class Difference(Struct, frozen=True):
    """Something that a ruling would change, in words."""

    what: str
    before: str
    after: str


class Preview(Struct, frozen=True):
    """What a ruling would do if it were made now."""

    # What the channel would be told, without the reason. Empty if it cannot be tried out.
    line: str = ""
    tells_reason: bool = False
    needs_reason: bool = True
    differences: tuple[Difference, ...] = ()


class SettingField(Struct, frozen=True):
    """One key of a channel's form. Its value is as it would be typed after `!set`."""

    key: str
    # The title of its game, if it has one.
    game: str
    value: str
    meaning: str
    takes: str
    # The words that it takes, if it takes only one of a few.
    choices: tuple[str, ...]
    is_locked: bool
    # It was set for this channel, and so can be unset.
    is_own: bool


class ScheduleEntry(Struct, frozen=True):
    """A start that is yet to come. Without `is_own` it is the config's, and cannot be removed."""

    when: str
    start: str
    is_own: bool


class ChannelForm(Struct, frozen=True):
    """All that a channel's owners can change."""

    settings: tuple[SettingField, ...]
    schedule: tuple[ScheduleEntry, ...]
    timezone: str
    warnings: tuple[str, ...]
