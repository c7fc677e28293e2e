"""The size of the write-ahead log, and how a reader lets the writer keep it small."""

import time
from pathlib import Path

USUAL_BYTES = 16 * 2**20
_GAP_SECONDS = 0.25


def wal_bytes(log_path: Path) -> int:
    return file_bytes(Path(f"{log_path.resolve()}-wal"))


def file_bytes(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


class Gaps:
    """Pauses a reader whose transactions follow too closely for the WAL to be truncated."""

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
