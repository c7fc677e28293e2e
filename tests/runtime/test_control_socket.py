"""The control socket, from both ends."""

import socket
import stat

import pytest
import pytest_twisted
from twisted.internet import reactor, threads

from quizlog.remote import Denied, NotRunning, ask, socket_path
from quizlog.runtime.control_socket import ControlSocket


async def handle(name, arguments):
    if name == "deny":
        raise Denied("not today")
    return arguments["n"] + 1


@pytest.mark.parametrize("folder", ["short", "long" * 40])
@pytest_twisted.ensureDeferred
async def test_the_owner_alone_can_ask_however_long_the_path(tmp_path, folder):
    log_path = tmp_path / folder / "q.db"
    log_path.parent.mkdir()
    control = ControlSocket(reactor, log_path, handle)
    assert stat.S_IMODE(socket_path(log_path).stat().st_mode) == 0o600
    assert await threads.deferToThread(ask, log_path, "later", {"n": 1}) == 2
    with pytest.raises(Denied, match="not today"):
        await threads.deferToThread(ask, log_path, "deny")
    await control.close()
    assert list(log_path.parent.iterdir()) == []


def test_the_socket_of_a_killed_bot_means_that_none_is_running(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotRunning):
        ask(tmp_path / "q.db", "status")
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind("q.db.sock")
    with pytest.raises(NotRunning):
        ask(tmp_path / "q.db", "status")
