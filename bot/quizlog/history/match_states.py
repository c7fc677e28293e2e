"""From a match's rows to its states. What cannot be read is reported, and the rest goes on."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from quizlog.eventlog.codec import Decoded, UnreadableEvent
from quizlog.games.engine.events import Event, MatchStarted
from quizlog.games.engine.match import Match
from quizlog.games.registry import GAMES
from quizlog_storage.records import Row


class Folded(NamedTuple):
    """An event, its row, and the state of the match after it."""

    row: Row
    event: Event | UnreadableEvent
    # None until a readable opening event.
    match: Match[Any, Any] | None


def fold(events: Iterable[Decoded]) -> Iterator[Folded]:
    match = None
    for row, event in events:
        if isinstance(event, Event):
            try:
                match = _evolved(match, row, event)
            except Exception as error:
                event = UnreadableEvent(row, f"it does not fit its match ({type(error).__name__})")
        yield Folded(row, event, match)


def _evolved(match: Match[Any, Any] | None, row: Row, event: Event) -> Match[Any, Any]:
    if match is None:
        if not isinstance(event, MatchStarted):
            raise LookupError("no opening event")
        match = GAMES[event.game].start(row.match, event)
    return GAMES[match.game].evolve(match, event, row.elapsed / 1000)
