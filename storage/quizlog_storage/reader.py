"""The reading side of a log. It takes no lock and never holds up the writer.

It uses plain sqlite3, because importing sqlite-utils would double a command's start-up time.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from quizlog_storage.files import connect_read_only, explained, failure, format_of
from quizlog_storage.read_only import ReadAccess
from quizlog_storage.records import LogError, Row, as_rows

Parameters = Sequence[object] | Mapping[str, object]

_STEPS_BETWEEN_CHECKS = 50_000


class Reader:
    """A read-only connection to a log of any format up to the present one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with explained(path, "read"):
            self._access = ReadAccess(path)
            self._connection = connect_read_only(self._access)
            try:
                if format_of(self._connection, path) == 0:
                    raise LogError(f"{path} is empty, not a Quizlog log")
            except BaseException:
                self._connection.close()
                raise

    def give_up_when(self, is_overdue: Callable[[], bool]) -> None:
        """From then on, queries end with a `LogError`, even halfway."""
        self._connection.set_progress_handler(is_overdue, _STEPS_BETWEEN_CHECKS)

    def define(self, name: str, function: Callable[..., Any]) -> None:
        """Let this reader's SQL call a function."""
        self._connection.create_function(name, -1, function, deterministic=True)

    def query(self, sql: str, parameters: Parameters = ()) -> list[tuple[Any, ...]]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise failure(self.path, "read", error) from error
        finally:
            self._access.confirm()

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.query(sql, parameters)
        return rows[0][0] if rows else None

    def has(self, table: str) -> bool:
        """Readers do not migrate, so an older log lacks some."""
        return bool(self.value("SELECT 1 FROM main.sqlite_master WHERE name = ?", [table]))

    def rows(self, match: str, where: str = "true") -> Iterator[Row]:
        """A stream's events in order, as of one moment. In `where`, `?1` is its name."""
        sql = f"SELECT * FROM events WHERE match = ?1 AND ({where}) ORDER BY position"
        return as_rows(self.query(sql, [match]))

    def page(self, after_seq: int, size: int) -> list[Row]:
        """The next events of the whole log."""
        found = self.query(
            "SELECT * FROM events WHERE seq > ? ORDER BY seq LIMIT ?", [after_seq, size]
        )
        return list(as_rows(found))

    def last_seq(self) -> int:
        return int(self.value("SELECT coalesce(max(seq), 0) FROM events"))

    def size(self) -> int:
        """In bytes, with what is still in the WAL."""
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.value(sql))

    def last_alive(self) -> int:
        """When the writer last showed that it was running, in milliseconds since 1970."""
        return int(
            self.value(
                "SELECT max(at, coalesce((SELECT at FROM events ORDER BY seq DESC LIMIT 1), 0))"
                " FROM heartbeat"
            )
        )

    def close(self) -> None:
        self._connection.close()
