"""Books a ruling's many scores a few at a time, with play going on in between.

The ruling itself is stored last. Until then a note names it, so that what a crash or a full disk
cuts short can be taken back.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from quizlog.eventlog.ledger_events import ScoresImported
from quizlog.eventlog.store import EventStore
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import Event, PlayerId
from quizlog.history import score_imports
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

# A verdict may have to wait for two steps: the one being written, and the one in its own commit.
SCORES_A_STEP = 100


async def book(store: EventStore, ruling_id: str, steps: Iterable[Sequence[Event]]) -> None:
    """Call within `exclusively`, and `finish` once the ruling is appended."""
    await _take_back(store)
    store.note(score_imports.UNFINISHED, ruling_id)
    await _append(store, steps)


def finish(store: EventStore) -> None:
    # A note is written ahead of the events that it is submitted with.
    store.after_commit(partial(store.note, score_imports.UNFINISHED, ""))


def reversed_steps(parts: Iterable[ScoresImported], ruling_id: str) -> Iterator[list[Event]]:
    for part in parts:
        for at in range(0, len(part.scores), SCORES_A_STEP):
            scores = tuple((who, -each) for who, each in part.scores[at : at + SCORES_A_STEP])
            yield [replace(part, ruling=ruling_id, scores=scores)]


def take_back_unfinished(store: EventStore) -> None:
    """Call whenever the log has become writable. It comes before any later ruling."""

    async def take_back() -> None:
        try:
            async with store.exclusively():
                await _take_back(store)
        except LogError as error:
            log.warning("the scores of an unfinished ruling are not yet taken back: %s", error)

    if score_imports.unfinished(store.reader):
        Deferred.fromCoroutine(take_back())


async def _take_back(store: EventStore) -> None:
    if ruling_id := score_imports.unfinished(store.reader):
        booked = await store.read_for_change(partial(_still_booked, ruling_id))
        await _append(store, reversed_steps(booked, ruling_id))
        finish(store)
        await store.committed()
        log.warning("an import or its undoing was cut short, and is taken back: run it again")


def _still_booked(ruling_id: str, reader: Reader) -> list[ScoresImported]:
    """What the ruling still adds to each player, since taking it back can be cut short too."""
    # All parts are for one game and channel.
    sums: Counter[PlayerId] = Counter()
    last = None
    for last in score_imports.parts(reader, ruling_id):
        for player, points in last.scores:
            sums[player] += points
    return [replace(last, scores=tuple(each for each in sums.items() if each[1]))] if last else []


async def _append(store: EventStore, steps: Iterable[Sequence[Event]]) -> None:
    for events in steps:
        store.append(LEDGER, events)
        await store.committed()
