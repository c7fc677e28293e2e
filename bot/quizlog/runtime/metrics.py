"""The status as Prometheus metrics, on loopback only."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from twisted.web import resource, server

from quizlog.runtime.status import Status

_IDLE_SECONDS = 30
# From a field of a link's status to what it means.
_LINK_GAUGES = {
    "connected": "1 while logged in to the server",
    "channels": "Channels that it is to serve",
    "joined": "Channels that it is in",
    "lag_seconds": "The latest round trip to the server",
    "queued_game": "Game messages in the outbox",
    "queued_replies": "Replies in the outbox",
    "wait_seconds": "Age of the oldest game message in the outbox",
    "booked_lines_a_minute": "What its matches need for a question each minute",
    "lines_a_minute": "What its pace allows",
    "load": "The part of the pace that the last minute used",
    "result_wait_seconds": "The longest wait of a verdict or result in the last minute",
    "reply_wait_seconds": "The longest wait of a reply in the last minute",
    "question_wait_seconds": "The longest wait of a question in the last minute",
    "starts_waiting": "Matches that wait for room",
}
_LINK_COUNTERS = {
    "failures": "Lost links and failed tries",
    "lines_sent": "Lines sent on the present link",
    "replies_dropped": "Replies dropped on the present link",
}
_LOG_GAUGES = {
    "bytes": "Size of the log",
    "wal_bytes": "Size of its write-ahead file",
    "writable": "0 while play is paused by a failed write",
    "backlog": "Events that wait for the writer",
}


class _Figures(Collector):
    def __init__(self, survey: Callable[[], Status]) -> None:
        self._survey = survey

    def collect(self) -> Iterator[Metric]:
        status = self._survey()
        yield GaugeMetricFamily("quizlog_healthy", "1 while status exits with 0", status.healthy)
        for field, meaning in _LOG_GAUGES.items():
            yield GaugeMetricFamily(f"quizlog_log_{field}", meaning, getattr(status.log, field))
        for field, meaning in (_LINK_GAUGES | _LINK_COUNTERS).items():
            kind = CounterMetricFamily if field in _LINK_COUNTERS else GaugeMetricFamily
            family = kind(f"quizlog_link_{field}", meaning, labels=("network", "connection"))
            for link in status.links:
                if (value := getattr(link, field)) is not None:
                    family.add_metric((link.network, link.connection), value)
            yield family
        matches = GaugeMetricFamily(
            "quizlog_matches", "Open matches", labels=("network", "game", "status")
        )
        kinds = Counter((match.network, match.game, match.status) for match in status.matches)
        for labels, number in kinds.items():
            matches.add_metric(labels, number)
        yield matches


class _Page(resource.Resource):
    isLeaf = True  # noqa: N815

    def __init__(self, survey: Callable[[], Status]) -> None:
        resource.Resource.__init__(self)
        self._registry = CollectorRegistry()
        self._registry.register(_Figures(survey))
        ProcessCollector(registry=self._registry)

    def render_GET(self, request: Any) -> bytes:  # noqa: N802
        if request.path != b"/metrics":
            request.setResponseCode(404)
            return b"See /metrics\n"
        request.setHeader("Content-Type", CONTENT_TYPE_LATEST)
        return generate_latest(self._registry)


def listen(reactor: Any, port: int, survey: Callable[[], Status]) -> Any:
    site = server.Site(_Page(survey), timeout=_IDLE_SECONDS, reactor=reactor)
    return reactor.listenTCP(port, site, interface="127.0.0.1")
