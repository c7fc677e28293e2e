"""Copies a snapshot of a log while it is being written, and checks the copy before keeping it."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from quizlog_storage.drafts import draft_folder
from quizlog_storage.files import (
    RESCUED,
    beside,
    connect_read_only,
    explained,
    format_of,
    unused_name,
)
from quizlog_storage.read_only import ReadAccess
from quizlog_storage.records import LogError

_SUMMARY = "SELECT count(*), (SELECT hash FROM events ORDER BY seq DESC LIMIT 1) FROM events"
_PAGES_A_SYNC = 1024


def back_up(source: Path, target: Path, even_if_damaged: bool = False) -> int:
    """Returns the number of events. The target is a new file, and appears whole or not at all."""
    if os.path.lexists(target):
        raise LogError(f"{target} is already there, and is left as it is")
    with explained(source, "read"):
        access = ReadAccess(source)
        log = connect_read_only(access)
    with closing(log):
        return keep_copy(log, source, target, even_if_damaged, access.confirm)


def keep_copy(
    log: sqlite3.Connection,
    source: Path,
    target: Path,
    even_if_damaged: bool,
    confirm: Callable[[], None] = lambda: None,
) -> int:
    """Copy what a connection sees. `confirm` raises if what was read cannot be trusted."""
    with ExitStack() as stack:
        with explained(source, "read"):
            # One snapshot for the summary and the copy, whatever is written meanwhile.
            log.execute("BEGIN")
            stack.callback(log.rollback)
            if format_of(log, source) == 0:
                raise LogError(f"{source} is empty, not a Quizlog log")
            summary = log.execute(_SUMMARY).fetchone()
        with explained(target, "write"), draft_folder(target.parent, [source]) as folder:
            draft = folder / "backup.part"
            # A copy holds live answers too.
            draft.touch(0o600)
            _copy(log, draft)
            log.rollback()
            confirm()
            _sync(draft)
            _check(draft, summary, source, log if even_if_damaged else None)
            draft.rename(target)
            _sync(target.parent)
    return int(summary[0])


def back_up_before_migration(log: Path, version: int) -> Path:
    """The caller holds the log's lock. No earlier copy is replaced: it may hold other events."""
    target = unused_name(log.resolve(), f"format-{version}", "bak")
    # A damaged projection must not keep the log shut: `quizlog rebuild` opens it to repair that.
    back_up(log, target, even_if_damaged=True)
    return target


def migration_backups(log: Path) -> list[Path]:
    """The copies that migrations have left beside a log. Erasing does not reach them."""
    return beside(log, "format-*.bak")


def rescued_files(log: Path) -> list[Path]:
    """What was saved when the log was taken away from a bot. Erasing does not reach that either."""
    return beside(log, f"{RESCUED}.*")


def _copy(log: sqlite3.Connection, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        # Synced bit by bit: the bot's commits would have to wait behind one large flush.
        with draft.open("rb") as file:
            log.backup(copy, pages=_PAGES_A_SYNC, progress=lambda *_: os.fsync(file.fileno()))
        # So that it stays one file, and opens on a medium that cannot be written.
        copy.execute("PRAGMA journal_mode = DELETE")


def _check(
    draft: Path, summary: tuple[object, ...], source: Path, original: sqlite3.Connection | None
) -> None:
    """Damage that the `original` has too is no fault of the copy."""
    with closing(connect_read_only(ReadAccess(draft))) as copy:
        verdict = _integrity(copy)
        if verdict != "ok" and original and verdict == _integrity(original):
            verdict = "ok"
        if verdict == "ok" and copy.execute(_SUMMARY).fetchone() != summary:
            verdict = "its events differ from the log's"
    if verdict != "ok":
        raise LogError(f"the copy of {source} is damaged, and was not kept: {verdict}")


def _integrity(db: sqlite3.Connection) -> str:
    try:
        return str(db.execute("PRAGMA integrity_check(1)").fetchone()[0])
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise
        return str(error)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
