"""The table `teams`: the final standings of each finished match that had teams."""

import json

from sqlite_utils import Database

from quizlog.eventlog.ledger_events import PlayersForgotten
from quizlog.eventlog.name_keys import name_key
from quizlog.eventlog.team_names import NAMING, team_names
from quizlog.games.engine.events import MatchEnded
from quizlog.games.engine.ruling_events import ScoresCorrected
from quizlog_storage.records import Row, as_rows

_CONCERNED = """
    SELECT DISTINCT match FROM teams WHERE match IN (
        SELECT match FROM appearances WHERE player IN (SELECT value FROM json_each(?))
        UNION SELECT match FROM events WHERE seq IN (SELECT value FROM json_each(?)))"""


def placed(db: Database, row: Row, event: MatchEnded | ScoresCorrected) -> None:
    db.execute("DELETE FROM teams WHERE match = ?", [row.match])
    for each in event.teams:
        result = each.alone, json.dumps(each.members), each.rank, each.points, each.ms
        db.execute(
            "INSERT INTO teams VALUES (?, ?, ?, ?, NULL, NULL, ?, ?, ?, ?, ?)",
            [row.match, each.team, *each.place, *result],
        )
    if event.teams:
        _name(db, row.match)


def forgotten(db: Database, row: Row, event: PlayersForgotten) -> None:
    erased = json.dumps(event.players), json.dumps(event.mentions)
    for (match,) in db.execute(_CONCERNED, erased).fetchall():
        _name(db, match)


def _name(db: Database, match: str) -> None:
    rows = db.execute(
        f"SELECT * FROM events WHERE match = ? AND {NAMING} ORDER BY position", [match]
    )
    for team, name in team_names(as_rows(rows.fetchall())).items():
        db.execute(
            "UPDATE teams SET name = ?, name_key = ? WHERE match = ? AND team = ?",
            [name, name and name_key(name), match, team],
        )
