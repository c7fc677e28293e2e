"""What Quizlog's SQL needs of the SQLite library that Python has loaded."""

import sqlite3
from contextlib import closing

from quizlog_storage.records import LogError

# 3.32 brought iif(), and raised the limit of 999 parameters, which bulk inserts exceed.
OLDEST_SQLITE = (3, 32, 0)


def require_sqlite() -> None:
    """Refuses at once, since the SQL that would fail may first run in the middle of a match."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        lack = ""
    elif not _has_json():
        lack = ", built without them"
    else:
        return
    raise LogError(
        f"Quizlog needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later with its JSON"
        f" functions, and this Python has SQLite {sqlite3.sqlite_version}{lack}:"
        " upgrade the SQLite library, or use a Python that comes with a newer one"
    )


def _has_json() -> bool:
    """Before 3.38 they had to be asked for when compiling, and they can still be left out."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT value FROM json_each('[]')")
        except sqlite3.OperationalError:
            return False
    return True
