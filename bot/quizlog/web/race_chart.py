"""Geometry for the chart of how the best teams' points grew. Coordinates are in per cent."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from quizlog.web.drawing import Tick, round_step

# More lines than colours could not be told apart.
_MOST_LINES = 8
# Teams that are level would else hide each other.
_APART = 0.7


class RaceChart(NamedTuple):
    """One SVG polyline for each of the best teams, in their order."""

    lines: list[str]
    levels: list[Tick]
    rounds: list[Tick]


def of_teams(teams: Sequence[Mapping[str, Any]]) -> RaceChart | None:
    series = [[0, *each["after_round"]] for each in teams[:_MOST_LINES]]
    if not (most := max(map(max, series), default=0)):
        return None
    last = len(series[0]) - 1

    def place(number: int, points: int, line: int) -> str:
        shift = _APART * (line - (len(series) - 1) / 2)
        return f"{100 * number / last:.1f},{100 - 100 * points / most + shift:.1f}"

    return RaceChart(
        [
            " ".join(place(*each, line) for each in enumerate(own))
            for line, own in enumerate(series)
        ],
        [Tick(100 - 100 * n / most, str(n)) for n in range(0, most + 1, round_step(most))],
        [Tick(100 * n / last, str(n)) for n in range(0, last + 1, round_step(last)) if n],
    )
