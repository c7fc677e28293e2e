"""The final standings of the matches that had teams."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quizlog.history.people import stored_name
from quizlog_storage.reader import Reader


class TeamStanding(NamedTuple):
    """A team in a finished match, with the rulings in force."""

    rank: int
    # The player's, if they played alone.
    name: str
    network: str
    channel: str
    members: list[str]
    points: int
    # What its right answers took, which breaks a tie.
    ms: int


def of_matches(reader: Reader, ids: Sequence[str]) -> Mapping[str, list[TeamStanding]]:
    found: dict[str, list[TeamStanding]] = defaultdict(list)
    sql = """
        SELECT match, team, alone, place, name, network, channel, members, points, ms FROM teams
        WHERE match IN (SELECT value FROM json_each(?)) ORDER BY place, team"""
    rows = reader.query(sql, [json.dumps(ids)]) if reader.has("teams") else []
    for match, number, alone, rank, name, network, channel, members, points, ms in rows:
        names = [stored_name(reader, player) for player in json.loads(members)]
        name = names[0] if alone else name or f"Team {number}"
        found[match].append(TeamStanding(rank, name, network, channel, names, points, ms))
    return found
