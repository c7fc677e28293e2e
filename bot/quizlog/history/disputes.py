"""Players' objections to rounds, and the rulings that have closed them."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.ruling_events import Disputed, Ruled
from quizlog.history.dismissals import dismisses
from quizlog.history.items import item_id
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import iso, moment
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


def disputes(readers: Sequence[Reader], include_closed: bool = False) -> Iterator[Dispute]:
    """Oldest first."""
    each_log = ((each for _, each in with_ids(r, include_closed)) for r in readers)
    return heapq.merge(*each_log, key=lambda dispute: dispute.at)


def open_disputers(reader: Reader, match_id: str, number: int) -> set[str]:
    closed_by = closing_ruling(reader)
    sql = f"SELECT player FROM disputes d WHERE match = ? AND round = ? AND {closed_by} IS NULL"
    return {player for (player,) in reader.query(sql, [match_id, number])}


def closing_ruling(reader: Reader) -> str:
    """SQL for the id of the ruling that closes the row `d` of the table `disputes`."""
    dismissal, events = dismisses(reader, "disputes"), upcast_events(reader)
    return _CLOSED_BY.format(kinds=_CLOSING_KINDS, dismissal=dismissal, events=events)


def are_closed_by(ruled: Ruled) -> bool:
    """Those of its round, once it is stored."""
    return ruled.kind in _CLOSING_KINDS or ruled.closes == "disputes" or bool(ruled.credited)


def with_ids(
    reader: Reader, include_closed: bool = False, of_round: tuple[str, int] | None = None
) -> Iterator[tuple[str, Dispute]]:
    """Disputes with their ids, which count disputes: a `seq` would tell of live rounds."""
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
