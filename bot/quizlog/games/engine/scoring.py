"""The ways of scoring: what a game's standings count, and how a score is shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeVar

from quizlog.games.engine.translator import Translator, percent

T = TypeVar("T")
# What one match adds to a score. Points and wins are summed; of per cents the best counts.
Measure = Enum("Measure", ["POINTS", "WINS", "PERCENT"])


@dataclass(frozen=True)
class Scoring:
    """A way of scoring: all that leaderboards, `!stats`, pages and rulings need to know of it."""

    # Stored with each match, so it never changes.
    name: str
    title: str
    measure: Measure
    # For `!stats`, from a player's score, the matches played, and the wins in words.
    describe: Callable[[Translator, float, int, str], list[str]]
    unit: str = ""
    # Whether rounds give points, which a ruling can award or adjust.
    has_points: bool = True
    # What a player's page gives beside the score.
    shows_wins: bool = True
    shows_matches: bool = True

    @property
    def sums_points(self) -> bool:
        """Whether points outlast their match, so that another bot's can be imported."""
        return self.measure is Measure.POINTS

    @property
    def keeps_high_scores(self) -> bool:
        return self.measure is Measure.PERCENT

    def select(self, points: T, wins: T, per_cent: T) -> T:
        return {Measure.POINTS: points, Measure.WINS: wins, Measure.PERCENT: per_cent}[self.measure]


def _points(tr: Translator, score: float, games: int, wins: str) -> list[str]:
    return [tr.plural("{n} point", "{n} points", int(score)), wins]


def _wins(tr: Translator, score: float, games: int, wins: str) -> list[str]:
    return [tr.plural("{n} game", "{n} games", games), wins]


def _best(tr: Translator, score: float, games: int, wins: str) -> list[str]:
    return [*_wins(tr, score, games, wins), tr.text("best {percent}", percent=percent(score))]


POINTS = Scoring("points", "Points", Measure.POINTS, _points, shows_matches=False)
WINS = Scoring("wins", "Wins", Measure.WINS, _wins, has_points=False, shows_wins=False)
# Teammates share a win, whereas a point is booked for the one who gave the answer.
TEAM_WINS = replace(WINS, has_points=True)
BEST = Scoring("best", "Best result", Measure.PERCENT, _best, unit="%")
