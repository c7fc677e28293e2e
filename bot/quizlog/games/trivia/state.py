"""Trivia's settings and state, and how events change the state."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from quizlog.games.engine.events import (
    Attempted,
    CueWritten,
    Event,
    PlayerId,
    PromptWritten,
    RoundClosed,
    RoundPosed,
)
from quizlog.games.engine.match import Match
from quizlog.games.trivia import events as facts
from quizlog.games.trivia.events import Streak
from quizlog.games.trivia.masks import CLUES
from quizlog_config.values import About, Judging, Pause, Seconds, Section, Source

# This many recent rounds decide who may skip, and whether anyone is still playing.
RECENT_ROUNDS = 3
QUESTION = "question"
# The reason for the wrong one of two answers.
OTHER_SIDE = "the other answer"


class Settings(Section, frozen=True):
    """What a channel's config can set for Trivia."""

    BANKS: ClassVar[Mapping[str, str | None]] = {"questions": None}

    round_seconds: Seconds = 45.0
    pause_seconds: Pause = 5.0
    judging: Judging = "lenient"
    typos: bool = False
    autostart: bool = False
    questions: tuple[Source, ...] = ()

    ABOUT: ClassVar[Mapping[str, About]] = {
        "round_seconds": About("How long a question stays open, in seconds."),
        "pause_seconds": About("The pause between questions, in seconds."),
        "judging": About("Whether a surname alone and the like will do, or only the answer."),
        "typos": About("Whether a slip in a long word is forgiven."),
        "autostart": About("Whether an endless game begins when someone joins or speaks."),
        "questions": About("The bank that the questions come from."),
    }


class Asking(Struct, frozen=True):
    """The state of the latest question: its clues, the items found and the votes to skip."""

    mask: str = ""
    clues: int = 0
    latest_clue: str = ""
    # The clue that the channel has, and those that are still in the bot's queue.
    shown: int = 0
    unsent: tuple[int, ...] = ()
    found: frozenset[int] = frozenset()
    skippers: frozenset[PlayerId] = frozenset()
    clue_at: float = 0.0
    # Who has had their one try at a yes-or-no question.
    tried: frozenset[PlayerId] = frozenset()


class Play(Struct, frozen=True):
    """Trivia's part of a match's state: its length, the question, who plays, and streaks."""

    rounds: int = 0
    category: str | None = None
    level: int | None = None
    # Voided rounds do not count, here or in `recent`.
    played: int = 0
    asking: Asking = Asking()
    # Who has played since the last round closed, and in each of the rounds before.
    playing: frozenset[PlayerId] = frozenset()
    recent: tuple[frozenset[PlayerId], ...] = ()
    # As they stood before this match. `results.streaks` adds the match's own rounds.
    streak: Streak | None = None
    record: Streak | None = None

    @property
    def active(self) -> frozenset[PlayerId]:
        return self.playing.union(*self.recent)


TriviaMatch = Match[Settings, Play]


def is_list(match: TriviaMatch) -> bool:
    return match.current_round.question.kind == "list"


def worth(match: TriviaMatch) -> int:
    """The points for a right answer now. A clue that is not yet sent does not lower them."""
    return worth_after(match, match.play.asking.shown)


def worth_after(match: TriviaMatch, clues: int) -> int:
    return 1 if is_list(match) else CLUES + 1 - clues


def holders(match: TriviaMatch) -> set[PlayerId]:
    return {*match.card.totals(), *match.play.active, *match.card.disqualified}


def apply(match: TriviaMatch, event: Event) -> Play:
    play = match.play
    match event:
        case Attempted(verdict="wrong") if event.reason == OTHER_SIDE:
            asking = replace(play.asking, tried=play.asking.tried | {event.player})
            return replace(play, asking=asking, playing=play.playing | {event.player})
        case Attempted(private=False) | facts.ClueAsked() if event.player not in play.playing:
            return replace(play, playing=play.playing | {event.player})
        case RoundPosed():
            return replace(play, asking=Asking())
        case RoundClosed() if event.outcome != "voided":
            recent = (*play.recent, play.playing)[-RECENT_ROUNDS:]
            return replace(play, played=play.played + 1, playing=frozenset(), recent=recent)
        case facts.Ordered():
            return replace(play, rounds=event.rounds, category=event.category, level=event.level)
        case facts.RecordCarried() | facts.StreakCarried() | facts.PlayContinued():
            return _with_carried(play, event)
        case facts.Masked():
            return replace(play, asking=Asking(event.mask))
        case facts.ClueGiven() | CueWritten() | PromptWritten():
            return replace(play, asking=_with_clues(play.asking, event, match.clock))
        case facts.ItemFound():
            return replace(
                play, asking=replace(play.asking, found=play.asking.found | {event.item})
            )
        case facts.SkipVoted():
            asking = replace(play.asking, skippers=play.asking.skippers | {event.player})
            return replace(play, asking=asking, playing=play.playing | {event.player})
    return play


def _with_carried(
    play: Play, event: facts.RecordCarried | facts.StreakCarried | facts.PlayContinued
) -> Play:
    if isinstance(event, facts.RecordCarried):
        return replace(play, record=event.record)
    if isinstance(event, facts.PlayContinued):
        play = replace(play, recent=tuple(map(frozenset, event.recent)))
    return replace(play, streak=event.streak)


def _with_clues(asking: Asking, event: Event, now: float) -> Asking:
    if isinstance(event, facts.ClueGiven):
        unsent = (*asking.unsent, event.number)
        return replace(
            asking, clues=event.number, latest_clue=event.mask, unsent=unsent, clue_at=now
        )
    if isinstance(event, CueWritten) and asking.unsent:
        return replace(asking, shown=asking.unsent[0], unsent=asking.unsent[1:])
    # A question that is asked again shows every clue given so far.
    return replace(asking, shown=asking.clues, unsent=())
