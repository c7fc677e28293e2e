"""The events of a channel's seasons. They hold ids, and no names."""

from typing import NamedTuple

from quizlog.eventlog import streams
from quizlog.games.engine.events import Event, Place, PlayerId, Record


def stream_of(place: Place) -> str:
    return streams.named("seasons", *place)


class TeamRef(NamedTuple):
    """A team of one match. That is where its name is, and can be erased."""

    match: str
    number: int


class Title(Record, frozen=True):
    """Who led one game's board over a season. Several share it in a tie."""

    game: str
    players: tuple[PlayerId, ...] = ()
    score: float = 0
    # Where teams make a league, those that led it. `players` are all who played for them.
    teams: tuple[TeamRef, ...] = ()


class SeasonEvent(Event, frozen=True):
    """Any event of a channel's seasons. `season` is a name such as 2030-12."""

    network: str
    channel: str
    season: str


class SeasonOpened(SeasonEvent, frozen=True):
    """It takes the place of one that is still open, which then has no champions."""

    TYPE = "season.opened"
    # In milliseconds since 1970.
    since: int
    before: int


class SeasonCalledOff(SeasonEvent, frozen=True):
    """The channel has turned seasons off before this one's end."""

    TYPE = "season.called_off"


class SeasonClosed(SeasonEvent, frozen=True):
    """A season is over. It has a title for each game in which someone scored."""

    TYPE = "season.closed"
    titles: tuple[Title, ...] = ()


class TitleCorrected(SeasonEvent, frozen=True):
    """A ruling has changed a closed season. With no players, the game has no champion any more."""

    TYPE = "season.corrected"
    title: Title
    # Not if only the score differs, or the champion was merged into another player.
    changes_hands: bool = False


SEASON_EVENTS: tuple[type[SeasonEvent], ...] = (
    SeasonOpened,
    SeasonCalledOff,
    SeasonClosed,
    TitleCorrected,
)
