"""A bare IRC client, for a simulated player or the person at the terminal."""

from collections.abc import Callable
from typing import Any

from twisted.internet import endpoints, protocol
from twisted.internet.defer import Deferred

from quizlog.irc.splitting import take_line
from quizlog.irc.wire import Framer, Line, encode, parse

BOT = "quiz"
CHANNEL = "#games"

_ROOM_BYTES = 400


class Client(protocol.Protocol):
    """Joins the demo's channel and sends messages as one player."""

    transport: Any

    def __init__(self, nick: str, on_line: Callable[[Line], None] | None = None) -> None:
        self.nick = nick
        self._on_line = on_line
        self._framer = Framer()
        self._joined: Deferred[None] = Deferred()

    async def join(self, reactor: Any, port: int) -> None:
        endpoint: Any = endpoints.TCP4ClientEndpoint(reactor, "127.0.0.1", port)
        await endpoints.connectProtocol(endpoint, self)
        self.transport.setTcpNoDelay(True)
        self.transport.write(
            encode("NICK", self.nick)
            + encode("USER", self.nick, "0", "*", trailing=self.nick)
            + encode("JOIN", CHANNEL)
        )
        await self._joined

    def say(self, text: str, to: str = CHANNEL) -> None:
        self.transport.write(encode("PRIVMSG", to, trailing=take_line(text, _ROOM_BYTES)[0]))

    def dataReceived(self, data: bytes) -> None:
        for line in filter(None, map(parse, self._framer.feed(data))):
            if line.command == "366" and not self._joined.called:
                self._joined.callback(None)
            elif self._on_line:
                self._on_line(line)
