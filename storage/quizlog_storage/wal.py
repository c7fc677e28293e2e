"""Keeps the write-ahead log small. SQLite can only start it afresh when no reader is in it."""

import logging
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

USUAL_BYTES = 16 * 2**20
# Play waits with the writer.
BRIEF_WAIT_MS = 25
_TRIES_A_DOUBLING = 8
_GAP_SECONDS = 0.25


def wal_bytes(log_path: Path) -> int:
    return _size(Path(f"{log_path.resolve()}-wal"))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


class Gaps:
    """For a reader whose transactions follow so closely that the writer would never find a gap."""

    def __init__(self, log_path: Path) -> None:
        self._log_path = log_path
        self._size = wal_bytes(log_path)

    def leave_one(self) -> None:
        """Call between transactions. It waits only when a large WAL has grown further."""
        size = wal_bytes(self._log_path)
        self._size = min(self._size, size)
        if size > max(self._size, USUAL_BYTES // 2) + USUAL_BYTES // 8:
            self._size = size
            time.sleep(_GAP_SECONDS)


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
        size = _size(self._wal)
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
