"""The limit: a Twisted line receiver with nothing but the game.

Usage: bare.py PORT LOG CHANNEL... Unless LOG is `-`, each reply is first committed there, as one
row with no index: the least that any bot does which commits before it speaks.
"""

import sqlite3
import sys
from importlib import import_module
from typing import Any

from twisted.internet import endpoints
from twisted.protocols.basic import LineOnlyReceiver

from tools.benchmark.peers.game import react


class Bare(LineOnlyReceiver):
    transport: Any

    def __init__(self, log: str) -> None:
        self._log = None if log == "-" else sqlite3.connect(log, isolation_level=None)
        if self._log:
            self._log.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE said (a, b)"
            )

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.write(f"JOIN {','.join(sys.argv[3:])}\r\n".encode())

    def lineReceived(self, line: bytes) -> None:
        source, command, target, *rest = line.decode().split(" ", 3)
        if command == "PRIVMSG" and (
            reply := react(source[1:].partition("!")[0], target, rest[0][1:])
        ):
            if self._log:
                self._log.execute("INSERT INTO said VALUES (?, ?)", reply)
            self.transport.write(f"PRIVMSG {reply[0]} :{reply[1]}\r\n".encode())


if __name__ == "__main__":
    reactor: Any = import_module("twisted.internet.reactor")
    endpoint: Any = endpoints.TCP4ClientEndpoint(reactor, "127.0.0.1", int(sys.argv[1]))
    endpoints.connectProtocol(endpoint, Bare(sys.argv[2]))
    reactor.run()
