"""The channels that matches were played in beside their homes."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from quizlog.games.engine.events import Place
from quizlog_storage.reader import Reader


def of_matches(reader: Reader, ids: Sequence[str]) -> Mapping[str, list[Place]]:
    found: dict[str, list[Place]] = defaultdict(list)
    sql = "SELECT * FROM linked WHERE match IN (SELECT value FROM json_each(?))"
    for match, *place in reader.query(sql, [json.dumps(ids)]) if reader.has("linked") else []:
        found[match].append(Place(*place))
    return found


def of_match(reader: Reader, match_id: str) -> list[Place]:
    return of_matches(reader, [match_id])[match_id]


def home_of(reader: Reader, match_id: str) -> Place | None:
    found = reader.query("SELECT network, channel FROM matches WHERE id = ?", [match_id])
    return Place(*found[0]) if found else None


def any_played(reader: Reader, place: Place | None = None) -> bool:
    """Most logs and channels have had none, and keep their simpler queries."""
    where = "WHERE network = ? AND channel = ?" if place else ""
    sql = f"SELECT 1 FROM linked {where} LIMIT 1"
    return reader.has("linked") and bool(reader.value(sql, place or ()))
