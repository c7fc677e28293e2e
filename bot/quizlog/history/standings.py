"""Leaderboards and a player's record. They read only what reveals and rulings have booked."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from quizlog.eventlog.name_keys import name_key
from quizlog.games.engine.events import LevelTally, PlayerId, Result
from quizlog.games.engine.scoring import Measure
from quizlog.games.registry import GAMES
from quizlog.history.people import ANONYMOUS, meant
from quizlog.history.periods import ALL_TIME, Span
from quizlog_storage.reader import Reader

_IN_SPAN = "at BETWEEN coalesce(:since, 0) AND coalesce(:before - 1, 1e18)"
_RESULTS_IN_SPAN = f"""results CROSS JOIN matches ON matches.id = match WHERE {_IN_SPAN}"""
_PLACE = "matches.game, network, matches.channel"
# In a linked match, a player's channel need not be the match's.
_OWN_PLACE = "matches.game, (SELECT network FROM players p WHERE p.id = player), results.channel"
# For each measure, what all time and what a span of time hold.
_SOURCES: dict[Measure, tuple[str, str]] = {
    Measure.POINTS: (
        "SELECT game, network, channel, player, points, 0, 0, 0 FROM totals",
        f"SELECT {_PLACE}, player, points, 0, 0, 0"
        f" FROM points CROSS JOIN matches ON matches.id = match WHERE {_IN_SPAN}",
    ),
    Measure.WINS: (
        "SELECT game, network, channel, player, wins, 0, 0, 0 FROM totals",
        f"SELECT {_OWN_PLACE}, player, won, 0, 0, 0 FROM {_RESULTS_IN_SPAN}",
    ),
    Measure.PERCENT: (
        "SELECT t.game, network, t.channel, t.player, percent, correct, asked, at"
        " FROM totals t JOIN results r ON r.match = best_match AND r.player = t.player",
        f"SELECT {_PLACE}, player, percent, correct, asked, at"
        f" FROM {_RESULTS_IN_SPAN} AND percent IS NOT NULL",
    ),
}
_SUMS = "SELECT who, sum(score) AS score, 0, 0, 0 FROM chosen GROUP BY who HAVING sum(score) != 0"
_BESTS = """
    SELECT who, score, correct, asked, at FROM (
        SELECT *, row_number() OVER (PARTITION BY who ORDER BY score DESC, asked DESC, at) AS place
        FROM chosen
    ) WHERE place = 1"""


@dataclass(frozen=True)
class Scope:
    """The game, network, channel and time span that a leaderboard covers."""

    game: str
    network: str | None = None
    channel: str | None = None
    span: Span = ALL_TIME


class Standing(NamedTuple):
    """One row of a leaderboard."""

    rank: int
    id: PlayerId
    player: str
    network: str
    score: float
    # These three are of the player's best match, in a game where that is what counts.
    right: int
    asked: int
    at: int

    def as_json(self) -> dict[str, object]:
        values = {"rank": self.rank, "player": self.player, "network": self.network}
        best = {"right": self.right, "asked": self.asked} if self.asked else {}
        return values | {"score": round(self.score, 2), "id": self.id} | best


class Rank(NamedTuple):
    """A player's row of a leaderboard, how many it has, and the nearest with a better score."""

    own: Standing
    of: int
    above: Standing | None


class Placing(NamedTuple):
    """A player's rank on a leaderboard, and how many rows it has."""

    rank: int
    of: int


class Career(NamedTuple):
    """One player in one game."""

    game: str
    score: float
    games: int
    wins: int
    levels: tuple[LevelTally, ...]

    def as_json(self) -> dict[str, object]:
        levels = [msgspec.structs.asdict(each) for each in self.levels]
        return self._asdict() | {"score": round(self.score, 2), "levels": levels}


class Profile(NamedTuple):
    """A player and their record in each game."""

    id: PlayerId
    player: str
    network: str
    account: str | None
    careers: list[Career]

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"careers": [career.as_json() for career in self.careers]}


def profiles(readers: Sequence[Reader], name: str, scope: Scope) -> list[Profile]:
    """The profiles of all who go by a name. A scope with an empty game means every game."""
    found = []
    for reader in readers:
        for root in dict.fromkeys(each.counts_as for each in meant(reader, name, scope.network)):
            player = meant(reader, root)[0]
            kind, _, account = (player.identity or "").partition(":")
            own = careers(reader, root, scope.channel, scope.span)
            own = [career for career in own if scope.game in ("", career.game)]
            found.append(
                Profile(
                    root, player.name, player.network, account if kind == "account" else None, own
                )
            )
    return found


