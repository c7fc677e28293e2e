"""The real reactor and writer thread."""

import threading
from contextlib import closing
from zoneinfo import ZoneInfo

import pytest_twisted
from twisted.internet import reactor, task
from twisted.internet.defer import Deferred

from quizlog.questions.bank import Library
from quizlog.runtime import bot
from quizlog.runtime.service import Service
from quizlog_config.settings import Config
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader


@pytest_twisted.ensureDeferred
async def test_a_stop_waits_for_a_slow_disk_and_the_reactor_does_not(tmp_path, monkeypatch):
    disk, beat, held_up = threading.Event(), Log.beat, []

    def slow_beat(log, *given):
        held_up.append(not disk.wait(30))
        beat(log, *given)

    monkeypatch.setattr(Log, "beat", slow_beat)
    monkeypatch.setattr(bot, "_FAREWELL_SECONDS", 0)
    service = Service(reactor, Config(tmp_path / "q.db", ZoneInfo("UTC")), Library())
    service.bot.writer.beat(1)
    await task.deferLater(reactor, 0)
    service.bot.writer.beat(2)
    stopped = Deferred.fromCoroutine(service.stop())
    reactor.callLater(0, disk.set)
    await stopped
    assert not any(held_up)
    with closing(Reader(tmp_path / "q.db")) as reader:
        assert reader.last_alive() == 2
