"""HTTP on loopback. Each response is made on a thread of a small pool, within a time limit."""

import gzip
from collections.abc import Callable
from http import HTTPStatus
from threading import Event
from typing import Any

from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool
from twisted.web import resource, server

from quizlog.web.http_messages import Request, Response
from quizlog.web.site import BUSY, Site

TIME_LIMIT_SECONDS = 10.0
MOST_WAITING = 100
_THREADS = 8
_IDLE_SECONDS = 30
# A channel's whole form, with its longest lists.
_MOST_BODY_BYTES = 128 * 1024
_READ_HEADERS = ("Content-Type", "Cookie", "Sec-Fetch-Site", "X-Forwarded-For", "X-Forwarded-Proto")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Quizlog",
    "Vary": "Accept-Encoding",
}

Offload = Callable[..., Any]


class SiteResource(resource.Resource):
    """The Twisted resource that passes requests to `Site`, and refuses them when too busy."""

    isLeaf = True  # noqa: N815

    def __init__(self, site: Site, reactor: Any, offload: Offload) -> None:
        resource.Resource.__init__(self)
        self._site = site
        self._reactor = reactor
        self._offload = offload
        self._waiting = 0

    def render(self, http: Any) -> int:
        request = _request(http)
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


class _Limited(server.Request):
    """Twisted would keep an upload of any size."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > _MOST_BODY_BYTES:
            self.loseConnection()  # type: ignore[no-untyped-call]
        else:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]


def listen(reactor: Any, site: Site, port: int) -> Any:
    pool = ThreadPool(0, _THREADS, "web")
    front = SiteResource(site, reactor, lambda work: deferToThreadPool(reactor, pool, work))
    factory = server.Site(
        front, _Limited, timeout=_IDLE_SECONDS, reactor=reactor, parsePOSTFormSubmission=False
    )
    listener = reactor.listenTCP(port, factory, interface="127.0.0.1")
    pool.start()
    reactor.addSystemEventTrigger("after", "shutdown", pool.stop)
    return listener


def _request(http: Any) -> Request:
    given = http.requestHeaders.getRawHeaders
    headers = {name: given(name)[-1] for name in _READ_HEADERS if given(name)}
    target, host = http.uri.decode(errors="replace"), " ".join(given("Host", []))
    return Request(http.method.decode("latin-1"), host, target, headers, http.content.read())


def _send(http: Any, response: Response) -> None:
    body = response.body
    is_wanted = "gzip" in (http.getHeader("Accept-Encoding") or "")
    if is_wanted and response.status == HTTPStatus.OK and not response.has_secret:
        body = gzip.compress(body, compresslevel=3)
        http.setHeader("Content-Encoding", "gzip")
    http.setResponseCode(response.status.value)
    own = {
        "Content-Type": f"{response.content_type}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": response.caching,
    }
    for name, value in {**_HEADERS, **own, **response.headers}.items():
        http.setHeader(name, value)
    http.write(body)
    http.finish()
