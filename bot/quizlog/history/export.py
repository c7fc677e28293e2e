"""A standalone SQLite file with a table for each view, so it omits whatever the views hide."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from quizlog.history import datasette, views
from quizlog_storage.drafts import draft_folder
from quizlog_storage.files import explained
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from quizlog_storage.statistics_views import VIEWS_2

_MATCH = "match TEXT REFERENCES matches_v1 (id)"
_PLAYER = "TEXT REFERENCES players_v1 (id)"
_PLACE = "network TEXT, channel TEXT"
_WHO = f"player_id {_PLAYER}, player TEXT"
_QUESTION = "question_id TEXT"
_COMPLAINT = f"id TEXT, at TEXT, {_MATCH}, round INTEGER, {_PLACE}, {_WHO}"
_TABLES = {
    "players_v1": f"""id TEXT PRIMARY KEY, network TEXT, name TEXT, account TEXT,
        counts_as {_PLAYER}""",
    "matches_v1": f"""id TEXT PRIMARY KEY, {_PLACE}, game TEXT, status TEXT, started_at TEXT,
        ended_at TEXT, winners TEXT, seal TEXT, voided INTEGER""",
    "rounds_v1": f"""{_MATCH}, round INTEGER, question TEXT, answers TEXT, choices TEXT,
        level INTEGER, category TEXT, posed_at TEXT, closed_at TEXT, outcome TEXT,
        winner_id {_PLAYER}, winner TEXT, first_right_ms INTEGER, voided INTEGER,
        PRIMARY KEY (match, round)""",
    "attempts_v1": f"""seq INTEGER, {_MATCH}, round INTEGER, {_WHO}, text TEXT, verdict TEXT,
        reason TEXT, ms INTEGER, private INTEGER, at TEXT, PRIMARY KEY (match, seq)""",
    "points_v1": f"""{_MATCH}, round INTEGER, {_WHO}, points INTEGER, at TEXT,
        PRIMARY KEY (match, round, player_id)""",
    "standings_v1": f"""game TEXT, {_PLACE}, {_WHO}, score NUMERIC, games INTEGER, wins INTEGER,
        PRIMARY KEY (game, network, channel, player_id)""",
    "rulings_v1": f"""id TEXT PRIMARY KEY, {_MATCH}, round INTEGER, kind TEXT, player_id {_PLAYER},
        points INTEGER, moderator TEXT, reason TEXT, at TEXT, undone_by TEXT""",
    "rounds_v2": f"""{_MATCH}, round INTEGER, {_PLACE}, game TEXT, {_QUESTION}, question TEXT,
        answer TEXT, category TEXT, level INTEGER, closed_at TEXT, outcome TEXT, solved INTEGER,
        winner_id {_PLAYER}, winner TEXT, first_right_ms INTEGER, ease REAL, voided INTEGER,
        PRIMARY KEY (match, round)""",
    "attempts_v2": f"""seq INTEGER, {_MATCH}, round INTEGER, {_PLACE}, game TEXT, {_WHO},
        counts_as {_PLAYER}, text TEXT, verdict TEXT, otherwise TEXT, correct INTEGER, reason TEXT,
        ms INTEGER, private INTEGER, at TEXT, {_QUESTION}, category TEXT, voided INTEGER,
        disqualified INTEGER, counts INTEGER, PRIMARY KEY (match, seq)""",
    "participants_v1": f"""{_MATCH}, {_PLACE}, game TEXT, started_at TEXT, {_WHO},
        counts_as {_PLAYER}, team TEXT, rounds INTEGER, correct INTEGER, points INTEGER,
        won INTEGER, voided INTEGER, disqualified INTEGER, PRIMARY KEY (match, player_id)""",
    "teams_v1": f"""{_MATCH}, {_PLACE}, ended_at TEXT, number INTEGER, team TEXT, alone INTEGER,
        member_ids TEXT, place INTEGER, points INTEGER, ms INTEGER, PRIMARY KEY (match, number)""",
    "disputes_v1": f"{_COMPLAINT}, reason TEXT, closed_by TEXT, PRIMARY KEY (match, id)",
    "reports_v1": f"""{_COMPLAINT}, {_QUESTION}, question TEXT, reason TEXT, closed_by TEXT,
        PRIMARY KEY (match, id)""",
    "questions_v1": """id TEXT PRIMARY KEY, question TEXT, answer TEXT, category TEXT,
        level INTEGER, asked INTEGER, solved INTEGER, mean_ms INTEGER, difficulty REAL,
        last_asked_at TEXT""",
    "ratings_v1": f"""game TEXT, network TEXT, {_WHO}, rank INTEGER, rating INTEGER,
        matches INTEGER, provisional INTEGER, PRIMARY KEY (game, player_id)""",
    "rating_changes_v1": f"""{_MATCH}, {_PLACE}, game TEXT, at TEXT, {_WHO}, place INTEGER,
        rating INTEGER, change INTEGER, PRIMARY KEY (match, player_id)""",
    "seasons_v1": f"""{_PLACE}, game TEXT, season TEXT, started_at TEXT, ended_at TEXT,
        champions TEXT, champion_ids TEXT, teams TEXT, score NUMERIC, corrected INTEGER,
        PRIMARY KEY (network, channel, game, season)""",
}
# Made from the export's own rounds, so that it sums those of all the logs.
_SUMMED = "questions_v1"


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
            _create_tables(db)
            with db.atomic():
                for reader in readers:
                    yield from _copy_log(reader, db)
                db.execute(f"INSERT INTO {_SUMMED} {VIEWS_2[_SUMMED]}")
        unfinished.rename(path)


def metadata_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}.metadata.json")


def describe(path: Path) -> bool:
    """Write an export's metadata for Datasette. False if there is such a file already."""
    with closing(Database(memory=True, execute_plugins=False)) as blank:
        _create_tables(blank)
        columns = {table.name: list(table.columns_dict) for table in blank.tables}
    if metadata_of(path).exists():
        return False
    with explained(metadata_of(path), "write to"):
        text = json.dumps(datasette.metadata(path.stem, columns), indent=2)
        metadata_of(path).write_text(text + "\n")
    return True


def _create_tables(db: Database) -> None:
    for table, columns in _TABLES.items():
        db.execute(f"CREATE TABLE {table} ({' '.join(columns.split())})")


def _copy_log(reader: Reader, db: Database) -> Iterator[str]:
    """A match at a time, since one long read would make a running bot's WAL grow."""
    views.lend(reader)
    for match_id in views.match_ids(reader):
        for table in views.BY_MATCH:
            _insert(db, table, views.of_match(reader, table, match_id))
        yield match_id
    for table in _TABLES:
        if table not in (*views.BY_MATCH, _SUMMED):
            _insert(db, table, list(views.rows(reader, table)))


def _insert(db: Database, table: str, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        # A log and its backup may both be given.
        blanks = ", ".join("?" * len(rows[0]))
        db.conn.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", rows)
