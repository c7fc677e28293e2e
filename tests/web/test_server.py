"""The HTTP side, on a socket on loopback. Its time limit runs on a fake clock."""

import gzip
from threading import Event

import pytest
import pytest_twisted
from twisted.internet import reactor, task
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.internet.threads import deferToThread
from twisted.web.server import Site

from quizlog.history import overview
from quizlog.web import server
from tests.support.matches import hint_round

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


class Exchange(Protocol):
    def __init__(self):
        self.received, self.ended = b"", Deferred()

    def dataReceived(self, data):
        self.received += data

    def connectionLost(self, reason):
        self.ended.callback(self.received.partition(b"\r\n\r\n")[::2])


@pytest.fixture
def served(world, visitor):
    hint_round(world(), "ann")
    clock = task.Clock()
    front = server.SiteResource(visitor().site, clock, deferToThread)
    listener = reactor.listenTCP(0, Site(front), interface="127.0.0.1")

    async def ask(line, *headers):
        endpoint = TCP4ClientEndpoint(reactor, "127.0.0.1", listener.getHost().port)
        exchange = await connectProtocol(endpoint, Exchange())
        lines = [f"{line} HTTP/1.0", "Host: localhost", *headers, "", ""]
        exchange.transport.write("\r\n".join(lines).encode())
        return await exchange.ended

    yield ask, clock
    pytest_twisted.blockon(listener.stopListening())


@pytest_twisted.ensureDeferred
async def test_every_answer_has_the_policy(served):
    ask, _ = served
    for line, status in {"GET /": 200, "HEAD /": 200, "GET /x": 404, "PUT /": 405}.items():
        head, body = await ask(line)
        assert f" {status} " in head.decode().splitlines()[0]
        assert b"default-src 'none'; script-src 'self'; style-src 'self';" in head
        assert bool(body) != line.startswith("HEAD")
    _, packed = await ask("GET /", "Accept-Encoding: gzip, br")
    assert gzip.decompress(packed) == (await ask("GET /"))[1]
    head, _ = await ask("GET /", "Host: other.test")
    assert b" 400 " in head


@pytest_twisted.ensureDeferred
async def test_a_slow_query_holds_up_nobody_and_is_ended(served, monkeypatch):
    ask, clock = served
    began, ended = Event(), Event()

    def endless(readers):
        began.set()
        try:
            readers[0].query(ENDLESS)
        finally:
            ended.set()

    monkeypatch.setattr(overview, "places", endless)
    slow = Deferred.fromCoroutine(ask("GET /"))
    try:
        assert await deferToThread(began.wait, 60)
        others = [Deferred.fromCoroutine(ask("GET /matches/last")) for _ in range(3)]
        assert all(b" 200 " in head for head, _ in await gatherResults(others))
        monkeypatch.setattr(server, "MOST_WAITING", 1)
        assert b" 503 " in (await ask("GET /matches/last"))[0]
        assert not ended.is_set()
    finally:
        clock.advance(server.TIME_LIMIT_SECONDS)
    head, body = await slow
    assert b" 503 " in head
    assert b"took too long" in body
    assert await deferToThread(ended.wait, 60)
