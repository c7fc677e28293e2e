"""Where teams and channels stand. It is read off the scorecard, and so follows the rulings.

A point is booked for the player who gave the answer. A team has it if any of its members does.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from quizlog.games.engine.events import Place, Result, TeamResult
from quizlog.games.engine.game import Outcome
from quizlog.games.quiz_night.state import NightMatch
from quizlog.ranks import shared_ranks


class ChannelResult(NamedTuple):
    """Channels are compared by their teams' average, since they differ in size."""

    place: Place
    rank: int
    teams: int
    points: int

    @property
    def average(self) -> float:
        return self.points / self.teams


def rounds_won(match: NightMatch) -> Mapping[int, set[int]]:
    """For each team, the rounds that it has a point for."""
    team_of = {player: team.number for team in match.seats.teams for player in team.members}
    won: dict[int, set[int]] = {team.number: set() for team in match.seats.teams}
    for number, score in match.card.rounds().items():
        for player in score.points.keys() & team_of.keys():
            won[team_of[player]].add(number)
    return won


def table(match: NightMatch) -> tuple[TeamResult, ...]:
    """The best first. Teams that are equal in points and in time share a rank."""
    won, adjusted = rounds_won(match), match.card.adjustments()
    # For a round that was awarded to a team which gave no answer.
    whole = round(match.settings.answer_seconds * 1000)
    unranked = []
    for team in match.seats.teams:
        if members := match.card.eligible(team.members):
            own = won[team.number]
            points = len(own) + sum(adjusted[player] for player in members)
            ms = sum(match.play.times.get(number, {}).get(team.number, whole) for number in own)
            unranked.append(TeamResult(team.number, team.place, members, 0, points, ms, team.alone))
    unranked.sort(key=lambda each: (-each.points, each.ms))
    ranks = shared_ranks([(each.points, each.ms) for each in unranked])
    return tuple(replace(each, rank=rank) for each, rank in zip(unranked, ranks, strict=True))


def by_channel(teams: Sequence[TeamResult]) -> list[ChannelResult]:
    points: dict[Place, list[int]] = defaultdict(list)
    for team in teams:
        points[team.place].append(team.points)
    unranked = [ChannelResult(place, 0, len(own), sum(own)) for place, own in points.items()]
    unranked.sort(key=lambda each: -each.average)
    ranks = shared_ranks([each.average for each in unranked])
    return [each._replace(rank=rank) for each, rank in zip(unranked, ranks, strict=True)]


def winning(teams: Sequence[TeamResult]) -> list[TeamResult]:
    """A win takes a point at least."""
    return [team for team in teams if team.rank == 1 and team.points > 0]


def final(match: NightMatch) -> Outcome:
    """Each member's result is the team's."""
    teams, won = table(match), rounds_won(match)
    counted = [score for score in match.card.rounds().values() if not score.voided]
    results: list[Result] = []
    for team in teams:
        asked = sum(not set(team.members).isdisjoint(score.asked) for score in counted)
        results += (Result(player, len(won[team.team]), asked) for player in team.members)
    return tuple(player for team in winning(teams) for player in team.members), tuple(results)


def outcome(match: NightMatch) -> Outcome:
    return final(match) if _is_finished(match) else ((), ())


def of_finished(match: NightMatch) -> tuple[TeamResult, ...]:
    return table(match) if _is_finished(match) else ()


def _is_finished(match: NightMatch) -> bool:
    return match.ending is not None and match.ending.status == "finished"
