"""Reads rulings from the log, across matches."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.streams import is_match
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import iso, moment
from quizlog.history.narration import ruling_text
from quizlog.history.people import stored_name
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_IS_LIVE = "(SELECT closed_seq IS NULL FROM rounds WHERE (match, round) = (r.match, r.round))"
_MOST_LISTED = 200
_ON_NETWORK = f"""seq IN (
    SELECT seq FROM rulings JOIN events USING (seq)
    WHERE undone_by IS NULL AND kind != 'undo' AND json_valid(data)
        AND (?1 IS NULL OR json_extract(data, '$.network') = ?1)
        AND (?2 IS NULL OR ?2 IN (SELECT value FROM json_each(data, '$.channels')))
    ORDER BY seq DESC LIMIT {_MOST_LISTED})"""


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


def select(reader: Reader, where: str = "1", *values: object) -> list[StoredRuling]:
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


def with_id(reader: Reader, ruling_id: str) -> StoredRuling | None:
    return next(iter(select(reader, "id = ?", ruling_id.lower())), None)


def standing(reader: Reader, kind: str) -> list[Ruled]:
    """The rulings of this kind that have not been undone."""
    return [each.ruled for each in select(reader, "kind = ? AND undone_by IS NULL", kind)]


def untold(reader: Reader, heard_through: int) -> list[StoredRuling]:
    """Those made while no bot was running, and those stored after the `seq` that was last heard."""
    return select(reader, "untold OR seq > ?", heard_through)


def latest(reader: Reader, network: str | None, channel: str | None) -> list[StoredRuling]:
    """The latest that have not been undone, the newest first."""
    return select(reader, _ON_NETWORK, network, channel)[::-1]


def of_round(reader: Reader, match_id: str, number: int) -> list[StoredRuling]:
    """Those that have not been undone."""
    where = "match = ? AND round = ? AND undone_by IS NULL AND kind != 'undo'"
    return select(reader, where, match_id, number)


def listed(readers: Sequence[Reader]) -> list[ListedRuling]:
    """Oldest first."""
    found = [(reader, each) for reader in readers for each in select(reader)]
    live = LiveQuestions(*readers)
    worded = (_listed(reader, each, live) for reader, each in found)
    return sorted(worded, key=lambda each: each.at)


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
