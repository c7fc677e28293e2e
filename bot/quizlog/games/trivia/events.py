"""Trivia's own events."""

from quizlog.games.engine.events import Event, OpenRoundEvent, PlayerId, Record, RoundEvent
from quizlog.games.engine.ruling_events import AfterRuling


class Streak(Record, frozen=True):
    """A player's run of rounds won in a row."""

    player: PlayerId
    length: int


class Ordered(Event, frozen=True):
    """A match's length and category are set, by `!trivia`, by autostart or by the match before."""

    TYPE = "trivia.ordered"
    # 0 is endless.
    rounds: int
    category: str | None = None
    autostarted: bool = False
    level: int | None = None


class RecordCarried(AfterRuling, frozen=True):
    """The channel's longest streak before this match. A ruling on an earlier one may restate it."""

    TYPE = "trivia.record_carried"
    record: Streak | None = None


class StreakCarried(AfterRuling, frozen=True):
    """A ruling on an earlier match restates the streak that an endless game took into this one."""

    TYPE = "trivia.streak_carried"
    streak: Streak | None = None


class PlayContinued(Event, frozen=True):
    """What an endless game takes from one match into the next."""

    TYPE = "trivia.continued"
    streak: Streak | None = None
    # Who played in each of the last rounds.
    recent: tuple[tuple[PlayerId, ...], ...] = ()


class Masked(OpenRoundEvent, frozen=True):
    """What is asked along with the question: the answer's mask, or its scramble."""

    TYPE = "trivia.masked"
    mask: str


class ClueGiven(RoundEvent, frozen=True):
    """Hidden while its round is live, since the log has it before the channel does."""

    TYPE = "trivia.clue"
    # 1 or 2. A very short answer has no second clue, or none at all.
    number: int
    mask: str


class ClueAsked(OpenRoundEvent, frozen=True):
    """A player has typed `!clue`, so the next one comes early."""

    TYPE = "trivia.clue_asked"
    player: PlayerId


class ItemFound(RoundEvent, frozen=True):
    """A player has named one of the answers of a list question."""

    TYPE = "trivia.item_found"
    player: PlayerId
    # Its place among the question's answers.
    item: int


class SkipVoted(OpenRoundEvent, frozen=True):
    """A player has typed `!skip`. The question is skipped once `votes` reaches `needed`."""

    TYPE = "trivia.skip_voted"
    player: PlayerId
    votes: int
    needed: int


class StreakReached(RoundEvent, frozen=True):
    """A player has won this round and at least the one before."""

    TYPE = "trivia.streak"
    player: PlayerId
    length: int
    is_record: bool = False
    # The streak was the record before this round too.
    was_record: bool = False


ALL = (
    Ordered,
    RecordCarried,
    StreakCarried,
    PlayContinued,
    Masked,
    ClueGiven,
    ClueAsked,
    ItemFound,
    SkipVoted,
    StreakReached,
)
