"""The events of a disqualification, and of its undoing."""

from quizlog.games.engine.events import Event, PlayerId, Record, RoundEvent


class Finish(Record, frozen=True):
    """Who had one answer of a closed round right, in order. The first of them scored."""

    round: int
    players: tuple[PlayerId, ...]
    # In a list, its place among the question's answers.
    item: int | None = None


class Disqualified(Event, frozen=True):
    """These players, who count as one, score nothing in this match."""

    TYPE = "ruling.disqualified"
    ruling: str
    players: tuple[PlayerId, ...]
    # Rounds that they won ahead of someone. Stored, since ended matches load without attempts.
    finishes: tuple[Finish, ...] = ()


class Reinstated(Event, frozen=True):
    """The disqualification that the ruling `undoes` made no longer holds in this match."""

    TYPE = "ruling.reinstated"
    ruling: str
    undoes: str


class PointsWithheld(RoundEvent, frozen=True):
    """Points of a live round that its reveal must not book. A negative number restores them."""

    TYPE = "points.withheld"
    player: PlayerId
    points: int


class SpanChosen(Event, frozen=True):
    """What a disqualification for a span of time covers. It directly follows its ruling."""

    TYPE = "ruling.span_chosen"
    ruling: str
    players: tuple[PlayerId, ...]
    # The newest first.
    matches: tuple[str, ...]
    # In milliseconds since 1970; None leaves that side open.
    since: int | None = None
    before: int | None = None


class SpanSettled(Event, frozen=True):
    """A disqualification for a span of time, or its undoing, has reached all its matches."""

    TYPE = "ruling.span_settled"
    ruling: str


DISQUALIFICATION_EVENTS: tuple[type[Event], ...] = (
    Disqualified,
    Reinstated,
    PointsWithheld,
    SpanChosen,
    SpanSettled,
)
