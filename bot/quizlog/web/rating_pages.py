"""The table of ratings and a player's own, as pages and as JSON."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from quizlog.games.engine.game import Game
from quizlog.games.registry import GAMES
from quizlog.history.ratings import listing
from quizlog.history.ratings.listing import Rating, RatingChange
from quizlog.history.standings import Profile
from quizlog.web import listings
from quizlog.web.http_messages import View
from quizlog.web.rating_cache import ratings_of
from quizlog.web.visit import Problem, Visit, not_one_of

_MOST_CHANGES = 60
_BEHIND = "The ratings are being worked out. Try again in a minute."


class Course(NamedTuple):
    """A player's rating in one game, among so many on their network, and how it came about."""

    own: Rating
    of: int
    changes: list[RatingChange]

    def as_json(self) -> dict[str, object]:
        return self.own._asdict() | {"changes": [each.as_json() for each in self.changes]}


def courses(visit: Visit, profiles: Sequence[Profile]) -> dict[str, dict[str, Course]] | None:
    """By player and game. None while the ratings are being worked out."""
    found: dict[str, dict[str, Course]] = {each.id: {} for each in profiles}
    with ratings_of(visit.readers) as logs:
        if logs is None:
            return None
        for profile, game in ((each, game) for each in profiles for game in GAMES):
            if changes := listing.changes(logs, game, profile.id, _MOST_CHANGES):
                table = listing.table(logs, game, profile.network)
                for own in (each for each in table if each.id == profile.id):
                    found[profile.id][game] = Course(own, len(table), changes)
    return found


def ratings(visit: Visit) -> View:
    """With no game named, the first that has any."""
    for game in [named] if (named := visit.game()) else GAMES.values():
        if table := _table(visit, game):
            break
    return View("ratings.html", {"game": game, "page": listings.paged(visit, table, 50)})


def ratings_json(visit: Visit) -> dict[str, Any]:
    if not (game := visit.game()):
        raise not_one_of("game", GAMES)
    page = listings.paged(visit, _table(visit, game), 50)
    return {"ratings": [each._asdict() for each in page.items], "next": page.next}


def _table(visit: Visit, game: Game[Any, Any]) -> list[Rating]:
    with ratings_of(visit.readers) as logs:
        if logs is None:
            raise Problem(HTTPStatus.SERVICE_UNAVAILABLE, _BEHIND)
        return listing.table(logs, game.name, visit.text("network"))
