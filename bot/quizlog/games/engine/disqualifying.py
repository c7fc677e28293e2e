"""What a disqualification means in every game: who came next, and what is refused from then on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from quizlog.games.engine.attempts import Assess, Assessment
from quizlog.games.engine.disqualification_events import Finish, PointsWithheld
from quizlog.games.engine.events import Attempted, PlayerId, RoundClosed, RoundEvent, RoundPosed
from quizlog.games.engine.inputs import Typed
from quizlog.games.engine.match import Match, Round
from quizlog.games.engine.translator import phrase

DISQUALIFIED = "disqualified"
REASON_WORDS = {DISQUALIFIED: phrase("disqualified")}


def assess(
    game_assess: Assess, match: Match[Any, Any], typed: Typed, aimed_at: Round
) -> Assessment | None:
    """The game's verdict, but a disqualified player's right answer is refused."""
    found = game_assess(match, typed, aimed_at)
    is_barred = typed.actor.player in match.card.disqualified and aimed_at.closed_at is None
    if is_barred and found and found.verdict == "right":
        return Assessment("refused", DISQUALIFIED, found.pick, found.verdict)
    return found


def just_too_late(events: Iterable[RoundEvent]) -> Iterator[Attempted]:
    """The attempts that would have been right, had nobody been quicker."""
    attempts = (each for each in events if isinstance(each, Attempted))
    return (each for each in attempts if (each.verdict, each.otherwise) == ("late", "right"))


def finishes(
    match: Match[Any, Any], posed: RoundPosed, events: Sequence[RoundEvent]
) -> list[Finish]:
    """Who had a round right, in order, for a round that the first right answer wins."""
    winners = [each.winner for each in events if isinstance(each, RoundClosed) and each.winner]
    later: list[PlayerId] = [each.player for each in just_too_late(events)]
    return [Finish(posed.round, (winner, *later)) for winner in winners]


def withheld(before: Match[Any, Any], after: Match[Any, Any]) -> list[PointsWithheld]:
    """Take back, or restore, what the players concerned have won in a live list.

    An ordinary correction would show those points before the reveal.
    """
    if (live := after.live_round) is None:
        return []
    changed = before.card.disqualified ^ after.card.disqualified
    return [
        PointsWithheld(live.number, player, won if player in after.card.disqualified else -won)
        for player, won in live.points.items()
        if player in changed
    ]
