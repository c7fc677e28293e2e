"""Which past play the rulings in a stretch of the log have changed."""

import json
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.ruling_events import PlayerAliased, ScoresCorrected
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

_TYPES = tuple(each.TYPE for each in (ScoresCorrected, Disqualified, Reinstated, PlayerAliased))
_EVENTS = f"SELECT * FROM main.events WHERE seq > ? AND seq <= ? AND type IN {_TYPES}"
# A ruling can give points to someone who was never seen in the match.
_MATCHES = """
    WITH merged AS (SELECT value FROM json_each(:players))
    SELECT id, network, channel, started_at, ended_at FROM matches WHERE id IN (
        SELECT value FROM json_each(:matches)
        UNION SELECT match FROM main.appearances WHERE player IN merged
        UNION SELECT match FROM main.points
        WHERE match IN (SELECT match FROM main.rulings) AND +player IN merged)"""


class Corrected(NamedTuple):
    """A match whose scores or players are no longer what they were."""

    id: str
    network: str
    channel: str
    started_at: int
    ended_at: int | None


def corrected_matches(reader: Reader, after: int, through: int) -> list[Corrected]:
    """Merges are on the ledger, which a public reader hides, so this reads past its views."""
    matches, players = set[str](), set[str]()
    for row, event in decoded(as_rows(reader.query(_EVENTS, [after, through]))):
        if not isinstance(event, PlayerAliased):
            matches.add(row.match)
        elif row.match == LEDGER:
            players.add(event.player)
    if not (matches or players):
        return []
    wanted = {"matches": json.dumps(list(matches)), "players": json.dumps(list(players))}
    return [Corrected(*each) for each in reader.query(_MATCHES, wanted)]
