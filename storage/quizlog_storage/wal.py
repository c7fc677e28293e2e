"""Keeps the write-ahead log small. SQLite can only start it afresh when no reader is in it."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

USUAL_BYTES = 16 * 2**20
_FIRST_WAIT_MS = 250
_LONGEST_WAIT_MS = 2_000


def wal_bytes(log_path: Path) -> int:
    return _size(Path(f"{log_path.resolve()}-wal"))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


class Trimmer:
    """Truncates a large WAL, waiting briefly for readers, which could otherwise overlap for ever.

    The wait delays play, so after a failure it is tried again only at twice the size.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._wal = Path(f"{path.resolve()}-wal")
        self._failures = 0
        connection.execute(f"PRAGMA journal_size_limit = {USUAL_BYTES // 2}")

    def trim(self) -> None:
        """Call after a commit, which nothing here can undo or fail."""
        size = _size(self._wal)
        if size <= USUAL_BYTES:
            self._failures = 0
        elif size > USUAL_BYTES << self._failures:
            self._failures += 1
            with suppress(sqlite3.Error):
                if not self._truncate(min(_FIRST_WAIT_MS << self._failures - 1, _LONGEST_WAIT_MS)):
                    log.warning(
                        "%s has grown to %d MiB: another program holds a read transaction open",
                        self._wal,
                        size >> 20,
                    )

    def _truncate(self, wait_ms: int) -> bool:
        execute = self._connection.execute
        (usual_ms,) = execute("PRAGMA busy_timeout").fetchone()
        execute(f"PRAGMA busy_timeout = {wait_ms}")
        try:
            return not execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            execute(f"PRAGMA busy_timeout = {usual_ms}")
