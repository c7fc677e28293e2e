"""Quiz night's own events."""

from quizlog.games.engine.events import Event, OpenRoundEvent, PlayerId, Record, RoundEvent


class Arranged(Event, frozen=True):
    """Where the questions come from, and how many there will be."""

    TYPE = "quiz_night.arranged"
    questions: int
    # Known beforehand only of a set that is asked in order.
    parts: int | None = None
    # None for the channel's own bank.
    set: str | None = None


class Numbered(OpenRoundEvent, frozen=True):
    """A round's place in the night."""

    TYPE = "quiz_night.numbered"
    number: int
    of: int
    part: int
    # None in a part that has no one category.
    category: str | None = None


class TeamAnswered(OpenRoundEvent, frozen=True):
    """A team has given its answer. That is no secret, unlike what it was."""

    TYPE = "quiz_night.answered"
    team: int


class Mark(Record, frozen=True):
    """A team's answer: who gave it, and the time that it counts with in a tie."""

    team: int
    player: PlayerId
    ms: int
    right: bool = False


class Marked(RoundEvent, frozen=True):
    """The answers of a round, as it closes. An ended match is loaded without its attempts."""

    TYPE = "quiz_night.marked"
    marks: tuple[Mark, ...]
    # Some had less of a chance to be quick, so all count with the same time.
    levelled: bool = False


class PartEnded(Event, frozen=True):
    """A part is over, and another follows."""

    TYPE = "quiz_night.part_ended"
    part: int


ALL = (Arranged, Numbered, TeamAnswered, Marked, PartEnded)
