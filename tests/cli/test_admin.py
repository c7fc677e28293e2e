import json
import logging
import os
import sqlite3
import sys
from contextlib import closing

from quizlog.cli.log_messages import formatter


def test_status_and_reload_fail_without_a_bot(quizlog):
    for command in ("status", "reload", "status --db other.db"):
        assert "no bot is running" in quizlog(command, status=1).stderr


def test_a_backup_beside_a_live_match_replays_like_the_log(world, quizlog):
    world().say("ann", "!scramble")
    assert "Wrote and verified copy.db" in quizlog("backup copy.db").stdout
    copy, log = (quizlog(f"replay last --db {name}").stdout for name in ("copy.db", "quizlog.db"))
    assert copy == log
    assert "already there" in quizlog("backup copy.db", status=1).stderr
    assert "no such file" in quizlog("backup new.db --db none.db", status=1).stderr


def test_the_backup_of_a_log_with_faults_is_kept_and_says_so(world, quizlog):
    bot = world()
    bot.say("ann", "!scramble")
    bot.kill()
    with closing(sqlite3.connect("quizlog.db")) as log:
        log.executescript("UPDATE matches SET channel = '#else'")
    assert "was kept, but the log has faults" in quizlog("backup copy.db", status=1).stderr
    assert "#else" in quizlog("matches --db copy.db").stdout


def test_messages_come_as_text_for_the_journal_or_as_json(monkeypatch, tmp_path):
    record = logging.LogRecord("quizlog", logging.WARNING, "", 0, "a\x1b\n%s", ("b",), None)
    entry = json.loads(formatter("json").format(record))
    assert (entry["level"], entry["message"]) == ("warning", "a\x1b\nb")
    with (tmp_path / "stream").open("w") as stream:
        monkeypatch.setattr(sys, "stderr", stream)
        own = os.fstat(stream.fileno())
        monkeypatch.setenv("JOURNAL_STREAM", f"{own.st_dev}:{own.st_ino}")
        assert formatter(None).format(record) == "<4>a\\x1b\n<4>b"
        monkeypatch.setenv("JOURNAL_STREAM", "0:0")
        assert " WARNING a" in formatter(None).format(record)
