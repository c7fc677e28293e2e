"""Backups, and the size of the WAL."""

import itertools
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from quizlog.eventlog.rebuild import scratch_for
from quizlog_storage import backup, files, wal, wal_trimmer
from quizlog_storage import log as log_module
from quizlog_storage.backup import back_up
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import Entry, LogError

ENTRY = Entry("a", 1000, 5, "round.posed", 1, "x" * 2000)


def opened(path):
    return closing(Log(path, lambda db, rows: None))


@pytest.fixture
def log(tmp_path):
    with opened(tmp_path / "q.db") as log:
        log.append([ENTRY] * 50)
        yield log


def rows(path):
    with closing(Reader(path)) as reader:
        return list(reader.rows("a"))


def test_a_backup_is_one_private_file_as_of_one_moment(log, tmp_path, monkeypatch):
    before, copy = rows(log.path), backup._copy
    monkeypatch.setattr(backup, "_copy", lambda *ends: (log.append([ENTRY]), copy(*ends)))
    target = tmp_path / "copy.db"
    assert back_up(log.path, target) == 50
    assert rows(target) == before
    assert [(each.name, each.stat().st_mode & 0o777) for each in tmp_path.glob("copy*")] == [
        ("copy.db", 0o600)
    ]
    with opened(target) as restored:
        assert restored.append([ENTRY])[0].position == 51


def test_a_backup_replaces_nothing(log, tmp_path):
    with pytest.raises(LogError, match="already there"):
        back_up(log.path, log.path)
    with pytest.raises(LogError, match=r"cannot write .*: No such file"):
        back_up(log.path, tmp_path / "missing" / "copy.db")


def test_a_damaged_copy_is_not_kept(log, tmp_path, monkeypatch):
    copy = backup._copy

    def copy_badly(source, draft):
        copy(source, draft)
        with draft.open("r+b") as file:
            file.seek(-4096, 2)
            file.write(bytes(4096))

    monkeypatch.setattr(backup, "_copy", copy_badly)
    with pytest.raises(LogError, match=r"damaged|malformed"):
        back_up(log.path, tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []


def test_a_log_is_copied_before_a_migration_and_only_then(log, tmp_path, monkeypatch):
    before = rows(log.path)
    log.close()
    newer, version = Migrations("next"), files.FORMAT_VERSION

    @newer()
    def next_format(db):
        db.execute(f"PRAGMA user_version = {version + 1}")

    with monkeypatch.context() as upgraded:
        upgraded.setattr(log_module, "migrations", newer)
        for module in (files, log_module):
            upgraded.setattr(module, "FORMAT_VERSION", version + 1)
        for _ in range(2):
            with opened(log.path):
                assert files.inspect(log.path) == version + 1
    (copy,) = tmp_path.glob("*.bak")
    assert rows(copy) == before


@pytest.fixture
def small_wal(monkeypatch):
    for module in (wal, wal_trimmer):
        monkeypatch.setattr(module, "USUAL_BYTES", 2**20)


def reading(path):
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.executescript("BEGIN; SELECT count(*) FROM events")
    return connection


def test_the_wal_stays_small_beside_readers_that_always_overlap(small_wal, log, monkeypatch):
    monkeypatch.setattr(wal_trimmer, "BRIEF_WAIT_MS", 60_000)
    sizes, endings = [], []
    for _ in range(60):
        # Each reader outlasts the next commit, so SQLite alone would never find a gap.
        endings.append(threading.Timer(0.05, reading(log.path).close))
        endings[-1].start()
        log.append([ENTRY] * 50)
        sizes.append(wal.wal_bytes(log.path))
    for ending in endings:
        ending.join()
    assert max(sizes) <= 2**20


def test_a_reader_that_never_ends_is_reported_and_the_wal_shrinks_after_it(
    small_wal, log, caplog, monkeypatch
):
    monkeypatch.setattr(wal_trimmer, "BRIEF_WAIT_MS", 1)
    with closing(reading(log.path)):
        while wal.wal_bytes(log.path) < 5 * 2**20:
            log.append([ENTRY] * 50)
    assert caplog.text.count("holds a read transaction open") == 3
    for _ in range(2):
        log.append([ENTRY])
    assert wal.wal_bytes(log.path) <= 2**20


def test_a_restored_log_that_everyone_can_read_is_pointed_out(log, caplog):
    log.close()
    for mode, warnings in ((0o640, 0), (0o644, 1)):
        log.path.chmod(mode)
        with opened(log.path):
            assert caplog.text.count("chmod 600") == warnings


def test_a_rebuild_leaves_the_writer_gaps(small_wal, log, monkeypatch):
    monkeypatch.setattr(wal_trimmer, "BRIEF_WAIT_MS", 0)
    # The bot goes on committing while the reader rests.
    monkeypatch.setattr(wal.time, "sleep", lambda _: [log.append([ENTRY]) for _ in range(2)])
    log._db.execute("PRAGMA wal_autocheckpoint = 50")
    with scratch_for(log.path) as scratch:
        for _ in range(60):
            with scratch.transaction():
                scratch.db.execute("SELECT count(*) FROM events").fetchall()
                log.append([ENTRY] * 50)
            assert wal.wal_bytes(log.path) < 2 * 2**20


def test_a_commit_waits_only_briefly_for_a_long_reader(small_wal, log):
    statements = []
    log._db.conn.set_trace_callback(statements.append)
    with closing(reading(log.path)):
        while wal.wal_bytes(log.path) < 3 * 2**20:
            log.append([ENTRY] * 50)
    waits = {before for before, sql in itertools.pairwise(statements) if "TRUNCATE" in sql}
    assert waits == {"PRAGMA busy_timeout = 25"}
