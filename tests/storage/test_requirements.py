import sqlite3
from functools import partial

import pytest

from quizlog_storage.backup import back_up
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError


def write(path):
    Log(path, lambda db, rows: None).close()


USES = {
    "create": lambda path: write(path.with_name("new.db")),
    "write": write,
    "read": lambda path: Reader(path).close(),
    "back up": lambda path: back_up(path, path.with_name("copy.db")),
}
for_each_use = pytest.mark.parametrize("use", USES.values(), ids=USES)


class WithoutJson(sqlite3.Connection):
    def execute(self, sql, *parameters):
        return super().execute(sql.replace("json_", "absent_"), *parameters)


@pytest.fixture
def path(tmp_path):
    write(tmp_path / "quiz.db")
    return tmp_path / "quiz.db"


def pretend_version(monkeypatch, *version):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    monkeypatch.setattr(sqlite3, "sqlite_version", ".".join(map(str, version)))


def files_beside(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


@for_each_use
def test_an_old_sqlite_is_refused_before_any_file_is_touched(path, monkeypatch, use):
    before = files_beside(path)
    pretend_version(monkeypatch, 3, 31, 1)
    with pytest.raises(LogError, match=r"needs SQLite 3\.32\.0 or later.* has SQLite 3\.31\.1:"):
        use(path)
    assert files_beside(path) == before


@for_each_use
def test_an_sqlite_without_json_is_refused(path, monkeypatch, use):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutJson))
    with pytest.raises(LogError, match=r"JSON functions.* built without them"):
        use(path)


def test_the_oldest_version_is_accepted(path, monkeypatch):
    pretend_version(monkeypatch, 3, 32, 0)
    write(path)
    assert back_up(path, path.with_name("copy.db")) == 0
