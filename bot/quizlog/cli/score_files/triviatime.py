"""TriviaTime's SQLite database, whose `triviauserlog` has a row a player, channel and day."""

from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from sqlite3 import Connection, Error, connect

from quizlog.cli.score_files.rows import BotFile, Row
from quizlog.history.score_imports import MOST_SCORES
from quizlog.questions.formats.limits import FILE_BYTES, MIB
from quizlog.questions.formats.records import FileRefused
from quizlog_config.text_decoding import EncodingError, decode_file

_SIGNATURE = b"SQLite format 3\0"
_COLUMNS = """
    SELECT lower(info.name) FROM sqlite_master AS entry, pragma_table_info(entry.name) AS info
    WHERE entry.type = 'table' AND lower(entry.name) = 'triviauserlog'"""
# The latest spelling of a nick comes first, and so is the one that is kept.
_TOTALS = """
    SELECT CAST(username AS BLOB), CAST(total(points_made) AS BLOB), CAST({channel} AS BLOB)
    FROM triviauserlog GROUP BY 1, 3 ORDER BY max(rowid) DESC"""


def is_database(path: Path) -> bool:
    # Reading from a pipe would take away its start. Whoever reads the file next reports an error.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SIGNATURE)) == _SIGNATURE
    return False


def read(path: Path, encoding: str | None) -> BotFile:
    # It holds the questions too, so it has their limit.
    if path.stat().st_size > FILE_BYTES:
        raise FileRefused(f"is larger than the limit of {FILE_BYTES // MIB} MiB")
    try:
        with closing(connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            totals = _totals(database)
        decoded = [[decode_file(cell or b"", encoding) for cell in row] for row in totals]
    except Error as error:
        raise FileRefused(f"is not a readable SQLite database: {error}") from error
    except EncodingError as error:
        raise FileRefused(str(error)) from error
    rows: list[Row] = [(None, [cell.utf8.decode() for cell in row]) for row in decoded]
    if any(cell.assumed for row in decoded for cell in row):
        return BotFile(rows, "names that are not Unicode are read as Windows-1252; see --encoding")
    return BotFile(rows)


def _totals(database: Connection) -> list[tuple[bytes | None, ...]]:
    columns = {name for (name,) in database.execute(_COLUMNS)}
    if not {"username", "points_made"} <= columns:
        raise FileRefused("is an SQLite database, but not TriviaTime's; export its scores as CSV")
    # Early versions kept no channel.
    channel = next((name for name in ("channel", "channel_canonical") if name in columns), "NULL")
    totals = list(islice(database.execute(_TOTALS.format(channel=channel)), MOST_SCORES + 1))
    if len(totals) > MOST_SCORES:
        raise FileRefused(f"has more than the limit of {MOST_SCORES:,} players; export them as CSV")
    return totals
