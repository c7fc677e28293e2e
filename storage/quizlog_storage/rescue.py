"""Stops writes to a log whose files were taken away, and saves what its connection still holds."""

import logging
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from quizlog_storage import lock
from quizlog_storage.backup import keep_copy
from quizlog_storage.files import RESCUED, unused_name
from quizlog_storage.records import LogDisplaced, LogError
from quizlog_storage.watch import FileWatch

log = logging.getLogger(__name__)


class Rescuer:
    """Used on the writer's thread, outside any transaction."""

    def __init__(self, connection: sqlite3.Connection, watch: FileWatch, descriptor: int) -> None:
        self._connection = connection
        self._watch = watch
        self._descriptor = descriptor
        self._is_displaced = False
        self._saved: Path | None = None
        self._failure = ""

    def notice(self, with_index: bool = False) -> None:
        """Raises if the files have changed. Copying is left to `insist`, as it can take minutes."""
        if change := self._watch.change(with_index):
            if not self._is_displaced:
                self._is_displaced = True
                self._secure_wal()
            raise LogDisplaced(f"{change} while in use")

    def insist(self) -> None:
        """Once a change was noticed, saves the events and raises, until the files are back."""
        if not self._is_displaced:
            return
        if change := self._watch.change():
            raise LogDisplaced(f"{change} while in use; {self._save()}")
        if self._saved:
            # It would soon be out of date, and still look like the one to restore.
            self._saved.unlink(missing_ok=True)
            log.info("the log is back in its place, so %s is removed", self._saved)
        self._is_displaced, self._saved, self._failure = False, None, ""

    def before_closing(self) -> None:
        with suppress(LogDisplaced):
            self.notice()
        with suppress(LogDisplaced, OSError):
            self.insist()

    def _secure_wal(self) -> None:
        """Fold the WAL into its own database, and keep it out of any other that takes the name."""
        watch = self._watch
        with suppress(sqlite3.Error, OSError):
            if watch.is_overwritten:
                lock.pose_as_reader(self._descriptor)
            else:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        with suppress(OSError):
            if watch.wal_is_orphaned():
                aside = unused_name(watch.real_path, RESCUED, "wal")
                watch.wal.rename(aside)
                log.warning(
                    "the WAL would damage another file of that name, so it is now %s", aside
                )

    def _save(self) -> str:
        path = self._watch.real_path
        # More room may be found, but what was overwritten stays so.
        if not self._saved and not (self._failure and self._watch.is_overwritten):
            self._copy(path)
        if not self._saved:
            return f"its events could not be saved: {self._failure}"
        return (
            f"its events are saved in {self._saved}. Stop the bot, put that file in place of"
            f" {path.name} and its side files, and start again"
        )

    def _copy(self, path: Path) -> None:
        failures = []
        for folder in (path.parent, Path(tempfile.gettempdir())):
            target = unused_name(folder / path.name, RESCUED, "bak")
            try:
                events = keep_copy(self._connection, path, target, not self._watch.is_overwritten)
            except LogError as error:
                failures.append(str(error))
            else:
                self._saved = target
                log.error("the log's %d events are saved in %s", events, target)
                return
        if not self._failure:
            log.error("the log's events could not be saved: %s", failures[0])
        self._failure = failures[0]
