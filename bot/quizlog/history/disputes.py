"""Disputes and rulings, across matches."""

import heapq
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.stored_fields import upcast_events
from quizlog.eventlog.streams import is_match
from quizlog.games.engine.ruling_events import Disputed, Ruled
from quizlog.history.dismissals import dismisses
from quizlog.history.items import item_id
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import iso, moment
from quizlog.history.narration import ruling_text
from quizlog.history.people import stored_name
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

# A later ruling of these kinds on its round closes a dispute, as does the voiding of its match.
# So does an accepted answer that has earned someone a point.
_CLOSING_KINDS = ("adjust", "award", "void")
_CLOSED_BY = """(
    SELECT id FROM rulings r
    WHERE r.match = d.match AND r.seq > d.seq AND undone_by IS NULL
        AND (kind IN {kinds} OR {dismissal} OR kind = 'accept' AND EXISTS (
            SELECT 1 FROM {events} e WHERE e.seq = r.seq
                AND iif(json_valid(data), json_array_length(data, '$.credited'), 0)))
        AND (r.round = d.round OR r.round IS NULL AND kind = 'void')
    ORDER BY r.seq)"""
_IS_LIVE = "(SELECT closed_seq IS NULL FROM rounds WHERE (match, round) = (r.match, r.round))"


class Dispute(NamedTuple):
    """A player's objection to a round, and the ruling that closed it, if any."""

    at: str
    match: str
    round: int
    network: str
    channel: str
    player: str
    # None once erased, and while the round's question is being asked again.
    reason: str | None
    closed_by: str | None


class StoredRuling(NamedTuple):
    """A ruling's event, with its stream, its time and the ruling that undid it, if any."""

    # The match's id, or the ledger's.
    stream: str
    at: str
    ruled: Ruled
    undone_by: str | None


class ListedRuling(NamedTuple):
    """A ruling as `quizlog rulings` prints it."""

    at: str
    id: str
    match: str | None
    ruling: str
    undone_by: str | None
    kind: str
    round: int | None
    player: str | None
    points: int
    # These two are None once erased, and while a question that the reason may quote is live.
    moderator: str | None
    reason: str | None


def listed_rulings(readers: Sequence[Reader]) -> list[ListedRuling]:
    """Oldest first."""
    found = [(reader, each) for reader in readers for each in rulings(reader)]
    live = LiveQuestions(*readers)
    listed = (_listed(reader, each, live) for reader, each in found)
    return sorted(listed, key=lambda each: each.at)


def disputes(readers: Sequence[Reader], include_closed: bool = False) -> Iterator[Dispute]:
    """Oldest first."""
    return heapq.merge(*((each for _, each in with_ids(r, include_closed)) for r in readers))


def open_disputers(reader: Reader, match_id: str, number: int) -> set[str]:
    closed_by = closing_ruling(reader)
    sql = f"SELECT player FROM disputes d WHERE match = ? AND round = ? AND {closed_by} IS NULL"
    return {player for (player,) in reader.query(sql, [match_id, number])}


def ruling(reader: Reader, ruling_id: str) -> StoredRuling | None:
    return next(iter(rulings(reader, "id = ?", ruling_id.lower())), None)


def standing_rulings(reader: Reader, kind: str) -> list[Ruled]:
    """The rulings of this kind that have not been undone."""
    return [each.ruled for each in rulings(reader, "kind = ? AND undone_by IS NULL", kind)]


def untold_rulings(reader: Reader, heard_through: int) -> list[StoredRuling]:
    return rulings(reader, "untold OR seq > ?", heard_through)


def rulings(reader: Reader, where: str = "1", *values: object) -> list[StoredRuling]:
    """Oldest first. `where` is SQL on the table `rulings`. A damaged one is left to `verify`."""
    found = reader.query(
        f"SELECT undone_by, {_IS_LIVE}, events.* FROM (SELECT * FROM rulings WHERE {where}) r"
        " JOIN events USING (seq) ORDER BY seq",
        values,
    )
    return [
        StoredRuling(row.match, iso(moment(row.at)), event.shown(not is_live), undone_by)
        for undone_by, is_live, *columns in found
        for row, event in decoded([Row(*columns)])
        if isinstance(event, Ruled)
    ]


def closing_ruling(reader: Reader) -> str:
    """SQL for the id of the ruling that closes the row `d` of the table `disputes`."""
    dismissal, events = dismisses(reader, "disputes"), upcast_events(reader)
    return _CLOSED_BY.format(kinds=_CLOSING_KINDS, dismissal=dismissal, events=events)


def are_closed_by(ruled: Ruled) -> bool:
    """Those of its round, once it is stored."""
    return ruled.kind in _CLOSING_KINDS or ruled.closes == "disputes" or bool(ruled.credited)


def _listed(reader: Reader, stored: StoredRuling, live: LiveQuestions) -> ListedRuling:
    ruled = stored.ruled.shown(not live.may_be_quoted(reader, stored.stream, stored.ruled))
    name = partial(stored_name, reader)
    return ListedRuling(
        stored.at,
        ruled.id,
        stored.stream if is_match(stored.stream) else None,
        ruling_text(ruled, name),
        stored.undone_by,
        ruled.kind,
        ruled.round,
        ruled.player and name(ruled.player),
        ruled.points,
        *((ruled.personal.by, ruled.personal.reason) if ruled.personal else (None, None)),
    )


def with_ids(
    reader: Reader, include_closed: bool = False, of_round: tuple[str, int] | None = None
) -> Iterator[tuple[str, Dispute]]:
    """An id counts the disputes of the log, since a `seq` would tell of a live round's events."""
    found = reader.query(
        f"SELECT number, network, channel, {closing_ruling(reader)} AS closed_by, events.*"
        " FROM (SELECT row_number() OVER (ORDER BY seq) AS number, * FROM disputes) d"
        " JOIN matches ON id = d.match JOIN events USING (seq)"
        " WHERE (?2 IS NULL OR (d.match, d.round) = (?2, ?3)) AND (?1 OR closed_by IS NULL)"
        " ORDER BY seq",
        [include_closed, *(of_round or (None, None))],
    )
    live = LiveQuestions(reader)
    for number, network, channel, closed_by, *columns in found:
        ((row, event),) = decoded([Row(*columns)])
        if isinstance(event, Disputed):
            words = None if live.include_round(reader, row.match, event.round) else event.personal
            who = stored_name(reader, event.player), words.text if words else None
            where = iso(moment(row.at)), row.match, event.round, network, channel
            yield item_id("d", number), Dispute(*where, *who, closed_by)
