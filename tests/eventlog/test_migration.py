"""A format 1 log is read as it is, and migrates with a backup when it is first written."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from quizlog.api import History
from quizlog.eventlog.projections import Projections
from quizlog.games.engine.events import Place
from quizlog.history.public_view import PublicReader
from quizlog.history.views import VIEWS
from quizlog_storage import backup
from quizlog_storage.files import FORMAT_VERSION, inspect
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from quizlog_storage.views import VIEWS_1
from tests.support.books import faults
from tests.web.visitor import Visitor

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format-1.db"
# Opens the log, and is killed as soon as the named function has returned.
KILLED = """
import os, pathlib, pkgutil, signal, sys
from quizlog_storage.log import Log
owner, name = pkgutil.resolve_name(sys.argv[2]), sys.argv[3]
step = getattr(owner, name)
setattr(owner, name, lambda *a, **k: (step(*a, **k), os.kill(os.getpid(), signal.SIGKILL)))
Log(pathlib.Path(sys.argv[1]), None)
"""


@pytest.fixture(params=["delete", "wal"])
def old(tmp_path, request):
    """As a backup has it, and as a bot leaves it."""
    path = Path(shutil.copy(SAMPLE, tmp_path / "quizlog.db"))
    path.chmod(0o600)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA journal_mode = {request.param}")
    return path


def migrate(path):
    Log(path, Projections()).close()


def events(path):
    with closing(Reader(path)) as reader:
        return reader.page(0, 10**6)


def readings(quizlog, path):
    matches = json.loads(quizlog("matches --json").stdout)
    commands = ["events", "verify --json", "rulings --json", "disputes --json", "reports --json"]
    commands += ["top --game trivia --json", "player ann --json"]
    for match in matches:
        commands.append(f"replay {match['id']} --json")
        if match["seal"]:
            commands += [
                f"audit {match['id']} --round 1",
                f"verify {match['id']} --seal {match['seal']}",
            ]
    found = {command: quizlog(command).stdout for command in commands}
    found["forget"] = quizlog("forget ann --network home", 1).stderr
    for command in ("backup", "export"):
        quizlog(f"{command} copy.db")
        with closing(sqlite3.connect("copy.db")) as db:
            views = VIEWS if command == "export" else VIEWS_1
            found[command] = [db.execute(f"SELECT * FROM {view}").fetchall() for view in views]
        Path("copy.db").unlink()
    for public in (False, True):
        guest = Visitor(path.parent, public=public)
        found[public] = [guest.page(target) for target in ("/", "/api/matches/last")]
    return matches, found


def test_readers_leave_it_unchanged_and_see_the_same_afterwards(old, quizlog):
    stored = old.read_bytes()
    before = readings(quizlog, old)
    assert (old.read_bytes(), inspect(old), backup.migration_backups(old)) == (stored, 1, [])
    migrate(old)
    assert inspect(old) == FORMAT_VERSION
    assert readings(quizlog, old) == before


def test_it_is_copied_once_and_no_event_changes(old):
    before = events(old)
    migrate(old)
    migrate(old)
    (copy,) = backup.migration_backups(old)
    assert (copy.name, copy.stat().st_mode & 0o777) == ("quizlog.db.format-1.1.bak", 0o600)
    assert inspect(copy) == 1
    assert events(old) == events(copy) == before


def test_open_readers_go_on(old):
    with History(old) as history, closing(PublicReader(old, [Place("home", "#games")])) as guest:
        feed, shown = history.events(), guest.page(0, 10**6)
        first = next(feed)
        with closing(Log(old, Projections())):
            assert [first, *feed] == list(history.events())
            assert guest.page(0, 10**6) == shown != []


def test_a_damaged_index_is_copied_as_it_is_and_then_rebuilt(old, quizlog):
    before = events(old)
    with closing(sqlite3.connect(old)) as db:
        db.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master"
            " SET sql = replace(sql, '(at)', '(points)') WHERE name = 'points_by_time'"
        )
    assert "is damaged" in quizlog("backup copy.db", 1).stderr
    quizlog("rebuild")
    with closing(sqlite3.connect(old)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert [events(copy) for copy in backup.migration_backups(old)] == [before]


def test_it_stays_as_it_is_if_the_copy_alone_is_damaged(old, monkeypatch):
    copy = backup._copy

    def copy_badly(source, draft):
        copy(source, draft)
        with draft.open("r+b") as file:
            file.seek(-4096, 2)
            file.write(bytes(4096))

    monkeypatch.setattr(backup, "_copy", copy_badly)
    with pytest.raises(LogError, match="damaged"):
        migrate(old)
    assert (inspect(old), backup.migration_backups(old)) == (1, [])


def test_it_stays_as_it_is_if_it_cannot_be_copied(old, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup, "_copy", fill_the_disk)
    stored = old.read_bytes()
    with pytest.raises(LogError, match=r"format-1\.1\.bak: No space"):
        migrate(old)
    assert (old.read_bytes(), list(old.parent.glob("*.bak*"))) == (stored, [])


@pytest.mark.parametrize(
    ("step", "version", "copies"),
    [
        ("quizlog_storage.backup _copy", 1, 1),
        ("quizlog_storage.backup back_up", 1, 2),
        ("quizlog_storage.migrations:migrations apply", 1, 2),
        ("quizlog_storage.wal_trimmer:Trimmer trim", FORMAT_VERSION, 1),
    ],
)
def test_a_kill_loses_nothing(old, step, version, copies):
    before = events(old)
    killed = subprocess.run([sys.executable, "-c", KILLED, old, *step.split()], check=False)
    assert (killed.returncode, inspect(old)) == (-signal.SIGKILL, version)
    migrate(old)
    assert (inspect(old), events(old), faults(old)) == (FORMAT_VERSION, before, [])
    assert [events(copy) for copy in old.parent.glob("*.bak*")] == [before] * copies


def test_forget_names_the_copy_that_it_cannot_erase_from(old, quizlog):
    result = quizlog("forget Robert --network home --yes --json")
    (copy,) = map(Path, json.loads(result.stdout)["backups"])
    assert f"Warning: {copy} is the log as it was" in result.stderr
    assert (b"Robert" in copy.read_bytes(), b"Robert" in old.read_bytes()) == (True, False)
    copy.unlink()
    assert quizlog("forget ann --network home --yes").stderr == ""
