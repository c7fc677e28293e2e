"""Disputes, reports and rulings. What a ruling changes is stored beside it, like any score."""

from typing import Literal, Self

from msgspec.structs import replace

from quizlog.games.engine.events import (
    Event,
    OpenRoundEvent,
    PlayerId,
    Record,
    Result,
    RoundEvent,
    TeamResult,
    Words,
)


class Disputed(OpenRoundEvent, frozen=True):
    """A player asks the moderators to look at how a round was judged."""

    TYPE = "dispute.raised"
    player: PlayerId
    personal: Words | None = None
    # The bot has raised it for a player who was silent just before a netsplit.
    by_split: bool = False


class Reported(RoundEvent, frozen=True):
    """A player reports a faulty question. Hidden while it is live: the text may hold the answer."""

    TYPE = "question.reported"
    player: PlayerId
    question: int
    # Where the question was at the time. Paths are private: only `quizlog reports` shows them.
    file: str | None = None
    line: int | None = None
    personal: Words | None = None

    def shown(self, revealed: bool) -> Self | None:
        return replace(self, file=None, line=None) if revealed else None


# An undo may have no reason. The dash needs no translation.
NO_REASON = "-"
Complaints = Literal["disputes", "reports"]


class Grounds(Record, frozen=True):
    """Who made a ruling and why. It is personal data, which can be erased."""

    by: str
    reason: str


class Ruled(Event, frozen=True):
    """A moderator's ruling, stored in the stream of the match that it concerns, or the ledger's."""

    TYPE = "ruling.made"
    id: str
    kind: str
    network: str
    # The channels in which the ruling is announced.
    channels: tuple[str, ...] = ()
    round: int | None = None
    player: PlayerId | None = None
    points: int = 0
    into: PlayerId | None = None
    undoes: str | None = None
    # The key of the question that is retired or edited, or that accepts `answer` too.
    question: int | None = None
    answer: str | None = None
    # Of a ban: how long it lasts, if not for good, and whether it holds on the whole network.
    seconds: int = 0
    everywhere: bool = False
    # The bans that this lifts.
    lifts: tuple[str, ...] = ()
    # The game whose scores are imported.
    game: str | None = None
    # None from the command line.
    moderator: PlayerId | None = None
    # No bot was running to tell the channels.
    untold: bool = False
    personal: Grounds | None = None
    # What a dismissal closes. Those of version 0.1.0 do not say, and closed both.
    closes: Complaints | None = None
    # How many a disqualification for a span of time covers.
    matches: int = 0
    # It holds only in the first of `channels`, though its kind or its stream reaches further.
    local: bool = False
    # The number of the submission that is approved or rejected, or that waits again.
    submission: int | None = None
    # The kind of flag that is cleared.
    flag: str | None = None
    # Whose final answers in the round an accepted answer has made right.
    credited: tuple[PlayerId, ...] = ()

    @property
    def subject(self) -> PlayerId | None:
        return self.moderator

    @property
    def is_on_submission(self) -> bool:
        """Its reason may quote a question that no round has revealed."""
        return self.round is None and self.kind in ("edit", "approve", "reject")

    def shown(self, revealed: bool) -> Self:
        return self if revealed else replace(self, question=None, answer=None, personal=None)


class AnswerAdded(RoundEvent, frozen=True):
    """A ruling has made one more answer right while its question is live here."""

    TYPE = "round.answer_added"
    answer: str
    # Whose final answers it makes right.
    credited: tuple[PlayerId, ...] = ()


class PointsChange(Record, frozen=True):
    """The points that a ruling gives to one player in one round, or takes away."""

    # 0 for the match as a whole.
    round: int
    player: PlayerId
    points: int


class RoundChange(Record, frozen=True):
    """A round's winner, and whether it is void, after a ruling has changed it."""

    round: int
    winner: PlayerId | None
    voided: bool


class ScoresCorrected(Event, frozen=True):
    """The difference that a ruling makes, and the match's result from then on."""

    TYPE = "ruling.corrected"
    ruling: str
    points: tuple[PointsChange, ...] = ()
    rounds: tuple[RoundChange, ...] = ()
    voided: bool = False
    winners: tuple[PlayerId, ...] = ()
    results: tuple[Result, ...] = ()
    teams: tuple[TeamResult, ...] = ()


class AfterRuling(Event, frozen=True, kw_only=True):
    """An event that a ruling can cause, in the ruled match or in another."""

    ruling: str | None = None
    ruled_match: str | None = None

    def cause(self, match_id: str) -> str:
        """The ruling in words, for a replay of that match."""
        where = "" if self.ruled_match in (None, match_id) else f" on match {self.ruled_match}"
        return f"ruling {self.ruling}{where}" if self.ruling else "a ruling"


class PlayerAliased(AfterRuling, frozen=True):
    """From here on a player counts as another or, with None, as themselves again."""

    TYPE = "player.aliased"
    player: PlayerId
    same_as: PlayerId | None = None


RULING_EVENTS: tuple[type[Event], ...] = (
    Disputed,
    Reported,
    Ruled,
    AnswerAdded,
    ScoresCorrected,
    PlayerAliased,
)
