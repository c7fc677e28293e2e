"""A log that cannot be used is refused with one clear line, and is left as it was."""

import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.servers.programs import QUIZLOG, attempt
from tests.support.matches import hint_round
from tests.support.world import World

PAGE = 4096
CONFIG = '[networks.home]\nhost = "127.0.0.1"\nport = {}\ntls = false\nchannels = ["#games"]\n'


def overwritten(raw, page):
    return raw[: (page - 1) * PAGE] + b"\xa5" * PAGE + raw[page * PAGE :]


DAMAGE = {
    "cut in half": lambda raw, roots: raw[: len(raw) // 2],
    "cut within the last page": lambda raw, roots: raw[:-100],
    "header overwritten": lambda raw, roots: overwritten(raw, 1),
    "events overwritten": lambda raw, roots: overwritten(raw, roots["events"]),
    "running matches overwritten": lambda raw, roots: overwritten(raw, roots["matches_running"]),
}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a log with a running match, and the first page of each table and index."""
    world = World(tmp_path_factory.mktemp("sound"))
    hint_round(world, "ann", times=10)
    world.kill()
    with closing(sqlite3.connect(world.config.database)) as log:
        roots = dict(log.execute("SELECT name, rootpage FROM sqlite_master"))
    return world.config.database.read_bytes(), roots


def start(folder, *before):
    # A bot that starts after all meets this socket, and nobody else's.
    with socket.create_server(("127.0.0.1", 0)) as server:
        (folder / "quizlog.toml").write_text(CONFIG.format(server.getsockname()[1]))
        return attempt([*before, *QUIZLOG, "run"], folder)


def assert_refused(started, path):
    assert started.returncode == 1
    assert "Traceback" not in started.stderr
    assert str(path) in started.stderr.splitlines()[-1]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_log_is_refused_and_untouched(damage, sound, tmp_path):
    path, raw = tmp_path / "quizlog.db", DAMAGE[damage](*sound)
    path.write_bytes(raw)
    started = start(tmp_path)
    assert_refused(started, path)
    assert "restore a backup" in started.stderr
    assert path.read_bytes() == raw


def test_an_emptied_log_keeps_its_wal(tmp_path):
    (path := tmp_path / "quizlog.db").touch()
    (wal := tmp_path / "quizlog.db-wal").write_bytes(b"the latest events")
    assert_refused(start(tmp_path), path)
    assert (path.read_bytes(), wal.read_bytes()) == (b"", b"the latest events")


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs util-linux")
def test_a_start_on_a_full_disk_is_refused_and_the_log_untouched(sound, tmp_path):
    (path := tmp_path / "quizlog.db").write_bytes(sound[0])
    assert_refused(start(tmp_path, "prlimit", "--fsize=0"), path)
    assert path.read_bytes() == sound[0]
