"""The real process under load: SIGKILL, a full disk, a second instance, and a log taken away."""

import os
import resource
import sys
from contextlib import closing

import pytest

from tests.process.arena import Arena
from tests.servers.programs import PATIENCE_SECONDS, QUIZLOG, Bot, attempt
from tests.support import mishaps

# `make kills` raises it.
KILLS = int(os.environ.get("QUIZLOG_KILLS", "4"))


@pytest.fixture
def arena(tmp_path):
    with closing(Arena(tmp_path)) as made:
        made.start()
        made.until_heard("[Q")
        yield made


def test_nothing_that_was_said_is_lost_to_sigkill(arena):
    running = []
    for _ in range(KILLS):
        # Most die in play, and some while they start up and recover.
        if arena.random.random() < 0.85:
            arena.until_heard("[Q")
            for match in running:
                assert f"match {match.id} is back from the log" in arena.bot.output
        arena.play(arena.random.uniform(0, 0.8))
        arena.kill()
        running = arena.chronicle.running()
        arena.start()
    types = arena.chronicle.types
    assert types["points.won"]
    assert types["match.resumed"]
    endings = [match.ended for match in arena.chronicle.matches.values() if match.ended]
    assert not [each for each in endings if each["status"] == "abandoned"]
    print(
        f"{KILLS} kills, {arena.lines_checked} lines held against {types.total()} events;"
        f" {types['points.won']} scorings, {types['match.resumed']} resumptions"
    )


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits a running process")
def test_play_pauses_while_the_disk_is_full_and_then_goes_on(arena):
    pid = arena.bot.process.pid
    # Below what the log has grown to, and above the bot's output, which is a file too.
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (40_000, before[1]))
    arena.until_heard("I cannot write my log just now")
    assert "play is paused: cannot write to" in arena.bot.output
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
    arena.until_heard("goes on after")
    arena.until_heard("Right answer")
    arena.kill()
    assert any("storage" in match.interruptions for match in arena.chronicle.matches.values())


def test_a_second_instance_is_refused_and_the_first_plays_on(arena):
    second = attempt([*QUIZLOG, "run"], arena.folder)
    assert second.returncode == 1
    assert f"in use by another Quizlog (process {arena.bot.process.pid})" in second.stderr
    arena.until_heard("[Q")
    arena.kill()
    assert not any("crash" in match.interruptions for match in arena.chronicle.matches.values())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux locks the file itself")
def test_a_second_instance_is_refused_on_a_hard_link(arena):
    (arena.folder / "link.db").hardlink_to(arena.folder / "quizlog.db")
    second = Bot(arena.folder, arguments=("--db", "link.db"))
    try:
        second.wait_for(
            rf"in use by another Quizlog \(process {arena.bot.process.pid}\)|writing to"
        )
        assert "writing to" not in second.output
        assert second.process.wait(PATIENCE_SECONDS) == 1
    finally:
        second.kill()
    assert [each.name for each in arena.folder.glob("link*")] == ["link.db"]
    arena.until_heard("[Q")
    arena.kill()


@pytest.mark.parametrize("mishap", mishaps.DISPLACEMENTS)
def test_nothing_that_was_said_is_lost_with_the_logs_files(arena, mishap):
    log, saved = arena.folder / "quizlog.db", arena.folder / "quizlog.db.rescued.1.bak"
    mishap(log)
    arena.until_heard("I cannot write my log just now")
    arena.until(lambda: f"saved in {saved}" in arena.bot.output)
    status = arena.bot.status()
    assert not status["healthy"]
    assert str(saved) in status["problems"][0]
    with arena.bot.paused():
        mishaps.restore(saved, log)
        arena.kill()
    arena.start()
    arena.until_heard("goes on after")
    arena.kill()
