"""The log's files are removed, moved or replaced under a running bot."""

import shutil
import sqlite3
import tempfile
from contextlib import closing

import pytest

from quizlog.runtime.status import survey
from quizlog_storage import backup
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError
from tests.support import mishaps
from tests.support.matches import hint_round
from tests.support.world import World

PAUSED = "<quiz> I cannot write my log just now, so play is paused."
UNREADABLE = "-quiz to bob- I cannot read my log just now. Try again later."


@pytest.fixture
def world(tmp_path, monkeypatch):
    """ann has three points, and a puzzle is open."""
    for name in ("site", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    made = World(tmp_path / "site")
    hint_round(made, "ann", times=3)
    made.tell("host", "hint Paris : Capital")
    yield made
    made.kill()


@pytest.fixture
def path(world):
    return world.config.database


def saved(path):
    return path.with_name("quizlog.db.rescued.1.bak")


def scorings(path):
    with closing(Reader(path)) as reader:
        return reader.value("SELECT count(*) FROM events WHERE type = 'points.won'")


@pytest.mark.parametrize("mishap", mishaps.DISPLACEMENTS)
def test_nothing_more_is_announced_and_play_goes_on_from_the_saved_copy(world, path, mishap):
    mishap(path)
    assert not survey(world.bot).healthy
    assert world.say("bob", "paris") == [PAUSED]
    world.wait(20)
    assert world.heard() == []
    assert f"saved in {saved(path)}" in survey(world.bot).problems[0]
    assert list(path.parent.glob("*rescued*")) == [saved(path)]
    world.kill()
    mishaps.restore(saved(path), path)
    world.start()
    world.wait(10)
    assert "[ann - 4]" in " ".join(hint_round(world, "ann"))


@pytest.mark.parametrize("seconds", [0, 20])
@pytest.mark.parametrize("mishap", mishaps.DISPLACEMENTS)
def test_a_look_up_is_refused_and_reads_no_other_file(world, path, mishap, seconds):
    mishap(path)
    world.wait(seconds)
    world.heard()
    assert world.say("bob", "!top hint") == [UNREADABLE]


def test_look_ups_are_answered_once_the_log_is_moved_back(world, path):
    mishaps.move(path)
    assert world.say("bob", "!top hint") == [UNREADABLE]
    path.with_name("old.db").rename(path)
    assert world.say("bob", "!top hint") == ["<quiz> Top of Hint, all time: [1. ann - 3]"]


@pytest.mark.parametrize("ending", ["wal", "shm"])
def test_an_idle_bot_notices_too_and_makes_the_log_whole(world, path, ending):
    world.say("op", "!stop", status="@")
    mishaps.side_file(path, ending).unlink()
    world.wait(5)
    assert not world.bot.store.writable
    assert scorings(shutil.copyfile(path, path.with_name("alone.db"))) == 3


def test_a_log_that_is_moved_just_before_a_stop_is_whole_and_no_new_one_is_begun(world, path):
    mishaps.move(path)
    world.kill()
    assert scorings(path.with_name("old.db")) == scorings(saved(path)) == 3
    with pytest.raises(LogError, match=r"is gone or empty, .* saved in .*rescued\.1\.bak"):
        world.start()


def test_play_goes_on_when_the_log_is_moved_back(world, path):
    mishaps.move(path)
    world.wait(5)
    assert saved(path).exists()
    path.with_name("old.db").rename(path)
    world.wait(5)
    assert "[ann - 4]" in world.say("ann", "paris")[-1]
    assert survey(world.bot).healthy
    assert not saved(path).exists()


@pytest.mark.parametrize("mishap", [mishaps.replace, mishaps.overwrite])
def test_the_file_that_takes_its_place_is_not_damaged(world, path, mishap):
    mishap(path)
    content = path.read_bytes()
    assert world.say("bob", "paris") == [PAUSED]
    assert not survey(world.bot).healthy
    world.kill()
    assert path.read_bytes() == content
    assert scorings(path) == 0


def test_a_log_that_was_emptied_is_not_begun_anew(world, path):
    path.write_bytes(b"")
    assert world.say("bob", "paris") == [PAUSED]
    world.kill()
    with pytest.raises(LogError, match="is gone or empty"):
        world.start()


def test_what_was_overwritten_for_good_is_not_claimed_to_be_saved(world, path):
    world.log.scrub(wait_ms=0)
    world.log._db.execute("PRAGMA shrink_memory")
    path.write_bytes(b"\xa5" * 8192)
    world.wait(15)
    assert "could not be saved" in survey(world.bot).problems[0]
    assert not saved(path).exists()


def test_a_wal_that_a_reader_holds_is_kept_away_from_the_next_log(world, path):
    world.log._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM events")
        mishaps.move(path)
        world.wait(5)
    assert not mishaps.side_file(path, "wal").exists()
    assert scorings(saved(path)) == 3


def test_with_its_folder_gone_the_log_is_saved_in_the_temporary_one(world, path, tmp_path):
    shutil.rmtree(path.parent)
    world.wait(5)
    copy = tmp_path / "temporary" / saved(path).name
    assert str(copy) in survey(world.bot).problems[0]
    assert scorings(copy) == 3


def test_saving_is_tried_until_there_is_room(world, path, monkeypatch):
    def no_room(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as full:
        full.setattr(backup, "_copy", no_room)
        mishaps.remove_all(path)
        world.wait(5)
        assert "could not be saved" in survey(world.bot).problems[0]
    world.wait(5)
    assert scorings(saved(path)) == 3


def test_another_programs_checkpoint_and_vacuum_are_no_mishap(world, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        grow = "CREATE TABLE ballast AS SELECT zeroblob(1000000)"
        for statement in (grow, "DROP TABLE ballast", "VACUUM"):
            other.executescript(f"{statement}; PRAGMA wal_checkpoint(TRUNCATE)")
            world.wait(5)
            assert survey(world.bot).healthy
