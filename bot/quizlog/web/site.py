"""From a request to its response. It blocks, and knows nothing of Twisted."""

import json
import logging
import re
from collections.abc import Callable
from datetime import datetime
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from quizlog.web import assets, json_api, pages
from quizlog.web.access import Access
from quizlog.web.rendering import render
from quizlog.web.visit import Problem, Visit, missing
from quizlog_config.loader import ConfigError
from quizlog_storage.records import LogError

_NAME, _NUMBER = "([^/]+)", "([0-9]{1,9})"
_ROUTES: dict[str, Callable[..., pages.View | json_api.Json]] = {
    "/(?:matches)?": pages.matches,
    f"/matches/{_NAME}": pages.match,
    f"/matches/{_NAME}/rounds/{_NUMBER}": pages.one_round,
    "/disputes": pages.disputes,
    "/top": pages.top,
    "/players": pages.player_search,
    f"/players/{_NAME}": pages.player,
    "/api/matches": json_api.matches,
    f"/api/matches/{_NAME}": json_api.match,
    f"/api/matches/{_NAME}/latest": json_api.latest,
    f"/api/matches/{_NAME}/rounds/{_NUMBER}": json_api.one_round,
    "/api/disputes": json_api.disputes,
    "/api/top": json_api.top,
    f"/api/players/{_NAME}": json_api.players,
}
_LONGEST_TARGET = 2000

BUSY = Problem(HTTPStatus.SERVICE_UNAVAILABLE, "That took too long. Ask for less, or try again.")

logger = logging.getLogger("quizlog.web")


class Request(NamedTuple):
    """The parts of an HTTP request that `Site` reads."""

    method: str
    host: str
    # The path and the query, as sent.
    target: str

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]


class Response(NamedTuple):
    """An HTTP response, before compression and the shared headers."""

    status: HTTPStatus
    content_type: str
    body: bytes
    caching: str = "no-store"


class Site:
    """Checks each request and routes it to a page, a JSON answer or a static file."""

    def __init__(self, access: Access, now: Callable[..., datetime] = datetime.now) -> None:
        self._access = access
        self._now = now

    def respond(self, request: Request, is_overdue: Callable[[], bool] = lambda: False) -> Response:
        try:
            self._admit(request)
            return self._asset(request) or self._routed(request, is_overdue)
        except Problem as problem:
            return self.refuse(request, problem)
        except (LogError, ConfigError, OSError) as error:
            if is_overdue():
                return self.refuse(request, BUSY)
            logger.error("%s", error)
            status, what = HTTPStatus.SERVICE_UNAVAILABLE, "The log or the config cannot be read."
        except Exception:
            logger.exception("a fault in Quizlog, at %s", request.path)
            status, what = HTTPStatus.INTERNAL_SERVER_ERROR, "This is a fault in Quizlog."
        return self.refuse(request, Problem(status, f"{what} The operator is told more."))

    def refuse(self, request: Request, problem: Problem) -> Response:
        if request.path.startswith("/api/"):
            return _json({"error": str(problem)}, problem.status)
        return self._html(request, pages.View("problem.html", {"problem": problem}), problem.status)

    def _admit(self, request: Request) -> None:
        if not self._access.answers_to(request.host):
            advice = "This server does not answer to that host name. See --allow-host."
            raise Problem(HTTPStatus.BAD_REQUEST, advice)
        if request.method not in ("GET", "HEAD"):
            raise Problem(HTTPStatus.METHOD_NOT_ALLOWED, "These pages can only be read.")
        if len(request.target) > _LONGEST_TARGET:
            raise Problem(HTTPStatus.BAD_REQUEST, "The address is too long.")

    def _asset(self, request: Request) -> Response | None:
        asset = assets.by_name().get(request.path.removeprefix("/static/"))
        return asset and Response(HTTPStatus.OK, *asset, "max-age=31536000, immutable")

    def _routed(self, request: Request, is_overdue: Callable[[], bool]) -> Response:
        handler, arguments = _route(request.path)
        given = parse_qsl(request.target.partition("?")[2])
        # A form sends its empty fields too.
        parameters = {name: value.strip() for name, value in given if value.strip()}
        with self._access.readers(is_overdue) as readers:
            visit = Visit(
                readers, parameters, self._now(self._access.timezone), self._access.public
            )
            answer = handler(visit, *arguments)
        if isinstance(answer, pages.View):
            view = answer._replace(values={**answer.values, "visit": visit})
            return self._html(request, view, view.status)
        return _json(answer)

    def _html(
        self, request: Request, view: pages.View, status: HTTPStatus = HTTPStatus.OK
    ) -> Response:
        # Links are relative, so that a proxy can serve the pages below any path.
        root = "../" * (request.path.count("/") - 1) or "./"
        frame = {"root": root, "public": self._access.public, "console": None}
        page = render(view.template, {**view.values, **frame})
        return Response(status, "text/html", page.encode())


def _route(path: str) -> tuple[Callable[..., pages.View | json_api.Json], list[str]]:
    for pattern, handler in _ROUTES.items():
        if found := re.fullmatch(pattern, path.removesuffix("/") or "/"):
            return handler, list(map(unquote, found.groups()))
    raise missing("page")


def _json(answer: json_api.Json, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(status, "application/json", json.dumps(answer).encode())
