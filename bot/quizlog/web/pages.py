"""What each page is made of."""

from collections import Counter
from http import HTTPStatus
from typing import Any

from quizlog.games.engine.page_shapes import has_teams
from quizlog.games.registry import GAMES, game_called
from quizlog.history import overview
from quizlog.web import filters, listings, rating_pages
from quizlog.web.http_messages import View
from quizlog.web.player_search import sought
from quizlog.web.timeline import Timeline
from quizlog.web.visit import Problem, Visit, missing

_MOST_RUNNING = 6
_MOST_DISPUTES = 4


def matches(visit: Visit) -> View:
    values = _filter_form(visit)
    if values["mistakes"]:
        return View("matches.html", values, HTTPStatus.BAD_REQUEST)
    disputes = listings.open_disputes(visit)
    values |= {"page": listings.match_list(visit), "disputed": Counter(d.match for d in disputes)}
    if not visit.parameters:
        running = overview.running(visit.readers, _MOST_RUNNING)
        values |= {"running": running, "disputes": disputes[:_MOST_DISPUTES]}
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
        # Links from `last` must name the match, since another will be the last one day.
        "is_by_id": name == summary.id,
        "has_scoreboard": has_teams(timeline.game.shapes),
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
    values = _filter_form(visit)
    games = [values["game"]] if values["game"] else list(GAMES.values())
    if values["mistakes"]:
        return View("top.html", values | {"game": games[0]}, HTTPStatus.BAD_REQUEST)
    players = {each.counts_as for each in values["sought"].players} if values["sought"] else ()
    for game in games:
        board = listings.leaderboard(visit, game, players)
        if board.page.items or board.page.is_past_end:
            break
    return View("top.html", values | {"game": game, "board": board})


def player(visit: Visit, name: str) -> View:
    wanted = sought(visit, name)
    if not (wanted and wanted.players):
        status = HTTPStatus.NOT_FOUND if wanted else HTTPStatus.BAD_REQUEST
        return View("no_player.html", {"sought": wanted, "searched": name}, status)
    records = listings.records(visit, name)
    placings = {each.profile.id: listings.placings(visit, each.profile) for each in records}
    courses = rating_pages.courses(visit, [each.profile for each in records])
    return View("player.html", {"records": records, "placings": placings, "courses": courses})


def player_search(visit: Visit) -> View:
    return player(visit, visit.text("name") or "")


def _filter_form(visit: Visit) -> dict[str, Any]:
    """A page whose filters have a mistake still shows its form, as it was filled in."""
    return {
        "mistakes": filters.mistakes(visit),
        "places": overview.places(visit.readers),
        "game": game_called(visit.text("game") or ""),
        "sought": sought(visit, visit.text("player")),
    }
