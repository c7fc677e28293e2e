"""What pages and JSON both show, a page at a time."""

from collections.abc import Iterable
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
_MOST_OUTINGS = 60


class Page(NamedTuple, Generic[T]):
    """One page of a longer list."""

    items: list[T]
    # Links, where there are such pages.
    next: str | None
    previous: str | None


class Record(NamedTuple):
    """A player's profile and their latest matches."""

    profile: standings.Profile
    # For each game of the profile's careers.
    outings: dict[str, list[overview.Outing]]


def paged(visit: Visit, items: Iterable[T], usual_size: int) -> Page[T]:
    number, size = _page_wanted(visit, usual_size)
    found = list(islice(items, (number - 1) * size, number * size + 1))
    return Page(
        found[:size],
        visit.changed(page=number + 1) if len(found) > size else None,
        visit.changed(page=number - 1) if number > 1 else None,
    )


def match_list(visit: Visit) -> Page[Summary]:
    """Paged by the last id seen, so that a new match makes no other come twice."""
    game, size = visit.game(), visit.number("limit", 25, most=_LARGEST_PAGE)
    network, channel, player = map(visit.text, ("network", "channel", "player"))
    wanted = Filter(None, network, channel, game.name if game else None, player, visit.span())
    listed = matches.newest_first(visit.readers, wanted)
    if after := visit.text("after"):
        last_seen = visit.match(after).id
        listed = islice(dropwhile(lambda each: each.id != last_seen, listed), 1, None)
    found = list(islice(listed, size + 1))
    older = visit.changed(after=found[size - 1].id) if len(found) > size else None
    return Page(found[:size], older, visit.changed(after=None) if after else None)


def leaderboard(visit: Visit, game: Game[Any, Any]) -> Page[standings.Standing]:
    scope = standings.Scope(game.name, visit.text("network"), visit.text("channel"), visit.span())
    number, size = _page_wanted(visit, 50)
    return paged(visit, standings.top(visit.readers, scope, number * size + 1), size)


def open_disputes(visit: Visit) -> list[disputes.Dispute]:
    """Newest first."""
    return list(disputes.disputes(visit.readers))[::-1]


def records(visit: Visit, name: str) -> list[Record]:
    """Of all who go by a name, or of the one with that id."""
    found = [
        Record(
            profile,
            {
                career.game: overview.outings(reader, profile.id, career.game, _MOST_OUTINGS)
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


def chain_holds(summary: Summary) -> bool:
    """Checked on the rows as stored, of which nothing is passed on."""
    faults: list[Fault] = []
    with closing(Reader(summary.reader.path)) as whole:
        chains = Chains(whole, faults.append)
        seals = {chains.check(row) for row in whole.rows(summary.id)}
    return not faults and summary.seal in seals


def _page_wanted(visit: Visit, usual_size: int) -> tuple[int, int]:
    return visit.number("page", 1, most=10**6), visit.number("limit", usual_size, 1, _LARGEST_PAGE)
