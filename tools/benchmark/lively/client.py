"""One person's connection to a real server. It shares no code with the bot's client."""

import asyncio
import re
from collections.abc import Callable

from irctokens.line import Line, tokenise

HOST = "127.0.0.1"
BOT = "quiz"
_DECORATION = re.compile("\x03[0-9]{0,2}|[\x02\u200b]")
# The bot puts this between messages that share a line.
_JOINT = " || "


class Client(asyncio.Protocol):
    """`on_message` gets the target and text of each of the bot's messages as it arrives."""

    def __init__(self, nick: str, note: Callable[[str], None]) -> None:
        """`note` gets each line that this person sends."""
        self.nick = nick
        self._note = note
        self.on_message: Callable[[str, str], None] = lambda target, text: None
        self.sees_bot = asyncio.Event()
        # Why the server ended the link, if it did.
        self.lost: str | None = None
        self._welcomed = asyncio.Event()
        self._joined = asyncio.Event()
        self._partial = b""

    async def connect(self, port: int) -> None:
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, HOST, port)
        self.send(f"NICK {self.nick}")
        self.send(f"USER {self.nick} 0 * :{self.nick}")
        await self._welcomed.wait()

    async def join(self, channel: str) -> None:
        self._joined.clear()
        self.send(f"JOIN {channel}")
        await self._joined.wait()

    def say(self, target: str, text: str) -> None:
        self.send(f"PRIVMSG {target} :{text}")

    def send(self, line: str) -> None:
        self._transport.write(f"{line}\r\n".encode())
        self._note(f"    <{self.nick}> {line}")

    def data_received(self, data: bytes) -> None:
        *lines, self._partial = (self._partial + data).split(b"\r\n")
        for raw in lines:
            self._take(tokenise(raw.decode(errors="replace")))

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = self.lost or str(error or "closed")

    def _take(self, line: Line) -> None:
        is_bots = (line.source or "").startswith(BOT)
        match line.command:
            case "PRIVMSG" | "NOTICE" if is_bots:
                for text in _DECORATION.sub("", line.params[-1]).split(_JOINT):
                    self.on_message(line.params[0], text)
            case "JOIN" if is_bots:
                self.sees_bot.set()
            case "PING":
                self.send(f"PONG :{line.params[-1]}")
            case "376" | "422":
                self._welcomed.set()
            case "366":
                self._joined.set()
            case "ERROR":
                self.lost = line.params[-1]
