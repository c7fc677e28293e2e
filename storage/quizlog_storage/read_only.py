"""How to open a log for reading, also where SQLite cannot make its side files."""

import os
import sqlite3
from pathlib import Path

from quizlog_storage.records import LogError
from quizlog_storage.wal import wal_bytes


class ReadAccess:
    """In a read-only folder a log is read without locks, which holds only while nobody writes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real_path = real = path.resolve()
        self.uri = f"{real.as_uri()}?mode=ro"
        self._as_found: tuple[int, ...] | None = None
        self._needs_own_index = False
        has_side_files = all(Path(f"{real}-{each}").exists() for each in ("wal", "shm"))
        if not has_side_files and not os.access(real.parent, os.W_OK, effective_ids=True):
            self._as_found = self._state()
            # `immutable` would pass over the events in a WAL.
            self._needs_own_index = wal_bytes(real) > 0
            self.uri += "&vfs=unix-none" if self._needs_own_index else "&immutable=1"

    def prepare(self, connection: sqlite3.Connection) -> None:
        """Call before the connection first reads or attaches `uri`."""
        if self._needs_own_index:
            # In this mode SQLite keeps the WAL's index in memory. That VFS takes no real lock.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")

    def confirm(self) -> None:
        """Call after reading: the folder's owner may have started a bot meanwhile."""
        if self._as_found and self._as_found != self._state():
            raise LogError(f"{self.path} has changed since it was opened: read it again")

    def _state(self) -> tuple[int, ...]:
        try:
            found = self._real_path.stat()
        except OSError:
            return (0,)
        return found.st_mtime_ns, found.st_size, wal_bytes(self._real_path)
