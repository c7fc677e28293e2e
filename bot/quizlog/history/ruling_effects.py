"""A match's states as a replay shows them, with what each ruling did to it.

What a game carries from match to match, such as Hint's board, is corrected in the channel's latest
match only, since that is where play goes on. For an earlier match, it is worked out here.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from quizlog.eventlog.codec import Decoded, UnreadableEvent, decoded
from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.events import Event, MatchEnded, PlayerId
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import AfterRuling, Ruled, ScoresCorrected
from quizlog.games.registry import GAMES
from quizlog.history.match_states import fold
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row, as_rows

_CORRECTION_BEFORE = f"""
    SELECT * FROM events WHERE type = '{ScoresCorrected.TYPE}'
        AND seq = (SELECT seq - 1 FROM events WHERE match = ? AND position = ?)"""


class Shown(NamedTuple):
    """An event, the state after it, and the event that words it, if any."""

    row: Row
    event: Event | UnreadableEvent
    match: Match[Any, Any] | None
    worded_as: Event | None


def with_effects(reader: Reader, events: Sequence[Decoded]) -> Iterator[Shown]:
    before: Match[Any, Any] | None = None
    winners: set[PlayerId] = set()
    # Corrections that this match's own events have not made, or not yet.
    owed: list[AfterRuling] = []
    for place, (row, event, match) in enumerate(fold(events), 1):
        worded_as = event if isinstance(event, Event) else None
        if isinstance(event, MatchEnded):
            winners = set(event.winners)
        elif isinstance(event, Ruled) and before and match:
            owed += _correction(before, match, event.id)
        elif isinstance(event, Disqualified | Reinstated) and before and match:
            owed += _correction(before, match, event.ruling)
        elif isinstance(event, ScoresCorrected):
            is_stored = place < len(events) and isinstance(events[place][1], AfterRuling)
            if owed and owed[-1].ruling == event.ruling and not is_stored:
                worded_as = owed[-1]
            elif set(event.winners) == winners:
                worded_as = None
            winners = set(event.winners)
        elif isinstance(event, AfterRuling):
            worded_as = event = _with_its_ruling(reader, row, event)
            owed = [each for each in owed if each.ruling != event.ruling]
        before = match
        if match and owed:
            match = GAMES[match.game].unfold(match, owed, match.clock)[-1].match
        yield Shown(row, event, match, worded_as)


def _correction(before: Match[Any, Any], after: Match[Any, Any], ruling: str) -> list[AfterRuling]:
    carry_over = GAMES[after.game].carry_over
    # In a damaged match, the ruled round may be missing.
    with suppress(KeyError):
        if carry_over and (event := carry_over(before, after, after)):
            return [replace(event, ruling=ruling, ruled_match=after.id)]
    return []


def _with_its_ruling(reader: Reader, row: Row, event: AfterRuling) -> AfterRuling:
    """Version 0.1.0 named none, but stored a correction right after the ruling's own events."""
    found = [] if event.ruling else reader.query(_CORRECTION_BEFORE, [row.match, row.position])
    for earlier, cause in decoded(as_rows(found)):
        if isinstance(cause, ScoresCorrected):
            return replace(event, ruling=cause.ruling, ruled_match=earlier.match)
    return event
