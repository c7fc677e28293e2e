"""Where play takes place, what is running, and how a player has done match by match."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history.matches import THEIR_MATCHES, Summary, find, iso, moment
from quizlog_storage.reader import Reader

_FIRST_PLACE = "SELECT network, channel FROM matches WHERE {} ORDER BY network, channel LIMIT 1"
_NEXT_CHANNEL = _FIRST_PLACE.format("network = ? AND channel > ?")
_NEXT_NETWORK = _FIRST_PLACE.format("network > ?")
_PLAYED_MATCHES = f"""
    WITH theirs AS (SELECT id FROM players WHERE id = :player OR same_as = :player),
    latest AS (
        SELECT matches.id, started_at, channel, first_seq
        FROM ({THEIR_MATCHES}) CROSS JOIN matches ON matches.id = match
        WHERE game = :game AND NOT voided
        ORDER BY first_seq DESC LIMIT :most
    )
    SELECT id, started_at, channel,
        (SELECT sum(points) FROM points WHERE match = latest.id AND player IN theirs),
        (SELECT max(won) FROM results WHERE match = latest.id AND player IN theirs),
        (SELECT max(percent) FROM results WHERE match = latest.id AND player IN theirs)
    FROM latest ORDER BY first_seq"""


class PlayedMatch(NamedTuple):
    """One player in one match."""

    match: str
    started_at: datetime
    channel: str
    points: int
    won: bool
    # None unless the match can count as a high score.
    percent: float | None

    def as_json(self) -> dict[str, object]:
        percent = self.percent and round(self.percent, 2)
        return self._asdict() | {"started_at": iso(self.started_at), "percent": percent}


def places(readers: Sequence[Reader]) -> list[Place]:
    """Each network and channel that has a match or a score."""
    found = set()
    for reader in readers:
        found |= set(map(Place._make, reader.query("SELECT DISTINCT network, channel FROM totals")))
        # Skip from channel to channel in the index, so that more matches do not slow this down.
        place = Place("", "")
        while following := reader.query(_NEXT_CHANNEL, place) or reader.query(
            _NEXT_NETWORK, place[:1]
        ):
            found.add(place := Place._make(following[0]))
    return sorted(found)


def running(readers: Sequence[Reader], most: int) -> list[Summary]:
    """Newest first."""
    sql = "SELECT id FROM matches WHERE status = 'running' ORDER BY first_seq DESC LIMIT ?"
    found = [find([reader], id_) for reader in readers for (id_,) in reader.query(sql, [most])]
    return sorted(found, key=lambda summary: summary.started_at, reverse=True)[:most]


def played_matches(reader: Reader, player: str, game: str, most: int) -> list[PlayedMatch]:
    """The latest ones, oldest first, with those of anyone merged into the player."""
    return [
        PlayedMatch(match, moment(at), channel, points or 0, bool(won), percent)
        for match, at, channel, points, won, percent in reader.query(
            _PLAYED_MATCHES, {"player": player, "game": game, "most": most}
        )
    ]
