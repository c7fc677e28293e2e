"""How the teams of a match change."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from quizlog.games.engine.events import PlayerId, TeamJoined
from quizlog.games.engine.match import Match, Seats, Team


def without(seats: Seats, player: PlayerId) -> tuple[Team, ...]:
    return tuple(
        replace(team, members=members)
        for team in seats.teams
        if (members := tuple(each for each in team.members if each != player))
    )


def joined(seats: Seats, event: TeamJoined, match: Match[Any, Any]) -> Seats:
    """Every member's event has the team's name, so that it outlasts the erasure of one of them."""
    teams = {team.number: team for team in without(seats, event.player)}
    team = teams.get(event.team) or Team(
        event.team, match.place_of(event.player), (), event.alone, None
    )
    name = team.name or (event.personal.text if event.personal else None)
    teams[event.team] = replace(team, members=(*team.members, event.player), name=name)
    founded = max(seats.teams_founded, event.team)
    return replace(seats, teams=tuple(teams.values()), teams_founded=founded)


def renamed(seats: Seats, names: Mapping[int, str | None]) -> Seats:
    teams = (replace(team, name=names.get(team.number, team.name)) for team in seats.teams)
    return replace(seats, teams=tuple(teams))
