"""The inputs from which a match's events are decided."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from msgspec import Struct

from quizlog.games.engine.events import Attempted, Cause, Place, PlayerId
from quizlog.games.engine.match import Match
from quizlog_config.values import Who


class Rank(IntEnum):
    """A user's standing in the channel, for permissions. Moderators rank as operators."""

    ANYONE = 0
    VOICED = 1
    OPS = 2

    def meets(self, who: Who) -> bool:
        return self >= Rank[who.upper()]


class Actor(Struct, frozen=True):
    """The player who sent a command or a line."""

    player: PlayerId
    # Looked up for commands only.
    rank: Rank = Rank.ANYONE
    # Other players of the match who may be the same person: they share a connection or an address.
    doubles: frozenset[PlayerId] = frozenset()
    # The channel of their seat, or else of their line. None for the match's home.
    place: Place | None = None


# Who gives the command of a start from a schedule or the shell.
NOBODY = Actor(PlayerId(""), Rank.OPS)


class Command(Struct, frozen=True):
    """A player's game command, such as `!play`, with the text that follows it."""

    actor: Actor
    name: str
    arguments: str = ""
    private: bool = False


class Typed(Struct, frozen=True, gc=False):
    """A line that may be an answer. `said` is set when it came with `!say`, which is cut off."""

    actor: Actor
    text: str
    private: bool = False
    said: bool = False
    server_time: str | None = None
    message_id: str | None = None
    # Seconds by which its channel got the question later than the first of the match's channels.
    delay: float = 0.0
    # Its channel's time is up, though another's is not.
    is_overdue: bool = False


class Begin(Struct, frozen=True):
    """A match's first input. With no command it continues the `previous` one, unless `unasked`."""

    command: Command | None
    previous: Match[Any, Any] | None = None
    # The game starts by itself, in an idle channel.
    unasked: bool = False


class Written(Struct, frozen=True):
    """The window's prompt, or the line for one of its cues, has gone to the socket."""

    cue: bool = False


class Confirmed(Struct, frozen=True):
    """The server has taken the window's prompt."""


class Due(Struct, frozen=True):
    """The deadline has passed and, if silence would cost anyone, the link is known to be up."""

    # The server may have dropped lines since the window's prompt, except those of the `spared`.
    rushed: bool = False
    spared: frozenset[PlayerId] = frozenset()
    # How many players can answer at once without the server dropping lines. None is any number.
    group: int | None = None


class Interrupt(Struct, frozen=True):
    """The bot has noticed an outage, so play must pause."""

    cause: Cause
    unnoticed_seconds: float = 0.0
    place: Place | None = None


class Resume(Struct, frozen=True):
    """The outage is over, so play can go on, though perhaps `without` some linked channels."""

    without: frozenset[Place] = frozenset()


class Withdraw(Struct, frozen=True):
    """A linked channel leaves the match. The rules are given this once its seats are left."""

    place: Place


class GiveWay(Struct, frozen=True):
    """A scheduled match is due, so this one ends if it has no end of its own."""


class Split(Struct, frozen=True):
    """A netsplit has taken these players away. With each comes how long they were quiet before."""

    quiet_seconds: Mapping[PlayerId, float]


class Expired(Struct, frozen=True):
    """A window's time is up. In every game, the end of a `pause` brings the next question."""

    window: str


class Cue(Struct, frozen=True):
    """The window has reached one of its cues, counted from 1."""

    window: str
    number: int


# What the runner gives to `decide`. A `Move` is what `decide` passes on to a game's own rules.
_Outage = Interrupt | Resume | Split | Withdraw
Input = Begin | Command | Typed | Written | Confirmed | Due | GiveWay | _Outage
# An attempt comes to the rules once it is stored, and only if it is right or a pick that counts.
Move = Begin | Command | Attempted | Expired | Cue | Withdraw
