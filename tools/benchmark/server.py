"""A scripted IRC server on loopback. It plays every user, and has one real client on each port."""

import selectors
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

BOT = "quiz"
HOST = "host"

_PATIENCE_SECONDS = 90.0


class Said(NamedTuple):
    at: float
    network: "Network"
    target: str
    text: str


def line(nick: str, target: str, text: str) -> bytes:
    return f":{nick}!{nick}@{nick}.test PRIVMSG {target} :{text}\r\n".encode()


class Network:
    def __init__(
        self, selector: selectors.BaseSelector, members: Callable[[str], list[str]]
    ) -> None:
        self._selector = selector
        self._members = members
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._link: socket.socket | None = None
        self._partial = b""
        self._unsent = bytearray()
        self.port: int = self._listener.getsockname()[1]
        self.joined: set[str] = set()
        self.lines_received = 0
        self.notices = 0
        selector.register(self._listener, selectors.EVENT_READ, self)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._flush()

    def serve(self) -> Iterator[Said]:
        if self._link is None:
            self._link, _ = self._listener.accept()
            self._link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._link.setblocking(False)
            self._selector.unregister(self._listener)
            self._selector.register(self._link, selectors.EVENT_READ, self)
        try:
            data = self._link.recv(2**20)
        except BlockingIOError:
            self._flush()
            return
        if not data:
            raise ConnectionError("the bot closed its link")
        now = time.perf_counter()
        *lines, self._partial = (self._partial + data).split(b"\r\n")
        for raw in lines:
            self.lines_received += 1
            command, _, rest = raw.decode().partition(" ")
            if command in ("PRIVMSG", "NOTICE"):
                self.notices += command == "NOTICE"
                target, _, text = rest.partition(" :")
                yield Said(now, self, target, text)
            else:
                self._unsent += "".join(
                    f":{each}\r\n" for each in self._answer(command, rest)
                ).encode()
        self._flush()

    def close(self) -> None:
        for each in filter(None, (self._link, self._listener)):
            each.close()

    def _answer(self, command: str, rest: str) -> Iterator[str]:
        if command == "CAP" and rest.startswith("LS"):
            yield "server CAP * LS :"
        elif command == "CAP" and rest.endswith("END"):
            yield f"server 001 {BOT} :Welcome"
            yield f"server 005 {BOT} CASEMAPPING=ascii PREFIX=(ov)@+ CHANTYPES=# :are supported"
            yield f"server 251 {BOT} :There are users"
            yield f"server 422 {BOT} :No MOTD"
        elif command == "PING":
            yield f"server PONG server :{rest.removeprefix(':')}"
        elif command == "MODE" and " " not in rest:
            yield f"server 324 {BOT} {rest} +n"
        elif command == "WHO":
            yield f"server 315 {BOT} {rest.split(' ')[0]} :End"
        elif command == "JOIN":
            for channel in rest.removeprefix(":").split(" ")[0].split(","):
                self.joined.add(channel)
                yield f"{BOT}!{BOT}@bot.test JOIN {channel}"
                yield f"server 353 {BOT} = {channel} :{BOT} @{HOST}"
                for nick in self._members(channel):
                    yield f"server 353 {BOT} = {channel} :{nick}"
                yield f"server 366 {BOT} {channel} :End"

    def _flush(self) -> None:
        assert self._link is not None
        if self._unsent:
            with suppress(BlockingIOError):
                del self._unsent[: self._link.send(self._unsent)]
        wanted = selectors.EVENT_READ | (selectors.EVENT_WRITE if self._unsent else 0)
        self._selector.modify(self._link, wanted, self)


class Server:
    def __init__(self, members: Callable[[str], list[str]], networks: int = 1) -> None:
        self._selector = selectors.DefaultSelector()
        # Said while some channels were yet to be joined.
        self._early: list[Said] = []
        self.networks = [Network(self._selector, members) for _ in range(networks)]

    def poll(self, seconds: float) -> Iterator[Said]:
        early, self._early = self._early, []
        yield from early
        for key, _ in self._selector.select(seconds / 100 if early else seconds):
            yield from key.data.serve()

    def listen(self, seconds: float = _PATIENCE_SECONDS) -> Iterator[Said]:
        """All that the bot says for so long."""
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            yield from self.poll(left)

    def hear(self, word: str, times: int = 1) -> Said:
        """Wait until the bot has said so many lines with this word, and return the last."""
        until = time.perf_counter() + _PATIENCE_SECONDS
        while time.perf_counter() < until:
            found = [said for said in self.poll(1) if word in said.text]
            if len(found) >= times:
                return found[times - 1]
            times -= len(found)
        raise TimeoutError(f"the bot did not say {word!r}")

    def wait_for_joins(self, count: int, is_alive: Callable[[], bool]) -> None:
        until = time.perf_counter() + _PATIENCE_SECONDS
        while sum(len(network.joined) for network in self.networks) < count:
            if time.perf_counter() > until or not is_alive():
                raise TimeoutError("the bot did not join its channels")
            self._early = list(self.poll(0.1))

    def close(self) -> None:
        for network in self.networks:
            network.close()
        self._selector.close()
