"""A standalone SQLite file with a table for each view, so it omits whatever the views hide."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from quizlog_storage.drafts import draft_folder
from quizlog_storage.files import explained
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

_MATCH = "match TEXT REFERENCES matches_v1 (id)"
_PLAYER = "TEXT REFERENCES players_v1 (id)"
# Each table's columns, and the one by which it is copied a match at a time.
_TABLES = {
    "players_v1": (
        f"id TEXT PRIMARY KEY, network TEXT, name TEXT, account TEXT, counts_as {_PLAYER}",
        None,
    ),
    "matches_v1": (
        "id TEXT PRIMARY KEY, network TEXT, channel TEXT, game TEXT, status TEXT, started_at TEXT,"
        " ended_at TEXT, winners TEXT, seal TEXT, voided INTEGER",
        "id",
    ),
    "rounds_v1": (
        f"{_MATCH}, round INTEGER, question TEXT, answers TEXT, choices TEXT, level INTEGER,"
        f" category TEXT, posed_at TEXT, closed_at TEXT, outcome TEXT, winner_id {_PLAYER},"
        " winner TEXT, first_right_ms INTEGER, voided INTEGER, PRIMARY KEY (match, round)",
        "match",
    ),
    "attempts_v1": (
        f"seq INTEGER, {_MATCH}, round INTEGER, player_id {_PLAYER}, player TEXT, text TEXT,"
        " verdict TEXT, reason TEXT, ms INTEGER, private INTEGER, at TEXT,"
        " PRIMARY KEY (match, seq)",
        "match",
    ),
    "points_v1": (
        f"{_MATCH}, round INTEGER, player_id {_PLAYER}, player TEXT, points INTEGER, at TEXT,"
        " PRIMARY KEY (match, round, player_id)",
        "match",
    ),
    "standings_v1": (
        f"game TEXT, network TEXT, channel TEXT, player_id {_PLAYER}, player TEXT, score NUMERIC,"
        " games INTEGER, wins INTEGER, PRIMARY KEY (game, network, channel, player_id)",
        None,
    ),
    "rulings_v1": (
        f"id TEXT PRIMARY KEY, {_MATCH}, round INTEGER, kind TEXT, player_id {_PLAYER},"
        " points INTEGER, moderator TEXT, reason TEXT, at TEXT, undone_by TEXT",
        None,
    ),
}


def export(readers: Sequence[Reader], path: Path) -> Iterator[str]:
    """Write the file, yielding each match's id once it is copied. It appears only when whole."""
    if path.exists():
        raise LogError(f"{path} is already there, and is left as it is")
    with (
        explained(path, "write to"),
        draft_folder(path.parent, [reader.path for reader in readers]) as folder,
    ):
        unfinished = Path(folder, path.name)
        with closing(Database(sqlite3.connect(unfinished), execute_plugins=False)) as db:
            for table, (columns, _) in _TABLES.items():
                db.execute(f"CREATE TABLE {table} ({columns})")
            with db.atomic():
                for reader in readers:
                    yield from _copy_log(reader, db)
        unfinished.rename(path)


def _copy_log(reader: Reader, db: Database) -> Iterator[str]:
    """A match at a time, since one long read would make a running bot's WAL grow."""
    after = ""
    while after := reader.value("SELECT min(id) FROM matches WHERE id > ?", [after]):
        for table, (_, column) in _TABLES.items():
            if column:
                _copy(reader, db, table, f"WHERE {column} = ?", [after])
        yield after
    for table, (_, column) in _TABLES.items():
        if column is None:
            _copy(reader, db, table, "", [])


def _copy(reader: Reader, db: Database, table: str, where: str, values: Sequence[str]) -> None:
    if rows := reader.query(f"SELECT * FROM {table} {where}", values):
        # A log and its backup may both be given.
        blanks = ", ".join("?" * len(rows[0]))
        db.conn.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", rows)
