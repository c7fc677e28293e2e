"""What the rulings on a question share. They hold in all channels or in one, and change no file."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from quizlog.games.engine.events import Event, Place, RoundClosed, RoundPosed
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import question_rounds
from quizlog.history.amendments import amendments
from quizlog.history.live_questions import live_rounds
from quizlog.moderation import match_checks, score_corrections
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.match_ruling import MatchRuling
from quizlog.moderation.request import Decision, RulingContext, RulingRefused
from quizlog_storage.reader import Reader

# As it is typed in IRC, after the round.
LOCALLY = r"(?: (?P<locally>locally))?"


class ScopedRuling(MatchRuling, frozen=True, kw_only=True):
    """It holds in every channel or, `locally`, in that of its match. An operator's always does."""

    locally: bool = False

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        return not self.locally or super().reaches_beyond(context, channel)


class QuestionRuling(ScopedRuling, frozen=True, kw_only=True):
    """A ruling on the question that a round of some match drew from a bank."""

    IS_FAR_REACHING: ClassVar[bool] = True

    round: int

    def complete(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> Ruled:
        """Check and fill in what is the kind's own."""
        return ruled

    def where_live(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> list[Event]:
        """What happens in a match that is asking the question right now."""
        return []

    def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        handle, ruled = self.with_terms(context, replace(draft, local=self.locally))
        posed, key = drawn(context.reader, handle.state.id, self.round)
        ruled = replace(ruled, question=key)
        require_not_retired(context.reader, ruled)
        ruled = self.complete(context, handle, posed, ruled)
        follow, voids = wherever_live(
            context,
            handle,
            ruled,
            key,
            lambda live, asked: self.where_live(context, live, asked, ruled),
        )
        if not ruled.credited:
            record = partial(handle.record, [ruled])
            return Decision(ruled, handle.state.id, record, follow, voids=voids)
        correct = partial(score_corrections.store, handle, ruled.id, [ruled])
        states = partial(score_corrections.states_around, handle, [ruled])
        return Decision(ruled, handle.state.id, correct, follow, states=states, voids=voids)


def scope(ruled: Ruled) -> Place | None:
    """The one channel in which a ruling on a question holds, if not in all."""
    return Place(ruled.network, ruled.channels[0]) if ruled.local else None


def require_not_retired(reader: Reader, ruled: Ruled) -> None:
    if ruled.question in amendments(reader, scope(ruled)).retired:
        raise RulingRefused("That question is retired already.")


def wherever_live(
    context: RulingContext,
    own: MatchHandle | None,
    ruled: Ruled,
    key: int,
    events: Callable[[MatchHandle, RoundPosed], list[Event]],
) -> tuple[Callable[[], None], int]:
    """For the matches that are asking the question now, wherever the ruling holds.

    Returns a function that adds `events` to each, and the number of rounds that this voids.
    """
    live = [
        (own if own and match_id == own.state.id else MatchHandle(context, place, match_id), asked)
        for place, match_id, asked in live_rounds(context.reader)
        if asked.draw and asked.draw.key == key and scope(ruled) in (None, place)
    ]

    def follow() -> None:
        for each, asked in live:
            # A match in play may be ahead of the log.
            if match_checks.is_live(each.state, asked.round):
                each.record(events(each, asked))

    added = (event for each, asked in live for event in events(each, asked))
    return follow, sum(isinstance(event, RoundClosed) for event in added)


def drawn(reader: Reader, match_id: str, number: int) -> tuple[RoundPosed, int]:
    """A round whose question came from a bank, and the question's key."""
    posed = question_rounds.posed(reader, match_id, number)
    if posed is None:
        raise RulingRefused(match_checks.NO_SUCH_ROUND, id=match_id, round=number)
    if posed.draw is None:
        raise RulingRefused(
            "Round {round} is a host's puzzle, not one of my questions.", round=number
        )
    return posed, posed.draw.key
