"""What an operator can do to the files of an open log."""

import shutil
from pathlib import Path

from quizlog.eventlog.projections import Projections
from quizlog_storage.backup import back_up
from quizlog_storage.log import Log


def side_file(path, ending):
    return Path(f"{path}-{ending}")


def another_log(path):
    """A backup of a log with no events, beside this one."""
    Log(path.with_name("other.db"), Projections()).close()
    back_up(path.with_name("other.db"), path.with_name("other.bak"))
    return path.with_name("other.bak")


def remove_all(path):
    for each in (path, side_file(path, "wal"), side_file(path, "shm")):
        each.unlink()


def remove_wal(path):
    side_file(path, "wal").unlink()


def move(path):
    path.rename(path.with_name("old.db"))


def replace(path):
    another_log(path).rename(path)


def overwrite(path):
    shutil.copyfile(another_log(path), path)


def restore(saved, path):
    for ending in ("wal", "shm"):
        side_file(path, ending).unlink(missing_ok=True)
    saved.rename(path)


# Those that leave the open files their content.
DISPLACEMENTS = (remove_all, remove_wal, move, replace)
