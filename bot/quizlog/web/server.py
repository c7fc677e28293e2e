"""HTTP on loopback. Each response is made on a thread of a small pool, within a time limit."""

import gzip
from collections.abc import Callable
from http import HTTPStatus
from threading import Event
from typing import Any

from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool
from twisted.web import resource, server

from quizlog.web.site import BUSY, Request, Response, Site

TIME_LIMIT_SECONDS = 10.0
MOST_WAITING = 100
_THREADS = 8
_IDLE_SECONDS = 30
_MOST_BODY_BYTES = 4096
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Allow": "GET, HEAD",
    "Server": "Quizlog",
    "Vary": "Accept-Encoding",
}

Offload = Callable[..., Any]


class Front(resource.Resource):
    """The Twisted resource that passes requests to `Site`, and refuses them when too busy."""

    isLeaf = True  # noqa: N815

    def __init__(self, site: Site, reactor: Any, offload: Offload) -> None:
        resource.Resource.__init__(self)
        self._site = site
        self._reactor = reactor
        self._offload = offload
        self._waiting = 0

    def render(self, http: Any) -> int:
        host = " ".join(http.requestHeaders.getRawHeaders("Host", []))
        request = Request(http.method.decode("latin-1"), host, http.uri.decode(errors="replace"))
        # Set once nobody waits for the answer any more, which ends its query.
        over = Event()

        def send(response: Response) -> None:
            if not over.is_set():
                over.set()
                _send(http, response)

        def give_up() -> None:
            send(self._site.refuse(request, BUSY))

        def work() -> Response | None:
            return None if over.is_set() else self._site.respond(request, over.is_set)

        def done(response: Response) -> None:
            self._waiting -= 1
            if timer.active():
                timer.cancel()
            send(response)

        if self._waiting >= MOST_WAITING:
            give_up()
        else:
            self._waiting += 1
            http.notifyFinish().addErrback(lambda _: over.set())
            timer = self._reactor.callLater(TIME_LIMIT_SECONDS, give_up)
            self._offload(work).addCallback(done)
        return server.NOT_DONE_YET


class _Bodiless(server.Request):
    """Twisted would keep an upload of any size, and nothing here takes one."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > _MOST_BODY_BYTES:
            self.loseConnection()  # type: ignore[no-untyped-call]


def listen(reactor: Any, site: Site, port: int) -> Any:
    pool = ThreadPool(0, _THREADS, "web")
    front = Front(site, reactor, lambda work: deferToThreadPool(reactor, pool, work))
    factory = server.Site(front, _Bodiless, timeout=_IDLE_SECONDS, reactor=reactor)
    listener = reactor.listenTCP(port, factory, interface="127.0.0.1")
    pool.start()
    reactor.addSystemEventTrigger("after", "shutdown", pool.stop)
    return listener


def _send(http: Any, response: Response) -> None:
    body = response.body
    if response.status == HTTPStatus.OK and "gzip" in (http.getHeader("Accept-Encoding") or ""):
        body = gzip.compress(body, compresslevel=3)
        http.setHeader("Content-Encoding", "gzip")
    http.setResponseCode(response.status.value)
    own = {
        "Content-Type": f"{response.content_type}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": response.caching,
    }
    for name, value in (_HEADERS | own).items():
        http.setHeader(name, value)
    http.write(body)
    http.finish()
