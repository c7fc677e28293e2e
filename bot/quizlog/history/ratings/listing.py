"""Ratings as they are shown: a game's table, one player's course, and two players' meetings."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from quizlog.eventlog.name_keys import name_key
from quizlog.games.engine.events import PlayerId
from quizlog.history.matches import iso, moment
from quizlog.history.people import ANONYMOUS
from quizlog.history.ratings.current import Ratings
from quizlog.ranks import shared_ranks
from quizlog_storage.reader import Reader
from quizlog_storage.statistics_views import FIRST_RATING, SETTLED_MATCHES

_NAMES = """
    SELECT id, name, network FROM players WHERE id IN (SELECT value FROM json_each(?1))
        AND (?2 IS NULL OR network = ?2 COLLATE NOCASE)"""
_ENDS = "SELECT seq, match, at FROM main.events WHERE seq IN (SELECT value FROM json_each(?))"

Rateds = Mapping[Reader, Ratings]


class Rating(NamedTuple):
    """One player in one game. It is provisional while it rests on few matches."""

    rank: int
    player: str
    network: str
    rating: int
    matches: int
    provisional: bool
    id: PlayerId


class RatingChange(NamedTuple):
    """A player's place in one match, and their rating after it."""

    match: str
    at: datetime
    place: int
    rating: int
    change: int
    provisional: bool

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"at": iso(self.at)}


class Meetings(NamedTuple):
    """How often in one game's matches a player came ahead of, behind or level with another."""

    game: str
    ahead: int
    behind: int
    level: int


def up_to_date(readers: Iterable[Reader]) -> Rateds:
    return {reader: Ratings.of(reader) for reader in readers}


def table(logs: Rateds, game: str, network: str | None = None) -> list[Rating]:
    """The best first. Equal ratings share a rank."""
    found = [each for log in logs.items() for each in _in_log(*log, game, network)]
    found.sort(key=lambda each: (-each.rating, name_key(each.player), each.id))
    ranks = shared_ranks(each.rating for each in found)
    return [each._replace(rank=rank) for each, rank in zip(found, ranks, strict=True)]


def changes(logs: Rateds, game: str, player: str, most: int | None = None) -> list[RatingChange]:
    """The latest ones, oldest first."""
    found = []
    for reader, ratings in logs.items():
        rows = ratings.history(reader, game, player, -1 if most is None else most + 1)
        seqs = json.dumps([row.seq for row in rows])
        ends = {seq: (match, moment(at)) for seq, match, at in reader.query(_ENDS, [seqs])}
        earlier = [*(row.rating for row in rows[1:]), FIRST_RATING]
        for row, before in zip(rows[:most], earlier, strict=False):
            figures = row.place, row.rating, row.rating - before, row.matches < SETTLED_MATCHES
            match, at = ends[row.seq]
            found.append(RatingChange(match, at, *figures))
    return found[::-1]


def meetings(logs: Rateds, game: str, player: str, other: str) -> Meetings:
    gaps = []
    for reader, ratings in logs.items():
        own = {row.seq: row.place for row in ratings.history(reader, game, player)}
        theirs = ratings.history(reader, game, other) if own else ()
        gaps += [row.place - own[row.seq] for row in theirs if row.seq in own]
    return Meetings(game, sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), gaps.count(0))


def _in_log(reader: Reader, ratings: Ratings, game: str, network: str | None) -> Iterator[Rating]:
    rows = {row.player: row for row in ratings.latest_of_all(reader, game)}
    for player, name, own_network in reader.query(_NAMES, [json.dumps(list(rows)), network]):
        row = rows[player]
        figures = row.rating, row.matches, row.matches < SETTLED_MATCHES
        yield Rating(0, name or ANONYMOUS, own_network, *figures, PlayerId(player))
