"""Takes a disqualification for a span of time, or its undoing, to one match after another.

The ruling is stored first, and `SpanSettled` last. Each step can be taken again, so what a crash or
a full disk cuts short is finished when the log is next writable.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.disqualification_events import Reinstated, SpanSettled
from quizlog.games.engine.events import Place
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import AfterRuling
from quizlog.games.registry import GAMES
from quizlog.history import disqualifications
from quizlog.history.disqualifications import StoredSpan
from quizlog.moderation import match_ruling, recounting, score_corrections
from quizlog.moderation.match_handle import MatchHandle, latest_id
from quizlog.moderation.request import RulingContext
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)


class _Change(NamedTuple):
    """One match, without the ruling and with it."""

    place: Place
    before: Match[Any, Any]
    after: Match[Any, Any]


class _Carried:
    """Sums what the changed matches of one game and channel carry over to the latest match."""

    def __init__(self, context: RulingContext, place: Place, game: str) -> None:
        self._context, self._place, self._game = context, place, GAMES[game]
        self._latest_at_first: Match[Any, Any] | None = None
        self._sum: tuple[AfterRuling, _Change] | None = None

    def add(self, change: _Change) -> None:
        game = self._game
        if game.carry_over is None or game.add_up is None:
            return
        self._latest_at_first = self._latest_at_first or self._latest().state
        if event := game.carry_over(change.before, change.after, self._latest_at_first):
            total = game.add_up(self._sum[0], event) if self._sum else event
            self._sum = total, change

    async def store_recount(self, ruling_id: str) -> None:
        if self._game.recount:
            latest, events = await recounting.recount(self._context, self._place, self._game, {})
            latest.record([replace(each, ruling=ruling_id) for each in events])

    def store_sum(self, ruling_id: str) -> None:
        if self._sum and self._game.carry_over:
            (event, change), latest = self._sum, self._latest()
            # The board may have been cleared meanwhile.
            if self._game.carry_over(change.before, change.after, latest.state):
                latest.record([replace(event, ruling=ruling_id)])

    def _latest(self) -> MatchHandle:
        match_id = latest_id(self._context, self._place, self._game)
        return MatchHandle(self._context, self._place, str(match_id))


def settle_later(context: RulingContext) -> None:
    """Call whenever the log has become writable. It comes before any later ruling."""

    async def finish() -> None:
        try:
            async with context.store.exclusively():
                await settle(context)
        except LogError as error:
            log.warning("a disqualification has yet to reach all its matches: %s", error)

    if disqualifications.unsettled_span(context.reader):
        log.warning("a disqualification or its undoing was cut short, and is being finished")
        Deferred.fromCoroutine(finish())


async def settle(context: RulingContext) -> None:
    """Finish the span that is unsettled, if one is. Call within `exclusively`."""
    store = context.store
    await store.committed()
    if (span := disqualifications.unsettled_span(context.reader)) is None:
        return
    ruling_id = span.undone_by or span.chosen.ruling
    carried: dict[tuple[Place, str], _Carried] = {}
    for match_id in span.chosen.matches:
        with _passing_over_damage():
            change = await _reach(context, span, match_id)
            key = change.place, change.after.game
            carried.setdefault(key, _Carried(context, *key)).add(change)
        await store.committed()
    for each in carried.values():
        with _passing_over_damage():
            await each.store_recount(ruling_id)
    # A sum must be added only once, so it shares the last transaction.
    for each in carried.values():
        with _passing_over_damage():
            each.store_sum(ruling_id)
    store.append(LEDGER, [SpanSettled(ruling_id)])
    await store.committed()


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    """One broken match must not keep the span from ever being settled."""
    try:
        yield
    except LogError:
        raise
    except Exception:
        log.exception("a disqualification passes over a match")


async def _reach(context: RulingContext, span: StoredSpan, match_id: str) -> _Change:
    """Store the disqualification or its undoing in one match, unless that has it already."""
    chosen = span.chosen
    read = partial(
        disqualifications.in_match,
        match_id=match_id,
        ruling_id=chosen.ruling,
        players=chosen.players,
    )
    event = await context.store.read_for_change(read)
    summary = match_ruling.open_summary(context, match_id)
    place = Place(summary.network, summary.channel)
    handle = MatchHandle(context, place, match_id)
    state = handle.state
    is_in_force = any(each.ruling == chosen.ruling for each in state.card.disqualifications)
    if span.undone_by and is_in_force:
        score_corrections.store(handle, span.undone_by, [Reinstated(span.undone_by, chosen.ruling)])
    elif not (span.undone_by or is_in_force):
        handle.record(score_corrections.freed_seats(state, chosen.players))
        score_corrections.store(handle, chosen.ruling, [event])
    # Worked out and not observed, since an earlier try may have stored the event.
    lifted = state.card.reinstating(chosen.ruling)
    cards = lifted, lifted.disqualifying(event)
    before, after = reversed(cards) if span.undone_by else cards
    return _Change(place, replace(state, card=before), replace(state, card=after))
