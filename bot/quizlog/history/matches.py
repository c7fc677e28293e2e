"""Finding matches, in one log or several."""

import heapq
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history import NotFound, linked, teams
from quizlog.history.people import meant, stored_name
from quizlog.history.periods import ALL_TIME, Span
from quizlog.history.teams import TeamStanding
from quizlog_storage.reader import Reader

# The matches of the players in `theirs`: they were seen there, or hold points there by a ruling.
# Points have no index by player, so only those of ruled matches are searched.
THEIR_MATCHES = """
    SELECT match FROM appearances WHERE player IN theirs
    UNION SELECT match FROM points
    WHERE match IN (SELECT match FROM rulings) AND +player IN theirs AND points != 0"""

# Both must fit one and the same of a match's channels. They come as a JSON pair.
_IN_ANY_CHANNEL = """EXISTS (
    SELECT 1 FROM (SELECT ? AS pair), (
        SELECT matches.network, matches.channel
        UNION ALL SELECT network, channel FROM linked WHERE match = matches.id) own
    WHERE coalesce(own.network = json_extract(pair, '$[0]') COLLATE NOCASE, true)
        AND coalesce(own.channel = json_extract(pair, '$[1]') COLLATE NOCASE, true))"""

_PAGE = 500
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Summary(NamedTuple):
    """A match as listings show it, with a reader for the log that holds it."""

    reader: Reader
    id: str
    network: str
    channel: str
    game: str
    status: str
    started_at: datetime
    ended_at: datetime | None
    winners: list[str]
    seal: str | None
    voided: bool
    # All that it was played in. The first is its home, which `network` and `channel` name.
    channels: list[Place]
    teams: list[TeamStanding]

    def as_json(self) -> dict[str, object]:
        values = {key: getattr(self, key) for key in JSON_KEYS}
        ended_at = self.ended_at and iso(self.ended_at)
        values |= {key: [each._asdict() for each in values[key]] for key in ("channels", "teams")}
        return values | {"started_at": iso(self.started_at), "ended_at": ended_at}


JSON_KEYS = Summary._fields[1:]


@dataclass(frozen=True)
class Filter:
    """Which matches to list. A field left at its default allows all."""

    id: str | None = None
    network: str | None = None
    channel: str | None = None
    game: str | None = None
    player: str | None = None
    span: Span = ALL_TIME

    def conditions(self, reader: Reader) -> dict[str, object]:
        players = self._players(reader)
        conditions = {
            "id = ?": self.id and self.id.lower(),
            **self._places(reader),
            "game = ?": self.game,
            f"id IN (WITH theirs AS (SELECT value FROM json_each(?)) {THEIR_MATCHES})": players,
            "started_at >= ?": self.span.since,
            "started_at < ?": self.span.before,
        }
        return {sql: value for sql, value in conditions.items() if value is not None}

    def _places(self, reader: Reader) -> dict[str, str | None]:
        if (self.network or self.channel) and linked.any_played(reader):
            return {_IN_ANY_CHANNEL: json.dumps([self.network, self.channel])}
        return {
            "network = ? COLLATE NOCASE": self.network,
            "channel = ? COLLATE NOCASE": self.channel,
        }

    def _players(self, reader: Reader) -> str | None:
        """As JSON, all who go by the name and all who are merged with them."""
        if not self.player:
            return None
        roots = [each.counts_as for each in meant(reader, self.player, self.network)]
        merged = reader.query(
            "SELECT id FROM players WHERE same_as IN (SELECT value FROM json_each(?))",
            [json.dumps(roots)],
        )
        return json.dumps([*roots, *(player for (player,) in merged)])


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def iso(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def newest_first(readers: Sequence[Reader], wanted: Filter) -> Iterator[Summary]:
    each_log = (_in_log(reader, wanted) for reader in readers)
    return heapq.merge(*each_log, key=lambda summary: summary.started_at, reverse=True)


def count_matches(readers: Sequence[Reader]) -> int:
    return sum(reader.value("SELECT count(*) FROM matches") for reader in readers)


def find(readers: Sequence[Reader], name: str) -> Summary:
    """A match by its id, or the newest for `last`."""
    wanted = Filter() if name.lower() == "last" else Filter(id=name)
    summary = next(newest_first(readers, wanted), None)
    if summary is None:
        logs = ", ".join(str(reader.path) for reader in readers)
        what = "yet" if wanted.id is None else name
        raise NotFound(f"there is no match {what} in {logs}")
    return summary


def _in_log(reader: Reader, wanted: Filter) -> Iterator[Summary]:
    """Page by page, since a long read transaction would make the bot's WAL grow."""
    conditions = wanted.conditions(reader)
    sql = (
        "SELECT first_seq, id, network, channel, game, status, started_at, ended_at, winners,"
        f" seal, voided FROM matches WHERE {' AND '.join([*conditions, 'first_seq < ?'])}"
        f" ORDER BY first_seq DESC LIMIT {_PAGE}"
    )
    below = 2**63 - 1
    while page := reader.query(sql, [*conditions.values(), below]):
        below, ids = page[-1][0], [each[1] for each in page]
        others, tables = linked.of_matches(reader, ids), teams.of_matches(reader, ids)
        for _, id_, network, channel, game, status, started, ended, winners, seal, voided in page:
            names = [stored_name(reader, player) for player in json.loads(winners)]
            times = moment(started), None if ended is None else moment(ended)
            places = [Place(network, channel), *others[id_]]
            rest = *times, names, seal, bool(voided), places, tables[id_]
            yield Summary(reader, id_, network, channel, game, status, *rest)
