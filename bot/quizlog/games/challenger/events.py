"""The facts of Challenger, beside the shared ones.

The log numbers each question as a round. What players call a round, which may hold a question for
each of them, is a lap here.
"""

from typing import Literal

from quizlog.games.engine.events import Event, PlayerId, Result

Mode = Literal["same", "different"]


class Arranged(Event, frozen=True):
    TYPE = "challenger.arranged"
    mode: Mode
    laps: int


class LapDrawn(Event, frozen=True):
    TYPE = "challenger.lap_drawn"
    level: int
    order: tuple[PlayerId, ...]


class HighScoresEntered(Event, frozen=True):
    TYPE = "challenger.high_scores_entered"
    # The channel's list, and those who have just entered it or bettered their entry.
    top: tuple[Result, ...]
    new: tuple[PlayerId, ...]


ALL = (Arranged, LapDrawn, HighScoresEntered)
