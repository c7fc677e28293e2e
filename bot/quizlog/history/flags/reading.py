"""Reads the few events that flags need, for a span of matches or as the log grows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Attempted, Event, Place
from quizlog.history.flags.answers import EVENTS_READ, LATEST_BLIND_GUESS_MS
from quizlog.history.flags.detector import DAY_MS
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_PAGE = 2_000
_NEVER = 2**63 - 1
# Wrong guesses are most of a log, and SQLite drops them without taking the interpreter's lock.
_IS_NEEDED = f"""type IN {tuple(kind.TYPE for kind in EVENTS_READ)} AND NOT iif(
    type = '{Attempted.TYPE}' AND version = {Attempted.VERSION} AND json_valid(data),
    json_extract(data, '$.verdict') IS 'wrong' AND json_extract(data, '$.pick') IS NULL
        AND json_extract(data, '$.ms') > {LATEST_BLIND_GUESS_MS},
    false)"""
# As one value, since a thread waits for that lock again after each row. The casts keep a damaged
# row from failing the whole query.
_EVENTS = f"""
    SELECT CAST(json_group_array(json_array(
        seq, CAST(match AS TEXT), at + 0, type, version + 0,
        CAST(data AS TEXT), CAST(personal AS TEXT))) AS BLOB)
    FROM events WHERE {{}} AND {_IS_NEEDED}"""
_MATCHES = f"""
    SELECT id, network, channel, started_at, first_seq,
        (SELECT max(position) FROM events WHERE match = id)
    FROM matches WHERE first_seq IN (
        SELECT first_seq FROM matches
        WHERE {{}} AND first_seq < ? AND coalesce(ended_at, {_NEVER}) >= ? AND started_at < ?
        ORDER BY first_seq DESC LIMIT {_PAGE}
    ) ORDER BY first_seq DESC"""
_REVEALED_ATTEMPT = f"""
    SELECT network, channel, at FROM events e JOIN matches ON id = e.match
    WHERE seq = ? AND type = '{Attempted.TYPE}'
        AND seq < coalesce(
            (SELECT posed_seq FROM rounds r WHERE r.match = e.match AND closed_seq IS NULL),
            {_NEVER})"""


class Played(NamedTuple):
    """A match, with the number of its events."""

    id: str
    place: Place
    started_at: int
    size: int


class Stored(NamedTuple):
    """An event, as `Detector.take` is given it."""

    match: str
    seq: int
    at: int
    event: Event


def midnight(at: int) -> int:
    return at - at % DAY_MS


def matches_for(
    reader: Reader,
    network: str | None,
    channel: str | None,
    since: int,
    before: int | None = None,
) -> Iterator[Played]:
    """The matches that flags in this span depend on, newest first. Give names as stored."""
    where, values = _at_place(network, channel)
    sql, below = _MATCHES.format(where), _NEVER
    span = midnight(since) - DAY_MS, _NEVER if before is None else before
    while page := reader.query(sql, [*values, below, *span]):
        for match_id, net, name, started_at, _, size in page:
            yield Played(match_id, Place(net, name), started_at, size or 0)
        if len(page) < _PAGE:
            return
        below = page[-1][4]


def newest(played: Iterator[Played], most_events: int) -> tuple[list[Played], bool]:
    """The first matches that reach that many events, and whether any are left out."""
    kept: list[Played] = []
    for each in played:
        if most_events <= 0:
            return kept, True
        kept.append(each)
        most_events -= each.size
    return kept, False


def last_played(reader: Reader, network: str | None, channel: str | None) -> int | None:
    """When the newest match there began."""
    where, values = _at_place(network, channel)
    last = f"SELECT max(first_seq) FROM matches WHERE {where}"
    sql = f"SELECT started_at FROM matches WHERE first_seq = ({last})"
    found: int | None = reader.value(sql, values)
    return found


def as_stored(
    reader: Reader, network: str | None, channel: str | None
) -> tuple[str | None, str | None]:
    """Names that were typed in any case, as the log spells them."""
    sql = "SELECT {0} FROM matches WHERE {0} = ? COLLATE NOCASE LIMIT 1".format
    return (
        network and (reader.value(sql("network"), [network]) or network),
        channel and (reader.value(sql("channel"), [channel]) or channel),
    )


def has_match_before(reader: Reader, at: int) -> bool:
    first = reader.value("SELECT started_at FROM matches ORDER BY first_seq LIMIT 1")
    return first is not None and first < at


def revealed_attempt(reader: Reader, seq: int) -> tuple[Place, int] | None:
    """An attempt's channel and time. None for any other event, and for one in a live round."""
    found = reader.query(_REVEALED_ATTEMPT, [seq])
    return (Place(*found[0][:2]), found[0][2]) if found else None


def last_ruling_seq(reader: Reader) -> int:
    return int(reader.value("SELECT coalesce(max(seq), 0) FROM rulings"))


def events_between(reader: Reader, after: int, through: int) -> Iterator[Stored]:
    return _events(reader, "seq > ? AND seq <= ?", after, through)


def events_of(reader: Reader, played: Sequence[Played], through: int = _NEVER) -> Iterator[Stored]:
    """The events of these matches, oldest first. The matches are given newest first."""
    where = "match = ? AND position > ? AND position <= ? AND +seq <= ?"
    for match in reversed(played):
        for after in range(0, match.size, _PAGE):
            yield from _events(reader, where, match.id, after, after + _PAGE, through)


def _at_place(network: str | None, channel: str | None) -> tuple[str, list[str]]:
    given = {"network = ?": network, "channel = ?": channel}
    wanted = {sql: name for sql, name in given.items() if name is not None}
    return " AND ".join(wanted) or "true", list(wanted.values())


def _events(reader: Reader, where: str, *values: object) -> Iterator[Stored]:
    """The events that fit, in order. A damaged one is left to `verify`."""
    text = reader.value(_EVENTS.format(where), values).decode(errors="replace")
    found = sorted(msgspec.json.decode(text))
    rows = (
        Row(seq, match, 0, at, 0, type_, version, data, None, personal, None, None, b"")
        for seq, match, at, type_, version, data, personal in found
    )
    for row, event in decoded(rows):
        if isinstance(event, Event):
            yield Stored(row.match, row.seq, row.at, event)
