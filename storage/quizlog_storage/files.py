"""Opening a log file, and telling a log from anything else."""

import glob
import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quizlog_storage.read_only import ReadAccess
from quizlog_storage.records import LogError
from quizlog_storage.requirements import require_sqlite

APPLICATION_ID = int.from_bytes(b"QzLg")
FORMAT_VERSION = 2
# In the names of what is saved when an open log is taken away.
RESCUED = "rescued"

_EXPORTED_TABLE = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'standings_v1'"
_DAMAGED = "the file is damaged: keep it as it is, and restore a backup"


@contextmanager
def explained(path: Path, action: str) -> Iterator[None]:
    """Turn what SQLite and the system raise into a `LogError` that names the file."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise failure(path, action, error) from error


def failure(path: Path, action: str, error: sqlite3.Error | OSError) -> LogError:
    if isinstance(error, OSError):
        return LogError(f"cannot {action} {path}: {error.strerror}")
    code = getattr(error, "sqlite_errorname", "")
    advice = f"; {_DAMAGED}" if code.startswith("SQLITE_CORRUPT") else ""
    if code == "SQLITE_NOTADB":
        advice = f"; if it was a log, {_DAMAGED}"
    return LogError(f"cannot {action} {path}: {error}{advice}")


def beside(log: Path, pattern: str) -> list[Path]:
    """The files whose names are the log's, a dot, and the pattern."""
    log = log.resolve()
    return sorted(log.parent.glob(f"{glob.escape(log.name)}.{pattern}"))


def unused_name(log: Path, kind: str, ending: str) -> Path:
    names = (Path(f"{log}.{kind}.{number}.{ending}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def connect_read_only(access: ReadAccess) -> sqlite3.Connection:
    require_sqlite()
    path = access.path
    if not path.is_file():
        cause = "it is not a file" if path.exists() else "no such file"
        raise LogError(f"cannot read {path}: {cause}")
    # SQLite takes a file of one byte for an empty database, and would write over it.
    if path.stat().st_size == 1:
        raise LogError(f"cannot read {path}: file is not a database")
    # Even a read-only connection makes side files, so a foreign database is refused first.
    if not Path(f"{path.resolve()}-wal").exists():
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as glance:
            format_of(glance, path)
    connection = sqlite3.connect(access.uri, uri=True, isolation_level=None)
    access.prepare(connection)
    return connection


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The log's format version, 0 for an empty database. Refuses a foreign or newer one."""
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        if connection.execute(_EXPORTED_TABLE).fetchone():
            raise LogError(
                f"{path} is an export, which has tables for SQL tools and no events:"
                " give the log, or a copy made by `quizlog backup`"
            )
        raise LogError(f"{path} is another program's database, not a Quizlog log")
    if version > FORMAT_VERSION:
        raise LogError(
            f"{path} has log format {version} and this Quizlog reads up to {FORMAT_VERSION}:"
            " upgrade Quizlog"
        )
    return int(version)


def inspect(path: Path) -> int:
    """The format of what lies at `path`, found without writing to it."""
    require_sqlite()
    if not path.parent.is_dir():
        raise LogError(f"cannot create {path}: the folder {path.parent} does not exist")
    if not (path.exists() and path.stat().st_size) and (saved := beside(path, f"{RESCUED}.*.bak")):
        latest = max(saved, key=os.path.getmtime)
        raise LogError(
            f"{path} is gone or empty, and its events were saved in {latest}:"
            " move that file into its place, or elsewhere to begin a new log"
        )
    if not path.exists():
        return 0
    with explained(path, "open"):
        wal, size = Path(f"{path.resolve()}-wal"), path.stat().st_size
        has_wal = wal.exists() and wal.stat().st_size > 0
        # SQLite would take it for a new database, and delete what the WAL still holds.
        if has_wal and size == 0:
            raise LogError(f"cannot open {path}: it is empty beside its -wal file; {_DAMAGED}")
        with closing(connect_read_only(ReadAccess(path))) as connection:
            version = format_of(connection, path)
            (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        # SQLite would fill the gap with zeros. A WAL completes a checkpoint that was cut short.
        if size % page_size and not has_wal:
            raise LogError(f"cannot open {path}: its end is cut off; {_DAMAGED}")
        return version
