"""For the log of version 0.1.0, today's code prints what that version did, and writes nothing."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.released import outputs, sample
from tests.released.comparing import changes


@pytest.fixture(autouse=True, params=["as released", "rebuilt"])
def log(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = sample.copy_to(tmp_path)
    if request.param == "rebuilt":
        # Otherwise a rebuild that does nothing would pass.
        with closing(sqlite3.connect(path)) as log, log:
            assert log.execute("DELETE FROM totals").rowcount
        result = outputs.invoke("rebuild")
        assert result.exit_code == 0, result.output


@contextmanager
def nothing_written():
    log, wal = Path("quizlog.db"), Path("quizlog.db-wal")
    before = log.read_bytes()
    yield
    assert log.read_bytes() == before
    assert not (wal.exists() and wal.read_bytes())


def test_commands():
    with nothing_written():
        assert changes("commands", outputs.command) == []


def test_views_and_their_export():
    with nothing_written():
        assert changes("views", outputs.view) == []
        assert outputs.invoke("export stats.db").exit_code == 0
        assert changes("export", lambda name: outputs.view(name, "stats.db")) == []


def test_the_python_api():
    with nothing_written():
        assert changes("calls", outputs.call) == []


@pytest.mark.parametrize(("name", "flags"), [("routes", []), ("public-routes", ["--public"])])
def test_the_web_view(name, flags):
    with nothing_written(), outputs.web_view(*flags) as ask:
        assert changes(name, ask) == []
