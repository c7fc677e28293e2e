"""Challenger's own events.

The log numbers each question as a round. What players call a round, which may hold a question for
each of them, is a lap here.
"""

from typing import Literal

from quizlog.games.engine.events import Event, PlayerId, Result

Mode = Literal["same", "different"]


class Arranged(Event, frozen=True):
    """The mode and length are set: at the start, and again if a lone player must change mode."""

    TYPE = "challenger.arranged"
    mode: Mode
    laps: int


class LapDrawn(Event, frozen=True):
    """A lap begins, with its level and its order of players chosen at random."""

    TYPE = "challenger.lap_drawn"
    level: int
    order: tuple[PlayerId, ...]


class HighScoresEntered(Event, frozen=True):
    """A final result has got into the channel's high scores."""

    TYPE = "challenger.high_scores_entered"
    # The channel's list, and those who have just entered it or bettered their entry.
    top: tuple[Result, ...]
    new: tuple[PlayerId, ...]


ALL = (Arranged, LapDrawn, HighScoresEntered)
