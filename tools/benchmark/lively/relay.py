"""Stands between the bot and its server, so that lines and kills are counted without asking it."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TextIO

from tools.benchmark.lively.client import HOST

_KILL = re.compile(rb"^(@\S+ )?(:\S+ )?ERROR .*(flood|recvq|sendq)", re.IGNORECASE)


class Relay:
    """It passes bytes on as they come, and writes each of the bot's lines to `transcript`."""

    def __init__(self, server_port: int, transcript: TextIO) -> None:
        self._server_port = server_port
        self._transcript = transcript
        self._opened_at = time.monotonic()
        # When each line was sent, and its command.
        self.sent: list[tuple[float, str]] = []
        self.flood_kills = 0
        self.links_lost = 0

    async def listen(self) -> int:
        """Returns the port for the bot."""
        self._listener = await asyncio.start_server(self._serve, HOST, 0)
        port: int = self._listener.sockets[0].getsockname()[1]
        return port

    async def await_quiet(self, seconds: float) -> None:
        """Wait until the bot has sent nothing but PINGs for so long."""
        while True:
            last = max(at for at, command in self.sent if command != "PING")
            if (left := last + seconds - time.monotonic()) <= 0:
                return
            await asyncio.sleep(left)

    def note(self, text: str) -> None:
        print(f"{time.monotonic() - self._opened_at:8.2f} {text}", file=self._transcript)

    async def _serve(self, from_bot: asyncio.StreamReader, to_bot: asyncio.StreamWriter) -> None:
        # Python 3.11 logs a traceback for a handler that ends by being cancelled.
        with suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(HOST, self._server_port)
            await asyncio.gather(
                _pass_on(from_bot, to_server, self._count),
                _pass_on(from_server, to_bot, self._notice_kill),
            )
            self.links_lost += 1

    def _count(self, line: bytes) -> None:
        text = line.decode(errors="replace")
        self.sent.append((time.monotonic(), text.partition(" ")[0]))
        self.note(text)

    def _notice_kill(self, line: bytes) -> None:
        if _KILL.match(line):
            self.flood_kills += 1
            self.note(f"from the server: {line.decode(errors='replace')}")


async def _pass_on(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, see: Callable[[bytes], None]
) -> None:
    partial = b""
    with closing(sink), suppress(ConnectionError):
        while data := await source.read(2**16):
            sink.write(data)
            *lines, partial = (partial + data).split(b"\r\n")
            for line in lines:
                see(line)
