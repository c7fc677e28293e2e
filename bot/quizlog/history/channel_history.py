"""What has been played and asked in one channel."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history import linked
from quizlog_storage.reader import Reader

_IN_CHANNEL = "FROM matches WHERE network = ?1 AND channel = ?2"
_IN_CHANNEL_OR_LINKED = f"""FROM (
    SELECT id, game, first_seq {_IN_CHANNEL}
    UNION ALL SELECT id, game, first_seq FROM linked l CROSS JOIN matches ON id = l.match
    WHERE l.network = ?1 AND l.channel = ?2) WHERE true"""
_NEWEST = "ORDER BY first_seq DESC LIMIT"


class ClosedRound(NamedTuple):
    """The last round that closed in a channel."""

    match: str
    number: int
    # How many its match has posed, a live one included.
    posed: int


def places_called(reader: Reader, network: str | None, channel: str) -> list[Place]:
    """The channels of that name, in any case, that have had a match."""
    found = reader.query(
        "SELECT DISTINCT network, channel FROM matches WHERE channel = ?2 COLLATE NOCASE"
        " AND (?1 IS NULL OR network = ?1 COLLATE NOCASE)",
        [network, channel],
    )
    return [Place(*each) for each in found]


def last_match(reader: Reader, place: Place, game: str) -> str | None:
    found: str | None = reader.value(
        f"SELECT id {_played_in(reader, place)} AND game = ?3 {_NEWEST} 1", [*place, game]
    )
    return found


def last_game(reader: Reader, place: Place, games: Iterable[str]) -> str:
    """The one of these that was played last, or else the first."""
    newest = f"SELECT max(first_seq) {_played_in(reader, place)} AND game = ?3"
    return max(games, key=lambda game: reader.value(newest, [*place, game]) or 0)


def last_closed_round(reader: Reader, place: Place) -> ClosedRound | None:
    found = reader.query(
        "SELECT id, (SELECT max(round) FROM rounds WHERE match = id AND closed_seq) AS last,"
        f" (SELECT max(round) FROM rounds WHERE match = id) {_played_in(reader, place)}"
        f" AND last {_NEWEST} 1",
        place,
    )
    return ClosedRound(*found[0]) if found else None


def last_with_rounds(reader: Reader, place: Place, most: int) -> list[str]:
    has_rounds = "EXISTS (SELECT 1 FROM rounds WHERE match = id)"
    sql = f"SELECT id {_played_in(reader, place)} AND {has_rounds} {_NEWEST} ?3"
    return [match_id for (match_id,) in reader.query(sql, [*place, most])]


def asked_since_shuffle(
    reader: Reader, place: Place, deck: str, among: Sequence[int] | None = None
) -> list[int]:
    """The keys of the questions that were asked since that deck was last shuffled, in order."""
    chosen = [] if among is None else [json.dumps(among)]
    found = reader.query(
        "SELECT question FROM asked WHERE network = ?1 AND channel = ?2 AND seq >= coalesce("
        "(SELECT seq FROM shuffles WHERE network = ?1 AND channel = ?2 AND deck = ?3), 0)"
        f"{' AND question IN (SELECT value FROM json_each(?4))' * len(chosen)} ORDER BY seq",
        [*place, deck, *chosen],
    )
    return [key for (key,) in found]


def _played_in(reader: Reader, place: Place) -> str:
    return _IN_CHANNEL_OR_LINKED if linked.any_played(reader, place) else _IN_CHANNEL
