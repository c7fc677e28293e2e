"""The base class of the rulings on one match, and finding that match."""

from typing import Any

from msgspec.structs import replace

from quizlog.games.engine.events import Event, Place
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import NotFound, matches
from quizlog.history.stored_rulings import StoredRuling
from quizlog.moderation import score_corrections
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.named_players import player_in
from quizlog.moderation.request import (
    Deciding,
    RulingContext,
    RulingRefused,
    RulingRequest,
)

_NO_SUCH_MATCH = phrase("There is no match {id}.")
BEGUN_ELSEWHERE = phrase("Match {id} began in {home}, and is ruled on there.")


class MatchRuling(RulingRequest, frozen=True, kw_only=True):
    """A ruling that is stored among the events of one match."""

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
        return score_corrections.correcting(context, handle, ruled, self.preparation(handle.state))

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Deciding:
        handle, ruled = open_match(context, open_summary(context, target.stream), draft)
        return score_corrections.correcting(context, handle, ruled, [])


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
