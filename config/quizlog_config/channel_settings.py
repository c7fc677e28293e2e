"""The settings of a channel that are not a game's own, with their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal
from zoneinfo import ZoneInfo

import msgspec

from quizlog_config.values import About, Pause, Seconds, Section, Source, Who, shaped

# As the meaning of an alias: the bot does not answer to that word. As a season: there are none.
OFF = "off"

ChannelName = Annotated[
    str, shaped(r"[#&][^\s,\x00-\x1f]{0,63}", 'one channel name with its #, such as "#games"')
]
Moderator = Annotated[
    str,
    shaped(
        r"(?i:account):\S+|[^\s!@]+![^\s!@]+@[^\s!@]*[^\s!@*?.][^\s!@]*",
        '"account:NAME" or a mask with a host, such as "*!*@staff.example.net"'
        " (anyone can take a nick)",
    ),
]
Ignored = Annotated[
    str,
    shaped(
        r"(?i:account):\S+|[^\s!@:]+(![^\s!@]+@[^\s!@]+)?",
        'a nick, "account:NAME" or a mask such as "*!*@bots.example.net"',
    ),
]
Prefix = Annotated[
    str, shaped(r"[^\w\s\x00-\x1f]{1,3}", 'one to three punctuation marks, such as "!"')
]
WebUrl = Annotated[
    str,
    shaped(
        r"(?=.{,120}\Z)https?://(?a:[\w.-]+|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?(?a:/[\w.~%/-]*)?",
        'an address of up to 120 characters, such as "https://quiz.example.net"',
    ),
]
Category = Annotated[str, shaped(r"[^\x00-\x1f]{1,100}", "the name of a category")]
Level = Annotated[int, msgspec.Meta(ge=1, le=5)]


class ScheduledStart(Section, frozen=True):
    """A game that starts by itself. `schedule_times.py` reads `when`."""

    when: str
    start: str


class ChannelSettings(Section, frozen=True):
    """The settings of a channel that hold for every game."""

    language: Literal["en", "de", "it"] = "en"
    prefix: Prefix = "!"
    colours: bool = True
    start_by: Who = "anyone"
    voice_players: bool | Literal["auto"] = "auto"
    resume_seconds: Pause = 60.0
    abandon_seconds: Seconds = 900.0
    soonest_seconds: Pause = 0.0
    public: bool = False
    web_url: WebUrl | None = None
    # Left out, these two are all games, and the time zone at the top of the file.
    games: tuple[str, ...] = ()
    timezone: str = "UTC"
    season: Literal["off", "week", "month", "quarter", "year"] = "off"
    categories: tuple[Category, ...] = ()
    levels: tuple[Level, ...] = ()
    moderators: tuple[Moderator, ...] = ()
    ignore: tuple[Ignored, ...] = ()
    aliases: dict[str, str] = msgspec.field(default_factory=dict)
    schedule: tuple[ScheduledStart, ...] = ()
    self_service: bool = False
    locked: tuple[str, ...] = ("web_url",)

    # These name people, so the log holds them only where they can be erased.
    PEOPLE: ClassVar[tuple[str, ...]] = ("moderators", "ignore")
    FOR_OPERATOR: ClassVar[tuple[str, ...]] = ("self_service", "locked")
    # A match neither needs nor stores these.
    NOT_OF_MATCHES: ClassVar[tuple[str, ...]] = (
        *("games", "timezone", "season", "categories", "levels", "aliases", "schedule"),
        *(*PEOPLE, *FOR_OPERATOR),
    )
    ABOUT: ClassVar[Mapping[str, About]] = {
        "language": About("The language that I speak."),
        "prefix": About("What a command begins with.", "! . ? @@ …"),
        "colours": About("Whether I use bold and colour."),
        "start_by": About("Who may start a game."),
        "voice_players": About("Whether I voice the players, if I am an operator."),
        # The bot's heartbeat follows the shortest of all channels.
        "resume_seconds": About(
            "After an outage of up to so many seconds, the open question is kept.", owners=(60, 900)
        ),
        "abandon_seconds": About("After an outage of so many seconds, the match is abandoned."),
        "soonest_seconds": About(
            "A right answer that comes sooner after its question is refused.", owners=(0, 4)
        ),
        "public": About("Whether the public web pages show this channel's matches."),
        "web_url": About("The address of the web pages, for links.", "https://quiz.example.net"),
        "games": About("The games that can be started."),
        "timezone": About("The time zone of schedules and leaderboards.", "Europe/Berlin, UTC, …"),
        "season": About("How long the leaderboards run until champions are named."),
        "categories": About("The categories that I ask from."),
        "levels": About("The levels that I ask from. Challenger plays all five.", "1 … 5, all"),
        "moderators": About(
            "Who may stop matches and rule on them, beside the operators.", "account:NAME, *!*@HOST"
        ),
        "ignore": About("Whom I do not listen to.", "NICK, account:NAME, *!*@HOST"),
        "aliases": About(
            "Other words for commands. With off, I leave a word to another bot.",
            "aliases.WORD COMMAND, aliases.WORD off",
        ),
        "schedule": About(
            "The games that I start by myself.", '[{ when = "fri 20:00", start = "trivia 50" }]'
        ),
        "self_service": About("Whether the channel's owners may change its settings."),
        "locked": About("The settings that owners cannot change."),
    }


@dataclass(frozen=True)
class ChannelConfig:
    """A channel, with all layers of its settings applied."""

    name: str
    settings: ChannelSettings
    games: Mapping[str, Section]
    timezone: ZoneInfo
    key: str | None = field(default=None, repr=False)
    # True if the config file does not list the channel.
    is_invited: bool = False
    # The banks that have a name: those of `[banks]`, and the starter banks.
    banks: Mapping[str, tuple[Source, ...]] = field(default_factory=dict, repr=False)


def channel_name(spelling: str) -> str:
    """The log knows a channel by its lower-case name, so that respelling it loses no board.

    Only A to Z are lowered: on most servers #Übung and #übung are two channels.
    """
    return spelling.encode(errors="replace").lower().decode()
