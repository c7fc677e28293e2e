"""What the rulings on a match's scores share: their checks, and working out the difference."""

from typing import Any

from msgspec.structs import replace

from quizlog.games.engine.events import Event, Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Ruled, ScoresCorrected
from quizlog.games.engine.scorecard import RoundScore
from quizlog.games.engine.translator import phrase
from quizlog.history import NotFound, matches
from quizlog.history.disputes import StoredRuling
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.named_players import player_in
from quizlog.moderation.request import Decision, RulingContext, RulingRefused, RulingRequest

STILL_LIVE = phrase("Round {round} is still open, and hidden until it closes.")
NO_SUCH_ROUND = phrase("Match {id} has no round {round}.")


class MatchRuling(RulingRequest, frozen=True, kw_only=True):
    """A ruling that extends the chain of one match."""

    match: str

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        return self.IS_FAR_REACHING or open_summary(context, self.match).channel != channel

    def check(self, context: RulingContext, handle: MatchHandle, ruled: Ruled) -> None:
        """Raise `RulingRefused` if the match cannot take the ruling."""

    def preparation(self, match: Match[Any, Any]) -> list[Event]:
        """What must happen in the match first."""
        return []

    def with_terms(self, context: RulingContext, draft: Ruled) -> tuple[MatchHandle, Ruled]:
        """The match, and the ruling with those of `round`, `player` and `points` that it has."""
        summary = open_summary(context, self.match)
        handle, ruled = open_match(context, summary, draft)
        number, name = getattr(self, "round", None), getattr(self, "player", None)
        player = player_in(summary, handle.names, name, number) if name else None
        points = getattr(self, "points", 0)
        return handle, replace(ruled, round=number, player=player, points=points)

    def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        handle, ruled = self.with_terms(context, draft)
        self.check(context, handle, ruled)
        return _correcting(context, handle, ruled, self.preparation(handle.state))

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        handle, ruled = open_match(context, open_summary(context, target.stream), draft)
        return _correcting(context, handle, ruled, [])


def open_summary(context: RulingContext, match_id: str) -> matches.Summary:
    try:
        return matches.find([context.reader], match_id)
    except NotFound:
        raise RulingRefused("There is no match {id}.", id=match_id[:64]) from None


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


def _correcting(
    context: RulingContext, handle: MatchHandle, ruled: Ruled, preparation: list[Event]
) -> Decision:
    game, latest, before = handle.game, handle, handle.state
    if game.carry_over and handle.latest_id not in (None, before.id):
        latest = MatchHandle(context, Place(ruled.network, before.channel), str(handle.latest_id))

    def store() -> None:
        nonlocal before
        handle.record(preparation)
        before = handle.state
        handle.record([ruled, _difference(game, before, ruled)])

    def follow() -> None:
        if game.carry_over and (event := game.carry_over(before, handle.state, latest.state)):
            latest.record([replace(event, ruling=ruled.id, ruled_match=before.id)])

    return Decision(ruled, before.id, store, follow)


def _difference(game: Game[Any, Any], before: Match[Any, Any], ruled: Ruled) -> ScoresCorrected:
    after = game.evolve(before, ruled, before.clock)
    card = after.card
    winners, results = game.outcome(after) if after.ending and not card.voided else ((), ())
    changes = card.points_since(before.card), card.rounds_since(before.card)
    return ScoresCorrected(ruled.id, *changes, card.voided, winners, results)
