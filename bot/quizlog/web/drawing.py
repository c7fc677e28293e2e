"""Geometry for the time axes and the charts. Every coordinate is in per cent."""

import math
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

from quizlog.games.engine.scoring import Scoring
from quizlog.history.margins import Margin
from quizlog.history.overview import PlayedMatch
from quizlog.history.ratings.listing import RatingChange
from quizlog.history.replay import Scene
from quizlog.web.timeline import Round

_MOST_TICKS = 5
# Later ones are drawn on top. None is an attempt in a live round.
_VERDICTS = (None, "refused", "wrong", "late", "right")
_CLOSE_RACE_MS = 1000


class Tick(NamedTuple):
    """A labelled position on an axis."""

    at: float
    label: str


class Axis(NamedTuple):
    """Milliseconds on the match's clock, labelled as from `zero`."""

    zero: int
    start: float
    end: float

    def at(self, ms: float) -> float:
        return round(100 * (ms - self.start) / (self.end - self.start), 1)

    @property
    def ticks(self) -> list[Tick]:
        step = round_step(self.end - self.start)
        unit, name = (1000, "s") if self.end - self.start >= 2000 else (1, "ms")
        first = math.ceil((self.start - self.zero) / step) * step
        offsets = range(first, int(self.end - self.zero) + 1, step)
        return [Tick(self.at(self.zero + ms), f"{ms / unit:g} {name}") for ms in offsets]

    def marks(self, attempts: Sequence[Scene]) -> dict[str, str]:
        """An SVG path for each verdict, which a flood of attempts cannot make large."""
        places: dict[str | None, set[float]] = {verdict: set() for verdict in _VERDICTS}
        for each in attempts:
            if self.start <= each.elapsed_ms <= self.end:
                places[each.fields["verdict"]].add(self.at(each.elapsed_ms))
        return {
            verdict or "hidden": "".join(f"M{x:g} 0v1" for x in sorted(own))
            for verdict, own in places.items()
            if own
        }


class Finish(NamedTuple):
    """A zoomed-in axis for two right answers that came close together."""

    axis: Axis
    first: float
    second: float


def whole_round(played: Round) -> Axis:
    """From the question's first delivery to the last attempt."""
    zero = (played.deliveries or [played.posed])[0].elapsed_ms
    length = max([1000, *(each.elapsed_ms - zero for each in played.attempts)])
    step = round_step(length)
    return Axis(zero, zero, zero + math.ceil(length / step) * step)


def photo_finish(margin: Margin) -> Finish | None:
    zero, gap = margin.first.elapsed_ms, margin.gap_ms
    if gap > _CLOSE_RACE_MS:
        return None
    around = max(gap * 0.75, 3)
    axis = Axis(zero, zero - around, zero + gap + around)
    return Finish(axis, axis.at(zero), axis.at(zero + gap))


class Dot(NamedTuple):
    """One match's point on a player's chart."""

    x: float
    y: float
    value: float
    played: PlayedMatch | RatingChange


class Chart(NamedTuple):
    """A player's score or rating over their latest matches, ready to draw."""

    dots: list[Dot]
    levels: list[Tick]
    # Where zero lies, or the bottom.
    floor: float

    @property
    def line(self) -> str:
        return " ".join(f"{dot.x:g},{dot.y:g}" for dot in self.dots)


def career_chart(
    played_matches: Sequence[PlayedMatch], scoring: Scoring, score: float
) -> Chart | None:
    """Each match's per cent where the best one counts, else the total that led to `score`."""
    if scoring.keeps_high_scores:
        played_matches = [each for each in played_matches if each.percent is not None]
        values = [each.percent or 0.0 for each in played_matches]
    else:
        gains = [scoring.select(each.points, each.won, 0) for each in played_matches]
        values = list(accumulate(gains, initial=score - sum(gains)))[1:]
    if not any(values):
        return None
    least, most = min(0, *values), 100 if scoring.keeps_high_scores else max(1, *values)
    return _chart(played_matches, values, least, most)


def rating_chart(changes: Sequence[RatingChange]) -> Chart:
    values = [each.rating for each in changes]
    return _chart(changes, values, min(values) - 1, max(values) + 1)


def _chart(
    played_matches: Sequence[PlayedMatch | RatingChange],
    values: Sequence[float],
    least: float,
    most: float,
) -> Chart:
    step = round_step(most - least)
    low, high = math.floor(least / step) * step, math.ceil(most / step) * step

    def height(value: float) -> float:
        return round(100 * (high - value) / (high - low), 1)

    last = len(values) - 1
    dots = [
        Dot(round(100 * n / last, 1) if last else 50, height(value), value, played)
        for n, (value, played) in enumerate(zip(values, played_matches, strict=True))
    ]
    levels = [Tick(height(value), f"{value:,}") for value in range(low, high + 1, step)]
    return Chart(dots, levels, height(max(0, low)))


def round_step(length: float) -> int:
    steps = (each * 10**power for power in count() for each in (1, 2, 5))
    return int(next(step for step in steps if length / step <= _MOST_TICKS))
