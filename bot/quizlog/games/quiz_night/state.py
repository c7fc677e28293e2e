"""Quiz night's settings and state, and how events change the state."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from quizlog.games.engine import events as shared
from quizlog.games.engine.match import Match
from quizlog.games.engine.multiple_choice import Labels
from quizlog.games.engine.ruling_events import AnswerAdded
from quizlog.games.engine.turn import Turn
from quizlog.games.quiz_night import events as facts
from quizlog.games.quiz_night.events import Mark
from quizlog.questions.model import Question
from quizlog_config.values import About, Judging, Pause, Seconds, Section, Source

LETTERS = "ABCDEFGH"
# Windows.
ANSWER = "answer"
NEXT = "next"


class Settings(Section, frozen=True):
    """What a channel's config can set for Quiz night."""

    BANKS: ClassVar[Mapping[str, str | None]] = {"questions": None}

    signup_seconds: Seconds = 120.0
    answer_seconds: Seconds = 30.0
    pause_seconds: Pause = 5.0
    team_size: Annotated[int, Meta(ge=1, le=20)] = 6
    ordered: bool = False
    manual: bool = False
    judging: Judging = "lenient"
    questions: tuple[Source, ...] = ()

    ABOUT: ClassVar[Mapping[str, About]] = {
        "signup_seconds": About("How long sign-up lasts, in seconds."),
        "answer_seconds": About("How long a question stays open, in seconds."),
        "pause_seconds": About("The pause between questions, in seconds."),
        "team_size": About("The most players in a team."),
        "ordered": About("Whether all questions are asked, in file order. Else 20 are drawn."),
        "manual": About("Whether each question waits for the quizmaster."),
        "judging": About("Whether a surname alone and the like will do, or only the answer."),
        "questions": About("The bank that the questions come from."),
    }


class Asking(Struct, frozen=True):
    """The state of the latest question."""

    answered: frozenset[int] = frozenset()
    # By team. A reader has none of these while the round is live.
    marks: Mapping[int, Mark] = {}
    # It was asked again, or some had to send their answers again.
    is_disturbed: bool = False
    # An answer has come since, whose time cannot be compared with the others.
    is_uneven: bool = False


class Play(Struct, frozen=True):
    """Quiz night's part of a match's state: the progress through its parts, and the times."""

    set: str | None = None
    questions: int = 0
    parts: int | None = None
    # Of the latest round.
    question: int = 0
    part: int = 0
    category: str | None = None
    asking: Asking = Asking()
    is_part_over: bool = True
    # Void rounds count for neither.
    played: int = 0
    played_in_part: int = 0
    categories_had: frozenset[str] = frozenset()
    # By round and team.
    times: Mapping[int, Mapping[int, int]] = {}


NightMatch = Match[Settings, Play]
NightTurn = Turn[Settings, Play]


def labels_of(question: Question) -> Labels:
    return Labels(LETTERS[: len(question.choices)])


def apply(match: NightMatch, event: shared.Event) -> Play:
    play = match.play
    match event:
        case facts.Arranged():
            return replace(play, set=event.set, questions=event.questions, parts=event.parts)
        case facts.Numbered():
            return _numbered(play, event)
        case facts.Marked():
            times = {each.team: each.ms for each in event.marks}
            return replace(play, times={**play.times, event.round: times})
        case shared.RoundClosed(outcome="judged"):
            return replace(play, played=play.played + 1, played_in_part=play.played_in_part + 1)
        case facts.PartEnded():
            return replace(play, is_part_over=True, played_in_part=0)
    asking = _asking(match, event)
    return play if asking is play.asking else replace(play, asking=asking)


def _numbered(play: Play, event: facts.Numbered) -> Play:
    return replace(
        play,
        question=event.number,
        questions=event.of,
        part=event.part,
        category=event.category,
        asking=Asking(),
        is_part_over=False,
        categories_had=play.categories_had.union([event.category] if event.category else ()),
    )


def _asking(match: NightMatch, event: shared.Event) -> Asking:
    asking = match.play.asking
    match event:
        case shared.Attempted(counts=True) if team := match.seats.team_of(event.player):
            mark = Mark(team.number, event.player, event.ms, event.verdict == "right")
            marks = {**asking.marks, team.number: mark}
            return replace(asking, marks=marks, is_uneven=asking.is_disturbed)
        case facts.TeamAnswered():
            return replace(asking, answered=asking.answered | {event.team})
        case AnswerAdded():
            marks = {
                number: replace(mark, right=mark.right or mark.player in event.credited)
                for number, mark in asking.marks.items()
            }
            return replace(asking, marks=marks)
        case shared.WindowOpened(again=True) | shared.WindowExtended():
            return replace(asking, is_disturbed=True)
    return asking
