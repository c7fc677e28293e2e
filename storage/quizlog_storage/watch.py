"""Notices that an open log's files are no longer the ones that a restart would find.

SQLite goes on committing to a file that has lost its name, and reports no error.
"""

import os
from pathlib import Path

_WAL_MODE = b"\2\2"


class FileWatch:
    """Compares what the log's names lead to with the files that are open. Any thread may ask."""

    def __init__(self, path: Path, descriptor: int) -> None:
        """`descriptor` is of the log, whose side files must exist by now."""
        self.real_path = path.resolve()
        self.wal = Path(f"{self.real_path}-wal")
        self.is_overwritten = False
        self._path, self._shm = path.absolute(), Path(f"{self.real_path}-shm")
        self._descriptor = descriptor
        self._opened = {name: name.stat() for name in (self.wal, self._shm)}
        self._opened[self._path] = os.fstat(descriptor)
        self._last_written = (0, 0)
        self._progress = self._read_progress() or (b"", b"")

    def change(self, with_index: bool = True) -> str | None:
        """What has happened, if anything. No commit depends on the index, which is `-shm`."""
        for name in (self._path, self.wal, self._shm)[: 2 + with_index]:
            try:
                found = name.stat()
            except OSError as error:
                is_gone = isinstance(error, FileNotFoundError)
                return f"{name} {'was removed or moved' if is_gone else 'is out of reach'}"
            if not os.path.samestat(found, self._opened[name]):
                return f"{name} was replaced"
            if name is self._path and self._was_overwritten(found):
                return f"{name} was overwritten"
        return None

    def wal_is_orphaned(self) -> bool:
        """Whether the open WAL is in its place and holds pages, and its database is not there."""
        is_at_home = self._leads_to(self.real_path, self._path) and not self.is_overwritten
        return not is_at_home and self._leads_to(self.wal, self.wal) and self.wal.stat().st_size > 0

    def _leads_to(self, name: Path, opened_as: Path) -> bool:
        return name.exists() and os.path.samestat(name.stat(), self._opened[opened_as])

    def _was_overwritten(self, found: os.stat_result) -> bool:
        """As by `cp`, which keeps the inode. Anyone's checkpoint writes to the file too."""
        written, before = (found.st_mtime_ns, found.st_size), self._progress
        if written != self._last_written:
            # Read again if it looks wrong, in case a checkpoint was halfway through the header.
            for _ in range(2):
                if (progress := self._read_progress()) and progress >= before:
                    self._progress, self._last_written = progress, written
                    break
            else:
                self.is_overwritten = True
        return self.is_overwritten

    def _read_progress(self) -> tuple[bytes, bytes] | None:
        """The header's schema cookie and page count. Only VACUUM lowers one, raising the other."""
        header = os.pread(self._descriptor, 44, 0)
        return (header[40:44], header[28:32]) if header[18:20] == _WAL_MODE else None
