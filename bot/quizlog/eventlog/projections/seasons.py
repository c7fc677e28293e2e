"""The tables `seasons` and `champions`."""

import json

from sqlite_utils import Database

from quizlog.eventlog import season_events as facts
from quizlog_storage.records import Row

_DROP_OPEN = "DELETE FROM seasons WHERE network = ? AND channel = ? AND closed_seq IS NULL"
_CLOSE = "UPDATE seasons SET closed_seq = ? WHERE network = ? AND channel = ? AND season = ?"
_CROWN = """
    INSERT INTO champions VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (network, channel, season, game) DO UPDATE
    SET players = excluded.players, teams = excluded.teams,
        score = excluded.score, corrected = corrected OR excluded.corrected"""


def changed(db: Database, row: Row, event: facts.SeasonEvent) -> None:
    key = event.network, event.channel, event.season
    match event:
        case facts.SeasonOpened():
            db.execute(_DROP_OPEN, key[:2])
            span = event.since, event.before
            db.execute("INSERT OR IGNORE INTO seasons VALUES (?, ?, ?, ?, ?, NULL)", [*key, *span])
        case facts.SeasonCalledOff():
            db.execute(_DROP_OPEN, key[:2])
        case facts.SeasonClosed():
            db.execute(_CLOSE, [row.seq, *key])
            for title in event.titles:
                _crown(db, key, title, is_corrected=False)
        case facts.TitleCorrected():
            _crown(db, key, event.title, event.changes_hands)


def _crown(db: Database, key: tuple[str, ...], title: facts.Title, is_corrected: bool) -> None:
    holders = json.dumps(title.players), json.dumps(title.teams)
    db.execute(_CROWN, [*key, title.game, *holders, title.score, is_corrected])
