"""`forget` beside a match in play."""

import sqlite3
from contextlib import closing

import pytest
from twisted.internet import defer

from quizlog.history.personal_data import trace
from quizlog_storage.backup import back_up
from quizlog_storage.records import LogError
from tests.support.beside import run_beside
from tests.support.books import faults
from tests.support.matches import hint_round


def stored(world):
    return b"".join(path.read_bytes() for path in world.folder.glob("quizlog.db*"))


def test_what_they_type_during_the_search_goes_too_and_the_bot_forgets_them(world):
    world = world()
    hint_round(world, "zelda")
    world.tell("host", "hint Rome : City")
    world.tell("host", "hint Oslo : North -n")
    traces = trace(world.reader, "zelda", "home")
    world.say("zelda", "triforce")
    assert world.request("forget", traces._asdict())["scrubbed"]
    assert "[anonymous - 1] [bob - 1]" in world.say("bob", "rome")[0]
    assert (b"zelda" in stored(world), b"triforce" in stored(world)) == (False, False)
    assert "[score]: [zelda - 1]" in world.say("zelda", "oslo")[0]
    assert faults(world.config.database) == []


def test_a_wrong_guess_after_the_erasure_is_a_strangers(world):
    world = world()
    world.tell("host", "hint Rome : City")
    world.say("zelda", "oslo")
    world.request("forget", trace(world.reader, "zelda", "home")._asdict())
    world.say("zelda", "bern")
    before, after = world.events("attempt")
    assert (before["player"], after["player"]) == ("anonymous", "zelda")


def test_a_reader_that_holds_the_old_pages_is_reported(world):
    world = world()
    hint_round(world, "zelda")
    world.log._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(world.config.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        assert not world.request("forget", trace(world.reader, "zelda", "home")._asdict())[
            "scrubbed"
        ]
    assert b"zelda" in stored(world)
    assert world.request("forget", trace(world.reader, "zelda", "home")._asdict())["scrubbed"]
    assert b"zelda" not in stored(world)


@pytest.mark.parametrize("text", ["!dispute triforce", "!report triforce", "!void 1 triforce"])
def test_a_request_that_waited_behind_the_erasure_leaves_no_text(world, text):
    world = world()
    world.net.join("zelda", status="@")
    world.say("zelda", "!scramble")
    world.wait(61)
    world.held_writes = []
    erasure = trace(world.reader, "zelda", "home")._asdict()
    defer.Deferred.fromCoroutine(world.bot.dispatcher.from_socket("forget", erasure))
    world.say("zelda", text)
    before = world.reader.last_seq()
    world.release_writes()
    assert world.reader.last_seq() > before + 1
    assert (b"zelda" in stored(world), b"triforce" in stored(world)) == (False, False)
    assert faults(world.config.database) == []


def test_an_erasure_that_cannot_be_written_leaves_the_player_their_seat(world, monkeypatch):
    def full(*_):
        raise LogError("the disk is full")

    world = world()
    world.say("zelda", "!challenger")
    world.net.rename("zelda", "sheik")
    world.wait(0)
    monkeypatch.setattr(world.log, "erase", full)
    with pytest.raises(LogError):
        world.request("forget", trace(world.reader, "zelda", "home")._asdict())
    world.wait(10)
    world.heard()
    assert world.say("sheik", "!play") == ["-quiz to sheik- You are already signed up."]


def test_an_erasure_that_a_failed_commit_cuts_short_leaves_the_player_known(world):
    world = world()
    hint_round(world, "zelda")
    store = world.bot.store
    outcomes = iter([store.committed, lambda: defer.fail(LogError("the disk is full"))])
    store.committed = lambda: next(outcomes)()
    with pytest.raises(LogError):
        world.request("forget", trace(world.reader, "zelda", "home")._asdict())
    assert hint_round(world, "zelda")[0].endswith("[score]: [zelda - 2]")


def test_a_run_that_erased_nothing_is_not_later_called_finished(world, monkeypatch):
    def full(*_):
        raise LogError("the disk is full")

    world = world()
    hint_round(world, "zelda")
    with monkeypatch.context() as patch:
        patch.setattr(world.log, "erase", full)
        assert run_beside(world, "forget", "zelda", "--network", "home", "--yes").exit_code == 1
    world.wait(10)
    mistyped = run_beside(world, "forget", "zedla", "--network", "home", "--yes")
    assert (mistyped.exit_code, "there is no player" in mistyped.stderr) == (1, True)


def test_a_log_that_is_replaced_during_the_rewrite_is_not_called_erased(world, monkeypatch):
    world = world()
    hint_round(world, "zelda")
    copy, scrub = world.folder / "copy.db", world.log.scrub
    back_up(world.config.database, copy)

    def replace_and_scrub(wait_ms):
        copy.replace(world.config.database)
        return scrub(wait_ms)

    monkeypatch.setattr(world.log, "scrub", replace_and_scrub)
    with pytest.raises(LogError, match="was replaced"):
        world.request("forget", trace(world.reader, "zelda", "home")._asdict())


def test_a_result_that_is_still_owed_is_said_without_their_name(world):
    world = world()
    world.tell("host", "hint Rome : City")
    world.net.muted.add("#games")
    world.say("zelda", "rome")
    world.wait(25)
    world.request("forget", trace(world.reader, "zelda", "home")._asdict())
    world.wait(300)
    world.heard()
    world.net.muted.clear()
    world.wait(35)
    heard = " ".join(world.heard())
    assert (heard.count("Correct anonymous"), "zelda" in heard) == (1, False)


def test_a_result_that_is_worded_during_the_erasure_does_not_bring_the_name_back(world):
    world = world()
    hint_round(world, "zelda")
    world.tell("host", "hint Rome : City")
    world.held_writes = []
    world.say("bob", "oslo")
    erasure = trace(world.reader, "zelda", "home")._asdict()
    defer.Deferred.fromCoroutine(world.bot.dispatcher.from_socket("forget", erasure))
    world.held_writes.pop(0)()
    world.wait(0)
    world.say("bob", "rome")
    world.release_writes()
    assert "[anonymous - 1]" in hint_round(world, "bob")[0]
