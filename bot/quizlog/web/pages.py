"""What each page is made of."""

from collections import Counter
from http import HTTPStatus
from typing import Any, NamedTuple

from quizlog.games.registry import GAMES
from quizlog.history import overview
from quizlog.web import listings
from quizlog.web.timeline import Timeline
from quizlog.web.visit import Problem, Visit, malformed, missing

_MOST_RUNNING = 6
_MOST_DISPUTES = 4


class View(NamedTuple):
    """A template's name and the values to render it with."""

    template: str
    values: dict[str, Any]
    status: HTTPStatus = HTTPStatus.OK


def matches(visit: Visit) -> View:
    disputes = listings.open_disputes(visit)
    is_front = not visit.parameters
    values = {
        "page": listings.match_list(visit),
        "places": overview.places(visit.readers),
        "game": visit.game(),
        "disputed": Counter(each.match for each in disputes),
        "disputes": disputes[:_MOST_DISPUTES] if is_front else [],
        "running": overview.running(visit.readers, _MOST_RUNNING) if is_front else [],
    }
    return View("matches.html", values)


def disputes(visit: Visit) -> View:
    return View("disputes.html", {"page": listings.paged(visit, listings.open_disputes(visit), 50)})


def match(visit: Visit, name: str) -> View:
    summary = visit.match(name)
    timeline = Timeline(summary)
    at = visit.number("at", timeline.latest_seq)
    if not timeline.steps:
        advice = f"This match's events are missing from the log: see quizlog verify {summary.id}."
        raise Problem(HTTPStatus.NOT_FOUND, advice)
    values = {
        "match": summary,
        "timeline": timeline,
        "place": max(0, sum(step.seq <= at for step in timeline.steps) - 1),
        "verified": listings.chain_holds(summary),
    }
    return View("match.html", values)


def one_round(visit: Visit, name: str, number: str) -> View:
    summary = visit.match(name)
    timeline = Timeline(summary)
    if not (played := timeline.rounds.get(int(number))):
        raise missing("round")
    values = {
        "match": summary,
        "timeline": timeline,
        "played": played,
        "page": listings.paged(visit, played.attempts, 200),
        "verified": listings.chain_holds(summary),
    }
    return View("round.html", values)


def top(visit: Visit) -> View:
    """With no game named, the first that has a board."""
    for game in [named] if (named := visit.game()) else GAMES.values():
        if (page := listings.leaderboard(visit, game)).items:
            break
    return View("top.html", {"game": game, "page": page, "places": overview.places(visit.readers)})


def player(visit: Visit, name: str) -> View:
    return View("player.html", {"records": listings.records(visit, name)})


def player_search(visit: Visit) -> View:
    if not (name := visit.text("name")):
        raise malformed("name", "a player's name")
    return player(visit, name)
