"""What the rulings on a match's scores share: their checks, and working out the difference."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from quizlog.games.engine import disqualifying
from quizlog.games.engine.events import Event, Place, PlayerId, SeatLeft
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Ruled, ScoresCorrected
from quizlog.games.engine.scorecard import RoundScore
from quizlog.games.engine.translator import phrase
from quizlog.history import NotFound, disqualifications, matches
from quizlog.history.disputes import StoredRuling
from quizlog.moderation import recounting
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.named_players import player_in
from quizlog.moderation.request import (
    Deciding,
    Decision,
    RulingContext,
    RulingRefused,
    RulingRequest,
)

STILL_LIVE = phrase("Round {round} is still open, and hidden until it closes.")
NO_SUCH_ROUND = phrase("Match {id} has no round {round}.")
_NO_SUCH_MATCH = phrase("There is no match {id}.")
BEGUN_ELSEWHERE = phrase("Match {id} began in {home}, and is ruled on there.")
DISQUALIFIED = phrase("That player is disqualified from match {id}.")


class MatchRuling(RulingRequest, frozen=True, kw_only=True):
    """A ruling that extends the chain of one match."""

    match: str

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        return self.IS_FAR_REACHING or self.summary(context).channel != channel

    def can_be_tried(self, context: RulingContext) -> bool:
        return True

    def summary(self, context: RulingContext, match_id: str | None = None) -> matches.Summary:
        found = open_summary(context, match_id or self.match)
        # Rights on one network are none on another, even in a channel of the same name.
        if self.network and self.network.lower() != found.network.lower():
            is_linked = any(self.network.lower() == each.network.lower() for each in found.channels)
            cause = BEGUN_ELSEWHERE if is_linked else _NO_SUCH_MATCH
            raise RulingRefused(cause, id=found.id, home=found.channels[0])
        return found

    def check(self, context: RulingContext, handle: MatchHandle, ruled: Ruled) -> None:
        """Raise `RulingRefused` if the match cannot take the ruling."""

    def preparation(self, match: Match[Any, Any]) -> list[Event]:
        """What must happen in the match first."""
        return []

    def with_terms(self, context: RulingContext, draft: Ruled) -> tuple[MatchHandle, Ruled]:
        """The match, and the ruling with those of `round`, `player` and `points` that it has."""
        summary = self.summary(context)
        handle, ruled = open_match(context, summary, draft)
        number, name = getattr(self, "round", None), getattr(self, "player", None)
        player = player_in(summary, handle.names, name, number) if name else None
        points = getattr(self, "points", 0)
        return handle, replace(ruled, round=number, player=player, points=points)

    def decide(self, context: RulingContext, draft: Ruled) -> Deciding:
        handle, ruled = self.with_terms(context, draft)
        self.check(context, handle, ruled)
        return _correcting(context, handle, ruled, self.preparation(handle.state))

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Deciding:
        handle, ruled = open_match(context, open_summary(context, target.stream), draft)
        return _correcting(context, handle, ruled, [])


def open_summary(context: RulingContext, match_id: str) -> matches.Summary:
    try:
        return matches.find([context.reader], match_id)
    except NotFound:
        raise RulingRefused(_NO_SUCH_MATCH, id=match_id[:64]) from None


def open_match(
    context: RulingContext, summary: matches.Summary, draft: Ruled
) -> tuple[MatchHandle, Ruled]:
    """The match, and the ruling with the match's place filled in."""
    handle = MatchHandle(context, Place(summary.network, summary.channel), summary.id)
    return handle, replace(draft, network=summary.network, channels=(summary.channel,))


def require_points(game: Game[Any, Any]) -> None:
    if not game.scoring.has_points:
        raise RulingRefused(
            "{game} has no points, and eliminations are not replayed. A match can be voided.",
            game=game.title,
        )


def require_not_void(match: Match[Any, Any]) -> None:
    if match.card.voided:
        raise RulingRefused("Match {id} is void.", id=match.id)


def is_live(match: Match[Any, Any], number: int) -> bool:
    return match.live_round is not None and match.live_round.number == number


def closed_round(match: Match[Any, Any], number: int) -> RoundScore:
    """Its score with the rulings that stand. Refuses a round that is live, or was never posed."""
    if number not in match.card.played:
        cause = STILL_LIVE if is_live(match, number) else NO_SUCH_ROUND
        raise RulingRefused(cause, id=match.id, round=number)
    return match.card.rounds()[number]


def require_eligible(match: Match[Any, Any], player: PlayerId | None) -> None:
    if player in match.card.disqualified:
        raise RulingRefused(DISQUALIFIED, id=match.id)


def freed_seats(match: Match[Any, Any], players: Collection[PlayerId]) -> list[Event]:
    """During sign-up, so that the disqualified do not count towards its fewest or most."""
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


def _correcting(
    context: RulingContext, handle: MatchHandle, ruled: Ruled, preparation: list[Event]
) -> Deciding:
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
    before = handle.state
    return before, handle.game.unfold(before, events, before.clock)[-1].match
