"""The settings and state of 1 vs 100, and how events change the state."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from quizlog.games.engine.events import Event, PlayerId, RoundClosed, RoundPosed, SilenceExcused
from quizlog.games.engine.match import Match
from quizlog.games.engine.multiple_choice import Labels
from quizlog.games.one_vs_100.events import ContestantChosen, Joker, JokerPlayed
from quizlog_config.values import About, Judging, Pause, Seconds, Section, Source

JOKERS: tuple[Joker, ...] = ("pass", "two answers", "one removed")
LABELS = Labels("ABC")


class Settings(Section, frozen=True):
    """What a channel's config can set for 1 vs 100."""

    BANKS: ClassVar[Mapping[str, str | None]] = {
        "selection_questions": "questions_selection.txt",
        "questions": "questions.txt",
    }

    signup_seconds: Seconds = 90.0
    selection_seconds: Seconds = 30.0
    wall_seconds: Seconds = 30.0
    contestant_seconds: Seconds = 30.0
    pause_seconds: Pause = 5.0
    judging: Judging = "lenient"
    selection_questions: tuple[Source, ...] = ()
    questions: tuple[Source, ...] = ()

    ABOUT: ClassVar[Mapping[str, About]] = {
        "signup_seconds": About("How long sign-up lasts, in seconds."),
        "selection_seconds": About("How long the question that selects a contestant stays open."),
        "wall_seconds": About("How many seconds the wall has to answer."),
        "contestant_seconds": About("How many seconds the contestant has to answer."),
        "pause_seconds": About("The pause between questions, in seconds."),
        "judging": About("Whether a surname alone and the like will do, or only the answer."),
        "selection_questions": About("The bank for selecting a contestant."),
        "questions": About("The bank that the questions come from."),
    }


class Play(Struct, frozen=True):
    """This game's part of a match's state: the contestant, the wall and the jokers."""

    failed_selections: int = 0
    contestant: PlayerId | None = None
    # Those who are still in.
    wall: tuple[PlayerId, ...] = ()
    # Those of them who sit out the latest question, since a netsplit kept it from them.
    spared: tuple[PlayerId, ...] = ()
    jokers: tuple[Joker, ...] = JOKERS
    # The joker played on the latest question, and the choice that it took away.
    joker: Joker | None = None
    removed: int | None = None


WallMatch = Match[Settings, Play]


def in_play(match: WallMatch) -> tuple[PlayerId, ...]:
    contestant = match.play.contestant
    return match.seats.staying((contestant, *match.play.wall) if contestant else None)


def apply(match: WallMatch, event: Event) -> Play:
    play = match.play
    match event:
        case ContestantChosen():
            return replace(play, contestant=event.player, wall=event.wall)
        case RoundPosed():
            return replace(play, joker=None, removed=None, spared=())
        case SilenceExcused():
            wall = tuple(each for each in match.seats.taken if each in play.wall + event.players)
            return replace(play, wall=wall, spared=play.spared + event.players)
        case JokerPlayed():
            return replace(play, jokers=play.jokers[1:], joker=event.joker, removed=event.removed)
        case RoundClosed(outcome="timeout"):
            return replace(play, failed_selections=play.failed_selections + 1)
        case RoundClosed(outcome="judged"):
            return replace(play, wall=tuple(each for each in play.wall if each not in event.wrong))
        case RoundClosed(outcome="voided") if play.joker:
            return replace(play, jokers=(play.joker, *play.jokers), joker=None, removed=None)
    return play
