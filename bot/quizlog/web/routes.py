"""The addresses that only read, and finding the handler of a request."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

from werkzeug.exceptions import MethodNotAllowed, NotFound
from werkzeug.routing import BaseConverter, Map, Rule

from quizlog.web import json_api, pages, rating_pages, scoreboard, season_pages
from quizlog.web.http_messages import Request
from quizlog.web.visit import Problem, missing

# It is given a visit, and then the variable parts of its path in their order.
Handler = Callable[..., Any]

READING: dict[str, Handler] = {
    "/": pages.matches,
    "/matches": pages.matches,
    "/matches/<match>": pages.match,
    "/matches/<match>/rounds/<number:round>": pages.one_round,
    "/matches/<match>/scoreboard": scoreboard.of_match,
    "/scoreboard": scoreboard.newest,
    "/disputes": pages.disputes,
    "/top": pages.top,
    "/ratings": rating_pages.ratings,
    "/seasons": season_pages.hall_of_fame,
    "/seasons/<name>": season_pages.season,
    "/players": pages.player_search,
    "/players/<name>": pages.player,
    "/api/matches": json_api.matches,
    "/api/matches/<match>": json_api.match,
    "/api/matches/<match>/latest": json_api.latest,
    "/api/matches/<match>/rounds/<number:round>": json_api.one_round,
    "/api/disputes": json_api.disputes,
    "/api/top": json_api.top,
    "/api/ratings": rating_pages.ratings_json,
    "/api/seasons": season_pages.hall_of_fame_json,
    "/api/seasons/<name>": season_pages.season_json,
    "/api/players/<name>": json_api.players,
}


class WrongMethod(Problem):
    """The address is there, but takes only these methods."""

    def __init__(self, allowed: list[str], message: str) -> None:
        super().__init__(HTTPStatus.METHOD_NOT_ALLOWED, message)
        self.allowed = ", ".join(sorted(allowed))


class _Number(BaseConverter):
    regex = "[0-9]{1,9}"


class Routes:
    """Handlers by method and path. A path's slashes are found before it is decoded."""

    def __init__(self, gets: Mapping[str, Handler], posts: Mapping[str, Handler] = {}) -> None:
        tables = ("GET", gets), ("POST", posts)
        self.rules = [
            Rule(path, endpoint=handler, methods=[method])
            for method, table in tables
            for path, handler in table.items()
        ]
        known = Map(self.rules, converters={"number": _Number}, merge_slashes=False)
        self._adapter = known.bind("localhost")

    def find(self, request: Request) -> tuple[Handler, dict[str, str]]:
        # Werkzeug would take several slashes at the start for one, and relative links would not.
        if not request.raw_path.startswith("/") or "//" in request.raw_path:
            raise missing("page")
        try:
            handler, parts = self._adapter.match(
                request.raw_path.removesuffix("/") or "/", request.method
            )
        except MethodNotAllowed as error:
            allowed = list(error.valid_methods or ())
            raise WrongMethod(allowed, f"This address takes no {request.method[:10]}.") from None
        except NotFound:
            raise missing("page") from None
        return handler, {name: unquote(part) for name, part in parts.items()}
