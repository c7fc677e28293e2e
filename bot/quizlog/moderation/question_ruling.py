"""What the rulings on a question share. They hold in every channel, and change no file."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from quizlog.games.engine.events import Event, RoundPosed
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import reports
from quizlog.moderation import match_ruling
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.match_ruling import MatchRuling
from quizlog.moderation.request import Decision, RulingContext, RulingRefused
from quizlog_storage.reader import Reader


class QuestionRuling(MatchRuling, frozen=True, kw_only=True):
    """A ruling on the question that a round of some match drew from a bank."""

    IS_FAR_REACHING: ClassVar[bool] = True

    round: int

    def complete(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> Ruled:
        """Check and fill in what is the kind's own."""
        return ruled

    def where_live(self, posed: RoundPosed, ruled: Ruled) -> list[Event]:
        """What happens in a match that is asking the question right now."""
        return []

    def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        handle, ruled = self.with_terms(context, draft)
        own_id = handle.state.id
        posed, key = drawn(context.reader, own_id, self.round)
        if key in reports.amendments(context.reader).retired:
            raise RulingRefused("That question is retired already.")
        ruled = self.complete(context, handle, posed, replace(ruled, question=key))
        live = [
            (handle if match_id == own_id else MatchHandle(context, place, match_id), asked)
            for place, match_id, asked in reports.live_rounds(context.reader, key)
        ]

        def follow() -> None:
            for each, asked in live:
                # A match in play may be ahead of the log.
                if match_ruling.is_live(each.state, asked.round):
                    each.record(self.where_live(asked, ruled))

        return Decision(ruled, own_id, partial(handle.record, [ruled]), follow)


def drawn(reader: Reader, match_id: str, number: int) -> tuple[RoundPosed, int]:
    """A round whose question came from a bank, and the question's key."""
    posed = reports.posed(reader, match_id, number)
    if posed is None:
        raise RulingRefused(match_ruling.NO_SUCH_ROUND, id=match_id, round=number)
    if posed.draw is None:
        raise RulingRefused(
            "Round {round} is a host's puzzle, not one of my questions.", round=number
        )
    return posed, posed.draw.key