def top(readers: Sequence[Reader], scope: Scope, most: int | None = None) -> list[Standing]:
    """The leaderboard. Ties share a rank, but of best results the longer, then earlier leads."""
    found = [each for reader in readers for each in _in_log(reader, scope, most)]
    # The same order as each log's query, or its LIMIT could cut off rows that belong here.
    found.sort(key=lambda each: (-each.score, -each.asked, each.at, name_key(each.player), each.id))
    ranked: list[Standing] = []
    for place, each in enumerate(found[:most], 1):
        ties = ranked and _merit(ranked[-1]) == _merit(each)
        ranked.append(each._replace(rank=ranked[-1].rank if ties else place))
    return ranked


def place_of(reader: Reader, scope: Scope, player: str) -> Rank | None:
    everyone = top([reader], scope)
    own = next((each for each in everyone if each.id == player), None)
    above = (each for each in reversed(everyone) if own and each.score > own.score)
    return own and Rank(own, len(everyone), next(above, None))


def placing(readers: Sequence[Reader], scope: Scope, player: str) -> Placing | None:
    """The rank that `top` gives, without naming and sorting everyone."""
    selection = "SELECT who = :player, -score, -asked, at FROM ranked"
    rows = [row for each in readers for row in _ranked(each, scope, selection, player=player)]
    own = next((row[1:] for row in rows if row[0]), None)
    return Placing(1 + sum(row[1:] < own for row in rows), len(rows)) if own else None


def high_scores(reader: Reader, scope: Scope, most: int) -> list[Result]:
    return [Result(each.id, each.right, each.asked) for each in top([reader], scope, most)]


def careers(
    reader: Reader, player: str, channel: str | None = None, span: Span = ALL_TIME
) -> list[Career]:
    """A player's record in each game that they, or anyone merged into them, have one in."""
    values = {"player": player, "channel": channel, **span._asdict()}
    theirs = (
        "player IN (SELECT id FROM players WHERE id = :player OR same_as = :player)"
        " AND (:channel IS NULL OR channel = :channel COLLATE NOCASE)"
    )
    points = dict(
        reader.query(
            f"WITH {_source(Measure.POINTS, span)} SELECT game, sum(score) FROM source"
            f" WHERE {theirs} GROUP BY game",
            values,
        )
    )
    results = reader.query(
        f"SELECT game, won, percent, levels FROM results WHERE {theirs} AND {_IN_SPAN}", values
    )
    found = []
    for name, game in GAMES.items():
        own = [result[1:] for result in results if result[0] == name]
        wins = sum(won for won, _, _ in own)
        best = max((percent or 0.0 for _, percent, _ in own), default=0.0)
        score = game.scoring.select(points.get(name, 0), wins, best)
        if score or own:
            found.append(Career(name, score, len(own), wins, _levels([each[2] for each in own])))
    return found


def _source(measure: Measure, span: Span) -> str:
    columns = "game, network, channel, player, score, correct, asked, at"
    return f"source ({columns}) AS ({_SOURCES[measure][span != ALL_TIME]})"


def _levels(tallies: Sequence[str]) -> tuple[LevelTally, ...]:
    right: Counter[int] = Counter()
    asked: Counter[int] = Counter()
    for tally in (each for listed in tallies for each in json.loads(listed)):
        right[tally["level"]] += tally["right"]
        asked[tally["level"]] += tally["asked"]
    return tuple(LevelTally(level, right[level], asked[level]) for level in sorted(asked))


def _merit(standing: Standing) -> tuple[float, int, int]:
    return standing.score, standing.asked, standing.at


def _in_log(reader: Reader, scope: Scope, most: int | None) -> Iterator[Standing]:
    selection = f"""
        SELECT who, name, network, score, correct, asked, at FROM ranked JOIN players ON id = who
        ORDER BY score DESC, asked DESC, at, coalesce(name_key, '{ANONYMOUS}'), who LIMIT :most"""
    for who, name, *rest in _ranked(reader, scope, selection, most=most or -1):
        yield Standing(0, PlayerId(who), name or ANONYMOUS, *rest)


def _ranked(
    reader: Reader, scope: Scope, selection: str, **values: object
) -> list[tuple[Any, ...]]:
    """`selection` reads the table `ranked`, which has a row for each player on the board."""
    scoring = GAMES[scope.game].scoring
    ranking = _BESTS if scoring.keeps_high_scores else _SUMS
    return reader.query(
        f"""WITH {_source(scoring.measure, scope.span)}, chosen AS (
            SELECT coalesce(same_as, id) AS who, score, correct, asked, at
            FROM source JOIN players ON id = player
            WHERE game = :game AND (:network IS NULL OR source.network = :network COLLATE NOCASE)
                AND (:channel IS NULL OR channel = :channel COLLATE NOCASE)
        ), ranked (who, score, correct, asked, at) AS ({ranking}) {selection}""",
        {
            "game": scope.game,
            "network": scope.network,
            "channel": scope.channel,
            **scope.span._asdict(),
            **values,
        },
    )


def scored_in(reader: Reader, player: str) -> list[tuple[str, str]]:
    """Each channel and game in which a player has a total."""
    return reader.query("SELECT channel, game FROM totals WHERE player = ?", [player])
