"""What a disqualification needs to know of the log, and what it has stored there."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.disqualification_events import (
    Disqualified,
    Finish,
    SpanChosen,
    SpanSettled,
)
from quizlog.games.engine.events import (
    MatchEnded,
    MatchStarted,
    PlayerId,
    RoundClosed,
    RoundEvent,
    RoundPosed,
)
from quizlog.games.registry import GAMES
from quizlog.history.people import counted_as_one
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

_SPANS = f"""
    SELECT r.undone_by, coalesce(u.seq, r.seq) AS last_seq, e.* FROM rulings r
        LEFT JOIN rulings u ON u.id = r.undone_by JOIN events e ON e.seq = r.seq + 1
    WHERE r.kind = 'disqualify' AND +r.match = '{LEDGER}' ORDER BY last_seq"""
_IS_SETTLED = f"""
    SELECT 1 FROM events WHERE match = '{LEDGER}' AND type = '{SpanSettled.TYPE}'
        AND position > (SELECT position FROM events WHERE seq = ?) LIMIT 1"""


class StoredSpan(NamedTuple):
    """A disqualification for a span of time."""

    chosen: SpanChosen
    undone_by: str | None
    # The `seq` of its ruling or, once it is undone, of the undoing.
    last_seq: int


def any_made(reader: Reader) -> bool:
    return bool(reader.value("SELECT 1 FROM rulings WHERE kind = 'disqualify' LIMIT 1"))


def in_match(
    reader: Reader, match_id: str, ruling_id: str, players: tuple[PlayerId, ...]
) -> Disqualified:
    """The event that the ruling has stored in the match, or else is to store. A slow read."""
    for _, event in decoded(reader.rows(match_id, f"type = '{Disqualified.TYPE}'")):
        if isinstance(event, Disqualified) and event.ruling == ruling_id:
            return event
    won = (each for each in _finishes(reader, match_id) if each.players[0] in players)
    return Disqualified(ruling_id, players, tuple(each for each in won if each.players[1:]))


def spans(reader: Reader) -> list[StoredSpan]:
    """The disqualifications for a span of time, in the order of their making or undoing."""
    return [
        StoredSpan(event, undone_by, last_seq)
        for undone_by, last_seq, *columns in reader.query(_SPANS)
        for _, event in decoded(as_rows([tuple(columns)]))
        if isinstance(event, SpanChosen)
    ]


def unsettled_span(reader: Reader) -> StoredSpan | None:
    """The one that has yet to reach all its matches. Each is settled before the next is made."""
    last = spans(reader)[-1:]
    return next((each for each in last if not reader.value(_IS_SETTLED, [each.last_seq])), None)


def _finishes(reader: Reader, match_id: str) -> Iterator[Finish]:
    """Who had each revealed round right, in order, without runners-up who set its question."""
    match, revealed, posed = None, 0, []
    by_round: dict[int, list[RoundEvent]] = defaultdict(list)
    for _, event in decoded(reader.rows(match_id)):
        if isinstance(event, MatchStarted):
            match = GAMES[event.game].start(match_id, event)
        elif isinstance(event, RoundPosed):
            posed.append(event)
        elif isinstance(event, RoundEvent):
            by_round[event.round].append(event)
        if isinstance(event, RoundClosed | MatchEnded):
            revealed = len(posed)
    if match is None:
        return
    for each in posed[:revealed]:
        # They may have been merged with a runner-up only since.
        setter = each.host or (each.draw.author if each.draw else None)
        barred = counted_as_one(reader, setter) if setter else ()
        for finish in GAMES[match.game].finishes(match, each, by_round[each.round]):
            first, *later = dict.fromkeys(finish.players)
            in_order = first, *(player for player in later if player not in barred)
            yield Finish(finish.round, in_order, finish.item)
