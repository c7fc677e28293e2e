"""The league table of the teams of one channel's matches."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from quizlog.eventlog.season_events import TeamRef
from quizlog.games.engine.events import PlayerId
from quizlog.history.people import merged_into, stored_name
from quizlog.history.standings import Scope
from quizlog.ranks import shared_ranks
from quizlog_storage.reader import Reader

_RESULTS = """
    SELECT t.match, team, t.network, name_key, alone, members, place = 1 AND points > 0, points
    FROM teams t CROSS JOIN matches m ON m.id = t.match
    WHERE game = :game AND NOT voided
        AND (:network IS NULL OR t.network = :network COLLATE NOCASE)
        AND (:channel IS NULL OR t.channel = :channel COLLATE NOCASE)
        AND ended_at BETWEEN coalesce(:since, 0) AND coalesce(:before - 1, 1e18)
    ORDER BY first_seq, team"""


class LeagueRow(NamedTuple):
    """A team, which is known from night to night by its name, or someone who played alone."""

    rank: int
    team: str
    network: str
    nights: int
    wins: int
    points: int
    # All who have played for it, as whoever they count as.
    members: list[PlayerId]
    # Its latest match, which has its name. None for someone alone.
    latest: TeamRef | None

    def as_json(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if key != "latest"}


@dataclass
class _Tally:
    latest: TeamRef | None = None
    nights: int = 0
    wins: int = 0
    points: int = 0
    members: list[PlayerId] = field(default_factory=list)


def table(reader: Reader, scope: Scope) -> list[LeagueRow]:
    """By nights won, and then by points. It is empty for a game that has no teams."""
    wanted = {"game": scope.game, "network": scope.network, "channel": scope.channel}
    found = reader.query(_RESULTS, wanted | scope.span._asdict()) if reader.has("teams") else ()
    tallies: dict[tuple[str, object], _Tally] = {}
    for match, number, network, key, alone, members, won, points in found:
        players = [merged_into(reader, each) or PlayerId(each) for each in json.loads(members)]
        latest = None if alone else TeamRef(match, number)
        # A team whose name has been erased cannot be told from any other.
        known_by = tuple(players) if alone else key or latest
        tally = tallies.setdefault((network, known_by), _Tally())
        tally.latest, tally.members = latest, list(dict.fromkeys([*tally.members, *players]))
        tally.nights += 1
        tally.wins += won
        tally.points += points
    rows = [_row(reader, network, tally) for (network, _), tally in tallies.items()]
    rows.sort(key=lambda row: (-row.wins, -row.points, row.team.casefold()))
    ranks = shared_ranks((row.wins, row.points) for row in rows)
    return [row._replace(rank=rank) for row, rank in zip(rows, ranks, strict=True)]


def team_name(reader: Reader, team: TeamRef) -> str:
    name = reader.value("SELECT name FROM teams WHERE match = ? AND team = ?", team)
    return str(name or f"Team {team.number}")


def _row(reader: Reader, network: str, tally: _Tally) -> LeagueRow:
    latest, members = tally.latest, tally.members
    name = team_name(reader, latest) if latest else stored_name(reader, members[0])
    return LeagueRow(0, name, network, tally.nights, tally.wins, tally.points, members, latest)
