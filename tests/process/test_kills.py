"""The real process under load: SIGKILL, a full disk, and a second instance."""

import os
import resource
from contextlib import closing

import pytest

from tests.process.arena import Arena
from tests.servers.programs import QUIZLOG, attempt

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
