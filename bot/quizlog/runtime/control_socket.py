"""The bot's end of the control socket, which only the user who runs the bot can open."""

import json
import logging
import os
import shutil
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from twisted.internet import protocol
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.error import CannotListenError
from twisted.protocols.basic import LineOnlyReceiver

from quizlog.remote import Denied, socket_path
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

# Given a command's name and arguments, it returns JSON values or raises Denied.
Handler = Callable[[str, object], Awaitable[Any]]

_LONGEST_SOCKET_PATH_BYTES = 100


class ControlSocket(protocol.Factory):
    """Listens beside the log, and passes each request to its handler."""

    noisy = False

    def __init__(self, reactor: Any, log_path: Path, handler: Handler) -> None:
        """The caller holds the log's lock, so a socket that is already there is a dead one."""
        self.handler = handler
        self._path = place = socket_path(log_path)
        self._path.unlink(missing_ok=True)
        self._spare_folder: str | None = None
        if len(os.fsencode(place)) > _LONGEST_SOCKET_PATH_BYTES:
            self._spare_folder = tempfile.mkdtemp(prefix="quizlog-")
            place = Path(self._spare_folder, "sock")
            self._path.symlink_to(place)
        try:
            self._port = reactor.listenUNIX(str(place), self, mode=0o600)
        except CannotListenError as error:
            raise LogError(f"cannot listen on {place}: {error.socketError}") from error

    def buildProtocol(self, addr: object) -> "_Caller":
        return _Caller(self.handler)

    async def close(self) -> None:
        await maybeDeferred(self._port.stopListening)
        self._path.unlink(missing_ok=True)
        if self._spare_folder:
            shutil.rmtree(self._spare_folder, ignore_errors=True)


class _Caller(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = 64 * 2**20
    transport: Any

    def __init__(self, handler: Handler) -> None:
        self._handler = handler

    def lineReceived(self, line: bytes) -> None:
        Deferred.fromCoroutine(self._serve(line))

    async def _serve(self, line: bytes) -> None:
        try:
            answer = json.dumps({"result": await self._carry_out(line)})
        except (Denied, LogError) as error:
            answer = json.dumps({"error": str(error)})
        except Exception as error:
            log.exception("a request on the control socket failed")
            answer = json.dumps({"error": f"a fault in the bot: {error!r}"})
        self.transport.write(answer.encode() + self.delimiter)
        self.transport.loseConnection()

    def _carry_out(self, line: bytes) -> Any:
        try:
            request = json.loads(line)
            name, arguments = request["command"], request["arguments"]
        except (ValueError, LookupError, TypeError):
            raise Denied("the running bot does not know this request; is it older?") from None
        return self._handler(name, arguments)
