"""Keeps the write-ahead log small. SQLite can only start it afresh when no reader is in it."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

from quizlog_storage.wal import USUAL_BYTES, file_bytes

log = logging.getLogger(__name__)

# Play waits with the writer.
BRIEF_WAIT_MS = 25
_TRIES_A_DOUBLING = 8


class Trimmer:
    """Truncates a large WAL, waiting briefly for readers, which could otherwise overlap for ever.

    The wait delays play, so after a failure it is tried again only once the WAL has grown more.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._wal = Path(f"{path.resolve()}-wal")
        self._retry_above = self._warn_above = 0
        connection.execute(f"PRAGMA journal_size_limit = {USUAL_BYTES // 2}")

    def trim(self) -> None:
        """Call after a commit, which nothing here can undo or fail."""
        size = file_bytes(self._wal)
        if size <= USUAL_BYTES:
            self._retry_above = self._warn_above = 0
        elif size > self._retry_above:
            self._retry_above = size + size // _TRIES_A_DOUBLING
            with suppress(sqlite3.Error):
                if not self.truncate(BRIEF_WAIT_MS) and size > self._warn_above:
                    self._warn_above = 2 * max(self._warn_above, USUAL_BYTES)
                    log.warning(
                        "%s has grown to %d MiB: another program holds a read transaction open",
                        self._wal,
                        size >> 20,
                    )

    def truncate(self, wait_ms: int) -> bool:
        """False if a reader is still in the WAL after that long."""
        execute = self._connection.execute
        (usual_ms,) = execute("PRAGMA busy_timeout").fetchone()
        execute(f"PRAGMA busy_timeout = {wait_ms}")
        try:
            return not execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            execute(f"PRAGMA busy_timeout = {usual_ms}")
