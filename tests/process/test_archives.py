"""Logs in a folder that the reader cannot write."""

import os
import re
import shutil
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.servers.programs import PATIENCE_SECONDS, QUIZLOG, Program, attempt, run
from tests.support.matches import hint_round
from tests.support.world import World

# Root writes to any folder, unless it gives that right up.
BOUND = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (not os.geteuid())
pytestmark = pytest.mark.skipif(
    bool(BOUND) and not shutil.which("setpriv"), reason="needs util-linux"
)

LOG = "archive/quizlog.db"
# The files that are copied from under a running bot. None are after a clean stop.
FORMS = {"stopped": (), "with its WAL": ("", "-wal"), "with both side files": ("", "-wal", "-shm")}
API = f"""
from quizlog.api import History
with History("{LOG}") as history:
    print(history.top("hint"), flush=True)
"""
API_AGAIN = f"""{API}
    import pathlib, time
    while not pathlib.Path("go").exists():
        time.sleep(0.02)
    history.top("hint")
"""


def archive(folder, endings):
    for name in ("site", "archive"):
        (folder / name).mkdir()
    world = World(folder / "site")
    hint_round(world, "zebedee", times=2)
    if not endings:
        world.stop()
    for ending in endings or [""]:
        shutil.copy(f"{world.config.database}{ending}", folder / "archive")
        (folder / f"{LOG}{ending}").chmod(0o400)
    world.kill()
    (folder / "archive").chmod(0o500)
    assert attempt([*BOUND, "touch", "archive/probe"], folder).returncode


@pytest.fixture(params=FORMS)
def folder(request, tmp_path):
    archive(tmp_path, FORMS[request.param])
    before = {each: each.read_bytes() for each in (tmp_path / "archive").iterdir()}
    yield tmp_path
    assert {each: each.read_bytes() for each in (tmp_path / "archive").iterdir()} == before


def test_commands_and_the_api_read_an_archive(folder):
    def quizlog(command, log=LOG):
        return run([*BOUND, *QUIZLOG, *command.split(), "--db", log], folder)

    for command in ("top --game hint", "replay last", "events"):
        assert "zebedee" in quizlog(command)
    assert "verified" in quizlog("verify")
    quizlog("export export.db")
    quizlog("backup copy.db")
    assert quizlog("top --game hint", "copy.db") == quizlog("top --game hint")
    assert "zebedee" in run([*BOUND, sys.executable, "-c", API], folder)


def test_so_they_do_with_the_empty_side_files_that_a_reader_leaves(tmp_path):
    archive(tmp_path, ())
    (tmp_path / "archive").chmod(0o700)
    run([*QUIZLOG, "matches", "--db", LOG], tmp_path)
    (tmp_path / "archive").chmod(0o500)
    assert "zebedee" in run([*BOUND, *QUIZLOG, "replay", "last", "--db", LOG], tmp_path)


def test_the_web_view_reads_an_archive(folder):
    command = [*BOUND, *QUIZLOG, "web", "last", "--port", "0", "--db", LOG]
    web = Program(command, folder / "web.out")
    try:
        web.wait_for("Ctrl-C")
        address = re.search(r"http://127\S+", web.output)[0]
        with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE_SECONDS) as page:
            assert b"zebedee" in page.read()
    finally:
        web.kill()


def test_a_reader_without_locks_does_not_go_on_beside_a_bot(tmp_path):
    archive(tmp_path, ())
    reader = Program([*BOUND, sys.executable, "-c", API_AGAIN], tmp_path / "reader.out")
    try:
        reader.wait_for("zebedee")
        (tmp_path / "archive").chmod(0o700)
        (tmp_path / LOG).chmod(0o600)
        world = World(tmp_path / "archive")
        hint_round(world, "ann")
        (tmp_path / "go").touch()
        reader.wait_for("has changed since it was opened")
        world.kill()
    finally:
        reader.kill()
