"""The table `matches`."""

import json

from sqlite_utils import Database

from quizlog.games.engine.events import MatchEnded, MatchStarted
from quizlog_storage.chain import seal
from quizlog_storage.records import Row


def started(db: Database, row: Row, event: MatchStarted) -> None:
    db.execute(
        "INSERT INTO matches (id, first_seq, network, channel, game, scoring, status, started_at)"
        " VALUES (?, ?, ?, ?, ?, ?, 'running', ?)",
        [row.match, row.seq, event.network, event.channel, event.game, event.scoring, row.at],
    )


def ended(db: Database, row: Row, event: MatchEnded) -> None:
    db.execute(
        "UPDATE matches SET status = ?, ended_at = ?, winners = ?, seal = ? WHERE id = ?",
        [event.status, row.at, json.dumps(event.winners), seal(row), row.match],
    )
