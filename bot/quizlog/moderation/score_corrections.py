"""Stores the difference that a ruling makes to a match, and to what later matches carry on."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from quizlog.games.engine import disqualifying
from quizlog.games.engine.events import Event, PlayerId, SeatLeft
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Ruled, ScoresCorrected
from quizlog.history import disqualifications
from quizlog.moderation import recounting
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.request import (
    Deciding,
    Decision,
    RulingContext,
)


def freed_seats(match: Match[Any, Any], players: Collection[PlayerId]) -> list[Event]:
    """Frees the players' seats during sign-up, so that they do not count towards its limits."""
    is_open = not (match.seats.closed or match.ending)
    return [SeatLeft(each) for each in match.seats.taken if is_open and each in players]


def store(handle: MatchHandle, ruling_id: str, events: Sequence[Event]) -> None:
    """Add a ruling's events to a match, with the difference that they make."""
    game, (before, after) = handle.game, states_around(handle, events)
    card = after.card
    winners, results = game.outcome(after) if after.ending and not card.voided else ((), ())
    changes = card.points_since(before.card), card.rounds_since(before.card)
    teams = () if card.voided else game.teams(after)
    difference = ScoresCorrected(ruling_id, *changes, card.voided, winners, results, teams)
    handle.record([*events, *disqualifying.withheld(before, after), difference])


async def recounted(
    context: RulingContext,
    handle: MatchHandle,
    ruled: Ruled,
    preparation: list[Event],
    effects: Sequence[Event] = (),
) -> Decision:
    """A ruling after which the latest match's records are counted afresh, if the game has any."""
    game, before = handle.game, handle.state
    if not (game.recount and handle.latest_id != before.id):
        return _carrying_over(context, handle, ruled, preparation, effects)
    _, after = states_around(handle, [*preparation, ruled, *effects])
    latest, events = await recounting.recount(context, handle.place, game, {after.id: after.card})
    # Play has gone on meanwhile.
    handle = MatchHandle(context, handle.place, before.id)

    def store_own() -> None:
        handle.record(preparation)
        store(handle, ruled.id, [ruled, *effects])

    restated = [replace(each, ruling=ruled.id, ruled_match=before.id) for each in events]
    follow = partial(latest.record, restated)
    return Decision(ruled, before.id, store_own, follow, states=lambda: (before, after))


def correcting(
    context: RulingContext, handle: MatchHandle, ruled: Ruled, preparation: list[Event]
) -> Deciding:
    """The decision for a ruling that changes scores. `preparation` is stored before it."""
    # An earlier match keeps the record that it was given, which may since have been disqualified.
    if handle.game.recount and disqualifications.any_made(context.reader):
        return recounted(context, handle, ruled, preparation)
    return _carrying_over(context, handle, ruled, preparation, ())


def _carrying_over(
    context: RulingContext,
    handle: MatchHandle,
    ruled: Ruled,
    preparation: list[Event],
    effects: Sequence[Event],
) -> Decision:
    """A ruling whose difference also goes to the latest match, if the game carries scores on."""
    game, latest, before = handle.game, handle, handle.state
    if game.carry_over and handle.latest_id not in (None, before.id):
        latest = MatchHandle(context, handle.place, str(handle.latest_id))

    def store_own() -> None:
        nonlocal before
        handle.record(preparation)
        before = handle.state
        store(handle, ruled.id, [ruled, *effects])

    def follow() -> None:
        if game.carry_over and (event := game.carry_over(before, handle.state, latest.state)):
            latest.record([replace(event, ruling=ruled.id, ruled_match=before.id)])

    states = partial(states_around, handle, [*preparation, ruled, *effects])
    return Decision(ruled, before.id, store_own, follow, states=states)


def states_around(
    handle: MatchHandle, events: Sequence[Event]
) -> tuple[Match[Any, Any], Match[Any, Any]]:
    """The match as it is, and as it would be after the events."""
    before = handle.state
    return before, handle.game.unfold(before, events, before.clock)[-1].match
