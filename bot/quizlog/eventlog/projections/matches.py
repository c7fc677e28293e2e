"""The tables `matches`, `linked` and `visitors`."""

import json

from sqlite_utils import Database

from quizlog.games.engine.events import MatchEnded, MatchStarted, SeatTaken
from quizlog_storage.chain import seal
from quizlog_storage.records import Row


def started(db: Database, row: Row, event: MatchStarted) -> None:
    db.execute(
        "INSERT INTO matches (id, first_seq, network, channel, game, scoring, status, started_at)"
        " VALUES (?, ?, ?, ?, ?, ?, 'running', ?)",
        [row.match, row.seq, event.network, event.channel, event.game, event.scoring, row.at],
    )
    for place in event.also_in:
        db.execute("INSERT INTO linked VALUES (?, ?, ?)", [row.match, *place])


def seated(db: Database, row: Row, event: SeatTaken) -> None:
    # They may have had a seat in another channel, and left it during sign-up.
    db.execute("DELETE FROM visitors WHERE match = ? AND player = ?", [row.match, event.player])
    if event.place:
        db.execute(
            "INSERT INTO visitors VALUES (?, ?, ?, ?)", [row.match, event.player, *event.place]
        )


def ended(db: Database, row: Row, event: MatchEnded) -> None:
    db.execute(
        "UPDATE matches SET status = ?, ended_at = ?, winners = ?, seal = ? WHERE id = ?",
        [event.status, row.at, json.dumps(event.winners), seal(row), row.match],
    )
