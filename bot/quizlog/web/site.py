"""From a request to its response. It blocks, and knows nothing of Twisted."""

import json
import logging
from collections.abc import Callable
from datetime import datetime
from http import HTTPStatus

from quizlog.web import assets, json_api
from quizlog.web.access import Access
from quizlog.web.http_messages import Request, Response, View
from quizlog.web.rendering import render
from quizlog.web.routes import READING, Routes, WrongMethod
from quizlog.web.visit import Problem, Visit
from quizlog_config.loader import ConfigError
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

_LONGEST_TARGET = 2000

BUSY = Problem(HTTPStatus.SERVICE_UNAVAILABLE, "That took too long. Ask for less, or try again.")

logger = logging.getLogger("quizlog.web")


class Site:
    """Checks each request and routes it to a page, a JSON answer or a static file."""

    routes = Routes(READING)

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
            logger.exception("a fault in Quizlog, at %s", request.raw_path)
            status, what = HTTPStatus.INTERNAL_SERVER_ERROR, "This is a fault in Quizlog."
        return self.refuse(request, Problem(status, f"{what} The operator is told more."))

    def refuse(self, request: Request, problem: Problem, **frame: object) -> Response:
        if request.raw_path.startswith("/api/"):
            response = _json({"error": str(problem)}, problem.status)
        else:
            view = View("problem.html", {"problem": problem}, problem.status)
            response = self._html(request, view, **frame)
        allowed = {"Allow": problem.allowed} if isinstance(problem, WrongMethod) else {}
        return response._replace(headers=allowed)

    def _admit(self, request: Request) -> None:
        if not self._access.answers_to(request.host_header):
            advice = "This server does not answer to that host name. See --allow-host."
            raise Problem(HTTPStatus.BAD_REQUEST, advice)
        if request.method not in ("GET", "HEAD") and not self._access.console:
            raise WrongMethod(["GET", "HEAD"], "These pages can only be read.")
        if len(request.target) > _LONGEST_TARGET:
            raise Problem(HTTPStatus.BAD_REQUEST, "The address is too long.")

    def _asset(self, request: Request) -> Response | None:
        asset = assets.by_name().get(request.raw_path.removeprefix("/static/"))
        if asset is None or request.method not in ("GET", "HEAD"):
            return None
        return Response(HTTPStatus.OK, *asset, "max-age=31536000, immutable")

    def _routed(self, request: Request, is_overdue: Callable[[], bool]) -> Response:
        if request.raw_path == "/login":
            advice = "This server has no console. Its operator can start it with --console."
            raise Problem(HTTPStatus.NOT_FOUND, advice)
        handler, parts = self.routes.find(request)
        with self._access.readers(is_overdue) as readers:
            visit = self._visit(request, readers, self._access.public)
            return self._answered(request, visit, handler(visit, *parts.values()))

    def _visit(self, request: Request, readers: list[Reader], is_redacted: bool) -> Visit:
        return Visit(readers, request.parameters, self._now(self._access.zone()), is_redacted)

    def _answered(
        self, request: Request, visit: Visit, answer: View | json_api.Json, **frame: object
    ) -> Response:
        if isinstance(answer, View):
            return self._html(request, answer, visit=visit, public=visit.public, **frame)
        return _json(answer)

    def _html(self, request: Request, view: View, **frame: object) -> Response:
        usual = {"root": root_of(request), "public": self._access.public, "console": None}
        page = render(view.template, {**view.values, **usual, **frame})
        return Response(view.status, "text/html", page.encode())


def root_of(request: Request) -> str:
    """Links are relative, so that a proxy can serve the pages below any path."""
    return "../" * (request.raw_path.count("/") - 1) or "./"


def _json(answer: json_api.Json, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(status, "application/json", json.dumps(answer).encode())
