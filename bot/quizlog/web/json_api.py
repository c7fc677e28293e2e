"""The answers under /api/. They have the shapes of the command line: see docs/reference/web.md."""

from collections.abc import Callable
from typing import Any, TypeVar

from quizlog.games.registry import GAMES
from quizlog.history import NotFound, audit, replay
from quizlog.history.secrets_gate import public_events
from quizlog.web import listings, rating_pages
from quizlog.web.visit import Visit, missing, not_one_of

T = TypeVar("T")
Json = dict[str, Any]


def matches(visit: Visit) -> Json:
    return _listed("matches", listings.match_list(visit), lambda each: each.as_json())


def match(visit: Visit, name: str) -> Json:
    summary = visit.match(name)
    try:
        shown = replay.excerpt(summary, stop_at=visit.number("at", 0) or None)
    except NotFound:
        raise missing("event") from None
    events = _listed("events", listings.paged(visit, shown.scenes, 500), replay.Scene.as_json)
    verified = listings.chain_holds(summary)
    return {"match": summary.as_json(), "verified": verified, "state": shown.state, **events}


def latest(visit: Visit, name: str) -> Json:
    """A match's last `seq` and status, which is cheap enough to poll."""
    summary = visit.match(name)
    seq = max((row.seq for row, _ in public_events(summary.reader, summary.id)), default=0)
    return {"seq": seq, "status": summary.status}


def one_round(visit: Visit, name: str, number: str) -> Json:
    try:
        found = audit.audit(visit.match(name), int(number))
    except NotFound:
        raise missing("revealed round") from None
    attempts = listings.paged(visit, found.attempts, 500)
    return found.as_json() | _listed("attempts", attempts, audit.Attempt._asdict)


def top(visit: Visit) -> Json:
    if not (game := visit.game()):
        raise not_one_of("game", GAMES)
    page = listings.leaderboard(visit, game).page
    return {"scoring": game.scoring.name} | _listed("standings", page, lambda each: each.as_json())


def players(visit: Visit, name: str) -> Json:
    page = listings.paged(visit, listings.records(visit, name), 50)
    courses = rating_pages.courses(visit, [each.profile for each in page.items])
    return _listed(
        "players", page, lambda each: _record(each, courses and courses[each.profile.id])
    )


def disputes(visit: Visit) -> Json:
    page = listings.paged(visit, listings.open_disputes(visit), 50)
    return _listed("disputes", page, lambda each: each._asdict())


def _record(record: listings.Record, courses: Json | None) -> Json:
    history = {
        game: [each.as_json() for each in own] for game, own in record.played_matches.items()
    }
    ratings = courses and {game: each.as_json() for game, each in courses.items()}
    return record.profile.as_json() | {"history": history, "ratings": ratings}


def _listed(key: str, page: listings.Page[T], as_json: Callable[[T], Json]) -> Json:
    return {key: list(map(as_json, page.items)), "next": page.next}
