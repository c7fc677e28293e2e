"""For the log of version 0.1.0, today's code prints what that version did, and writes nothing."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.released import outputs, sample
from tests.released.comparing import changes, differences, expected

# Wrong results of version 0.1.0, each with what it gave and what is given now.
CORRECTED_CALLS = [
    # The line did not name its ruling.
    (
        ("replay('ehcaymng')", "returns", "scenes", 17, "line"),
        "Board after a ruling: ann 1, eve 1",
        "Board after ruling r3bbf0: ann 1, eve 1",
    ),
    (
        ("replay('wmc19bfy')", "returns", "scenes", 30, "line"),
        "Board after a ruling: anonymous 1, Robert 1",
        "Board after ruling rsar11: anonymous 1, Robert 1",
    ),
]
# Robert's history lacked the match in which he has points by a ruling alone.
ROBERT = "GET /api/players/Robert"
GAMES_THEN = "The parameter “game” takes one of one_vs_100, hint, challenger, trivia"
CORRECTED_ROUTES = [
    # There is one more game.
    *(
        ((route, "body", "error"), f"{GAMES_THEN}.", f"{GAMES_THEN}, quiz_night.")
        for route in ("GET /api/top", "GET /api/top?game=chess")
    ),
    ((ROBERT, "body", "players", 0, "history", "trivia"), "3 items", "4 items"),
]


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
        assert changes("calls", outputs.call) == CORRECTED_CALLS


@pytest.mark.parametrize(("name", "flags"), [("routes", []), ("public-routes", ["--public"])])
def test_the_web_view(name, flags):
    with nothing_written(), outputs.web_view(*flags) as ask:
        assert changes(name, ask) == CORRECTED_ROUTES
        was, (added, *now) = (
            answer["body"]["players"][0]["history"]["trivia"]
            for answer in (expected(name)[ROBERT], ask(ROBERT))
        )
        assert (added["match"], added["points"]) == ("ze72vqxd", 2)
        assert differences(was, now) == []
