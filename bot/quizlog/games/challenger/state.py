"""Challenger's settings and state, and how events change the state."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from quizlog.games.challenger.events import Arranged, LapDrawn, Mode
from quizlog.games.engine.events import Event, PlayerId, RoundClosed
from quizlog.games.engine.match import Match
from quizlog.games.engine.multiple_choice import Labels
from quizlog_config.values import About, Pause, Seconds, Section, Source

LABELS = Labels("1234", "ABCD")


class Settings(Section, frozen=True):
    """What a channel's config can set for Challenger."""

    BANKS: ClassVar[Mapping[str, str | None]] = {"questions": None}

    signup_seconds: Seconds = 60.0
    answer_seconds: Seconds = 30.0
    pause_seconds: Pause = 3.0
    learnt_levels: bool = False
    questions: tuple[Source, ...] = ()

    ABOUT: ClassVar[Mapping[str, About]] = {
        "signup_seconds": About("How long sign-up lasts, in seconds."),
        "answer_seconds": About("How long a question stays open, in seconds."),
        "pause_seconds": About("The pause between questions, in seconds."),
        "learnt_levels": About("Whether the levels follow how hard the questions have proved."),
        "questions": About("The bank that the questions come from."),
    }


class Play(Struct, frozen=True):
    """Challenger's part of a match's state: the mode, and the progress through the laps."""

    mode: Mode = "same"
    laps: int = 0
    # The level of each lap so far.
    levels: tuple[int, ...] = ()
    # Those who have yet to be judged in this lap, in its order.
    to_play: tuple[PlayerId, ...] = ()


ChallengerMatch = Match[Settings, Play]


def apply(match: ChallengerMatch, event: Event) -> Play:
    play = match.play
    match event:
        case Arranged():
            return replace(play, mode=event.mode, laps=event.laps)
        case LapDrawn():
            return replace(play, levels=(*play.levels, event.level), to_play=event.order)
        case RoundClosed(outcome="judged"):
            judged = event.right + event.wrong
            return replace(play, to_play=tuple(each for each in play.to_play if each not in judged))
    return play
