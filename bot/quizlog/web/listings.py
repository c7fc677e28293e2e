"""What pages and JSON both show, a page at a time."""

import math
from collections.abc import Collection, Iterable
from contextlib import closing
from itertools import dropwhile, islice
from typing import Any, Generic, NamedTuple, TypeVar

from quizlog.games.engine.game import Game
from quizlog.history import disputes, matches, overview, standings
from quizlog.history.hash_chains import Chains, Fault
from quizlog.history.matches import Filter, Summary
from quizlog.web.visit import Visit, missing
from quizlog_storage.reader import Reader

T = TypeVar("T")

_LARGEST_PAGE = 1000
_MOST_PLAYED_MATCHES = 60


class Page(NamedTuple, Generic[T]):
    """One page of a longer list."""

    items: list[T]
    # Links, where there are such pages.
    next: str | None
    previous: str | None
    # The list has items, but none this far on. `previous` then leads back to some.
    is_past_end: bool = False


class Board(NamedTuple):
    """One page of a leaderboard."""

    page: Page[standings.Standing]
    number: int
    # The leader's score, which is a full bar on every page.
    best: float
    # The rows of the players who were asked for, on whatever page.
    found: list[standings.Standing]


class Record(NamedTuple):
    """A player's profile and their latest matches."""

    profile: standings.Profile
    # For each game of the profile's careers.
    played_matches: dict[str, list[overview.PlayedMatch]]


def paged(visit: Visit, items: Iterable[T], usual_size: int) -> Page[T]:
    return _page(visit, items, *_page_wanted(visit, usual_size))


def match_list(visit: Visit) -> Page[Summary]:
    """A page of matches. It goes on from the last id seen, so a new match repeats no other."""
    game, size = visit.game(), visit.number("limit", 25, most=_LARGEST_PAGE)
    network, channel, player = map(visit.text, ("network", "channel", "player"))
    wanted = Filter(None, network, channel, game.name if game else None, player, visit.span())
    listed = matches.newest_first(visit.readers, wanted)
    if after := visit.text("after"):
        last_seen = visit.match(after).id
        listed = islice(dropwhile(lambda each: each.id != last_seen, listed), 1, None)
    found = list(islice(listed, size + 1))
    older = visit.changed(after=found[size - 1].id) if len(found) > size else None
    newest = visit.changed(after=None) if after else None
    is_past_end = bool(after and not found and any(matches.newest_first(visit.readers, wanted)))
    return Page(found[:size], older, newest, is_past_end)


def leaderboard(visit: Visit, game: Game[Any, Any], players: Collection[str] = ()) -> Board:
    """A page of a board: the one asked for, or else the one that has the first of `players`."""
    scope = standings.Scope(game.name, visit.text("network"), visit.text("channel"), visit.span())
    number, size = _page_wanted(visit, 50)
    rows = standings.top(visit.readers, scope, None if players else number * size + 1)
    places = [place for place, each in enumerate(rows) if each.id in players]
    if places and not visit.text("page"):
        number = places[0] // size + 1
    best = rows[0].score if rows else 0
    return Board(_page(visit, rows, number, size), number, best, [rows[each] for each in places])


def open_disputes(visit: Visit) -> list[disputes.Dispute]:
    """Newest first."""
    return list(disputes.disputes(visit.readers))[::-1]


def records(visit: Visit, name: str) -> list[Record]:
    """The records of all who go by a name, or of the one with that id."""
    found = [
        Record(
            profile,
            {
                career.game: overview.played_matches(
                    reader, profile.id, career.game, _MOST_PLAYED_MATCHES
                )
                for career in profile.careers
            },
        )
        for reader in visit.readers
        for profile in standings.profiles(
            [reader], name, standings.Scope("", visit.text("network"))
        )
    ]
    if not found:
        raise missing("player")
    return found


def placings(visit: Visit, profile: standings.Profile) -> dict[str, standings.Placing | None]:
    """The player's rank in each of their games, on their network's all-time board."""
    scopes = (standings.Scope(each.game, profile.network) for each in profile.careers)
    return {each.game: standings.placing(visit.readers, each, profile.id) for each in scopes}


def chain_holds(summary: Summary) -> bool:
    """Whether a match's chain and seal hold. It reads the whole rows, and passes none on."""
    faults: list[Fault] = []
    with closing(Reader(summary.reader.path)) as whole:
        chains = Chains(whole, faults.append)
        seals = {chains.check(row) for row in whole.rows(summary.id)}
    return not faults and summary.seal in seals


def _page(visit: Visit, items: Iterable[T], number: int, size: int) -> Page[T]:
    so_far = list(islice(items, number * size + 1))
    own = so_far[(number - 1) * size : number * size]
    previous = min(number - 1, math.ceil(len(so_far) / size))
    return Page(
        own,
        visit.changed(page=number + 1) if len(so_far) > number * size else None,
        visit.changed(page=previous) if previous else None,
        bool(so_far and not own),
    )


def _page_wanted(visit: Visit, usual_size: int) -> tuple[int, int]:
    return visit.number("page", 1, most=10**6), visit.number("limit", usual_size, 1, _LARGEST_PAGE)
