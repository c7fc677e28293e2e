"""Folders for unfinished files, and the removal of those that a killed process has left.

A draft holds personal data. Its maker keeps the folder locked, so one with no lock is dead.
"""

import fcntl
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from quizlog_storage.files import APPLICATION_ID

_PREFIX = ".quizlog-draft-"
_DRAFT = re.compile(rf"{re.escape(_PREFIX)}\w{{8}}")
# What the first release left behind. Such a name proves little, so the content is looked at too.
_OLD_SCRATCH = re.compile(r"\.quizlog-\w{8}")
_OLD_BACKUP = re.compile(r".+\.\w{8}\.part")


@contextmanager
def draft_folder(parent: Path, logs: Sequence[Path]) -> Iterator[Path]:
    """Only its owner can read it. A link beside each of the logs lets `sweep` find it there."""
    parent = parent.resolve()
    homes = {each.resolve().parent for each in logs} - {parent}
    for each in (parent, *homes):
        sweep(each)
    with ExitStack() as made:
        folder, descriptor = _locked_folder(parent)
        made.callback(os.close, descriptor)
        for home in homes:
            # Nobody is erased from a log in a read-only folder either.
            with suppress(OSError):
                (home / folder.name).symlink_to(folder)
                made.callback((home / folder.name).unlink, missing_ok=True)
        made.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


def sweep(folder: Path) -> list[Path]:
    """Remove the dead drafts in a folder or linked from it. Returns the drafts that remain."""
    try:
        found = sorted(folder.iterdir())
    except OSError:
        return []
    remaining = []
    for path in found:
        try:
            if _DRAFT.fullmatch(path.name):
                _remove_draft(path)
            elif _OLD_SCRATCH.fullmatch(path.name):
                _remove_old_scratch(path)
            elif _OLD_BACKUP.fullmatch(path.name):
                _remove_old_backup(path)
        except FileNotFoundError:
            continue
        except OSError:
            remaining.append(Path(os.path.realpath(path)))
    return remaining


def _locked_folder(parent: Path) -> tuple[Path, int]:
    """Another process may sweep a new folder away before it is locked."""
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        with suppress(FileNotFoundError):
            descriptor = os.open(folder, os.O_RDONLY)
            # Some network file systems lock no folders. Then none is swept there either.
            with suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            if folder.exists():
                return folder, descriptor
            os.close(descriptor)


def _remove_draft(found: Path) -> None:
    folder = found.readlink() if found.is_symlink() else found
    if folder.name != found.name:
        return
    with suppress(FileNotFoundError):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)
        finally:
            os.close(descriptor)
    found.unlink(missing_ok=True)


def _remove_old_scratch(folder: Path) -> None:
    # That release took no lock, and in the temporary folder it may be verifying another log.
    is_shared = folder.parent == Path(tempfile.gettempdir()).resolve()
    if not is_shared and folder.is_dir() and list(folder.iterdir()) == [folder / "scratch.db"]:
        shutil.rmtree(folder)


def _remove_old_backup(file: Path) -> None:
    if file.lstat().st_mode != stat.S_IFREG | 0o600:
        return
    with file.open("rb") as opened:
        header = opened.read(72)
    # SQLite writes the first page last, and has a journal until then.
    is_begun = not any(header) and Path(f"{file}-journal").exists()
    if is_begun or int.from_bytes(header[68:]) == APPLICATION_ID:
        for ending in ("-journal", "-wal", "-shm", ""):
            Path(f"{file}{ending}").unlink(missing_ok=True)
