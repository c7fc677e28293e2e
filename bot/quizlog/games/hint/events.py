"""Hint's own events."""

from typing import Literal, Self

from msgspec.structs import replace

from quizlog.games.engine.events import Event, OpenRoundEvent, PlayerId, Record, RoundEvent
from quizlog.games.engine.ruling_events import AfterRuling
from quizlog.questions.model import Question


class Score(Record, frozen=True):
    """A number of points that one player holds, gains or loses."""

    player: PlayerId
    points: int


class Share(Record, frozen=True):
    """A merged player's part of another's entry."""

    player: PlayerId
    entry: PlayerId
    points: int


class Idle(Record, frozen=True):
    """For how many rounds a player on the board has neither scored nor lost a point by melting."""

    player: PlayerId
    rounds: int


class Puzzle(Record, frozen=True):
    """A host's question, with its answer scrambled."""

    question: Question
    scramble: str


class BoardCarried(Event, frozen=True):
    """The board as the channel's last match left it, with each player's count towards melting."""

    TYPE = "hint.board_carried"
    # In the order in which they last scored, which breaks ties.
    board: tuple[Score, ...]
    # Only in logs of 0.1.0, which kept one count for the whole board.
    rounds_since_melting: int = 0
    scorers_since_melting: tuple[PlayerId, ...] = ()
    # The match in which the board began.
    since: str | None = None
    debts: tuple[Score, ...] = ()
    shares: tuple[Share, ...] = ()
    idle: tuple[Idle, ...] = ()


class BoardCorrected(AfterRuling, frozen=True):
    """Follows a ruling on this match or an earlier one that was played on the same board."""

    TYPE = "hint.board_corrected"
    changes: tuple[Score, ...]


class BoardCleared(Event, frozen=True):
    """The board is emptied, by a win or by a host's `-n`."""

    TYPE = "hint.board_cleared"
    # None when a win cleared it.
    by: PlayerId | None = None


class PuzzleQueued(Event, frozen=True):
    """A host has sent a puzzle, which waits for its round."""

    TYPE = "hint.puzzle_queued"
    host: PlayerId
    puzzle: Puzzle | None
    clears: bool = False
    # It was already waiting in the match before.
    carried: bool = False

    def shown(self, revealed: bool) -> Self:
        # It may outlive this match and be live in the next, so it is shown only as a round.
        return replace(self, puzzle=None)


class RoundsOrdered(Event, frozen=True):
    """A player or a schedule has asked the bot, with `!scramble`, to host this many rounds."""

    TYPE = "hint.rounds_ordered"
    player: PlayerId | None
    rounds: int


class HostingStopped(Event, frozen=True):
    """The bot draws no more rounds."""

    TYPE = "hint.hosting_stopped"
    reason: Literal["all rounds played", "nobody spoke", "no questions"]


class Scrambled(OpenRoundEvent, frozen=True):
    """The scramble that a round shows, and the points for solving it."""

    TYPE = "hint.scrambled"
    scramble: str
    points: int


class PointsLost(RoundEvent, frozen=True):
    """Players lose points: all of them at a timeout, or by melting those who have not scored."""

    TYPE = "hint.points_lost"
    cause: Literal["timeout", "melting"]
    losses: tuple[Score, ...]


ALL = (
    BoardCarried,
    BoardCleared,
    BoardCorrected,
    PuzzleQueued,
    RoundsOrdered,
    HostingStopped,
    Scrambled,
    PointsLost,
)
