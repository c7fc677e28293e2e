"""Writes a log of Trivia between simulated players. Their numbers are assumptions."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from math import exp, log
from pathlib import Path
from random import Random
from statistics import correlation
from typing import NamedTuple

from quizlog.api import History
from quizlog.eventlog.codec import to_entry
from quizlog.eventlog.projections import Projections
from quizlog.games.engine import events as facts
from quizlog.games.engine.events import Event, PlayerId
from quizlog.questions.model import Question
from quizlog_storage.log import Log

PLAYERS = 40
ROUNDS = 10
# The least and the most of the matches that someone comes to.
UNEQUAL = (0.03, 0.6)
_GUESSES_IF_UNSURE = 0.6
# Whoever would finish this soon after the winner sends the line all the same.
_TOO_LATE_TO_STOP = 1.35


class Member(NamedTuple):
    """Skill is standard normal, and has no bearing on attendance."""

    id: PlayerId
    skill: float
    attendance: float


class Correlations(NamedTuple):
    """Spearman's, with true skill, over all who have a rating."""

    rating: float
    points: float


def measure(
    path: Path, seed: int, matches: int, attendance: tuple[float, float] = UNEQUAL
) -> Correlations:
    random = Random(seed)
    members = [
        Member(PlayerId(f"p{n}"), random.gauss(0, 1), exp(random.uniform(*map(log, attendance))))
        for n in range(PLAYERS)
    ]
    with closing(Log(path, Projections())) as open_log:
        played = ((n, event) for n in range(matches) for event in _match(members, random))
        open_log.append([to_entry(f"match{n:04}", event, n * 600_000, 0) for n, event in played])
    with History(path) as history:
        ratings = {each.id: each.rating for each in history.ratings("trivia")}
        points = {each.id: each.score for each in history.top("trivia")}
    rated = [each for each in members if each.id in ratings]
    skills = _ranks([each.skill for each in rated])
    return Correlations(
        correlation(skills, _ranks([ratings[each.id] for each in rated])),
        correlation(skills, _ranks([points.get(each.id, 0) for each in rated])),
    )


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the middle of their ranks."""
    in_order = sorted(values)
    return [in_order.index(each) + (in_order.count(each) - 1) / 2 for each in values]


def _match(members: Sequence[Member], random: Random) -> Iterator[Event]:
    present = [each for each in members if random.random() < each.attendance]
    yield facts.MatchStarted("trivia", "home", "#games", None, {}, {})
    for each in present:
        yield facts.PlayerSeen(each.id, facts.Sighting(each.id, "", None, f"nick:{each.id}"))
    for number in range(1, ROUNDS + 1):
        yield from _round(number, present, random)
    yield facts.MatchEnded("finished", "all rounds played")


def _round(number: int, present: Sequence[Member], random: Random) -> Iterator[Event]:
    """Skill makes someone likelier to know the answer, and a little quicker."""
    yield facts.RoundPosed(number, Question("Question?", ("answer",)))
    hardness, times = random.gauss(0, 1), []
    for each in present:
        if random.random() < 1 / (1 + exp(hardness - each.skill)):
            times.append((round(6000 * exp(random.gauss(-0.2 * each.skill, 0.5))), each.id))
        elif random.random() < _GUESSES_IF_UNSURE:
            yield facts.Attempted(number, each.id, 0, "wrong", "")
    if not times:
        yield facts.RoundClosed(number, "timeout")
        return
    (first_ms, winner), *others = sorted(times)
    worth = max(1, 3 - first_ms // 15_000)
    yield facts.Attempted(number, winner, first_ms, "right", "")
    yield facts.PointsWon(number, winner, worth)
    yield facts.RoundClosed(number, "solved", winner, worth)
    for ms, player in others:
        if ms < first_ms * _TOO_LATE_TO_STOP:
            yield facts.Attempted(number, player, ms, "late", "", "right")
