"""One process writes a log. The system frees the locks when that process dies, however it dies."""

import fcntl
import os
import struct
import sys
from pathlib import Path

from quizlog_storage.records import LogError

# C's `struct flock`: type, whence, start, length and pid.
_RANGE = struct.Struct("hhqqi4x")
# Far beyond the bytes that SQLite locks.
_WRITER_START = 2**62
_SQLITE_READERS = (2**30 + 2, 510)


def acquire(log_path: Path) -> int:
    """Lock the log's name, and return the descriptor whose closing frees it."""
    descriptor = os.open(f"{log_path.resolve()}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        holder = os.read(descriptor, 20).decode(errors="replace").strip()
        os.close(descriptor)
        raise _in_use(log_path, holder) from None
    os.ftruncate(descriptor, 0)
    os.write(descriptor, str(os.getpid()).encode())
    return descriptor


def acquire_file(log_path: Path) -> int:
    """Lock the file itself, under whatever name: a hard link has another lock file.

    Close the descriptor after every connection, since that drops SQLite's locks too.
    Only Linux has a lock that neither disturbs those nor is dropped with them.
    """
    descriptor = os.open(log_path, os.O_RDWR)
    if sys.platform == "linux":
        # The system does not tell who holds such a lock, so its length does.
        wanted = _RANGE.pack(fcntl.F_WRLCK, os.SEEK_SET, _WRITER_START, os.getpid(), 0)
        try:
            fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, wanted)
        except BlockingIOError:
            holder = _RANGE.unpack(fcntl.fcntl(descriptor, fcntl.F_OFD_GETLK, wanted))[3]
            os.close(descriptor)
            raise _in_use(log_path, str(holder)) from None
    return descriptor


def pose_as_reader(descriptor: int) -> None:
    """Take a reader's lock, so that SQLite closes the file without folding the WAL into it."""
    if sys.platform == "linux":
        wanted = _RANGE.pack(fcntl.F_RDLCK, os.SEEK_SET, *_SQLITE_READERS, 0)
        fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, wanted)


def _in_use(log_path: Path, holder: str) -> LogError:
    return LogError(
        f"{log_path} is in use by another Quizlog (process {holder or 'unknown'}):"
        " stop that one, or give this one its own `database`"
    )
