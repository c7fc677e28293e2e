"""What a ruling would change, worked out without storing it."""

from collections.abc import Iterator, Sequence
from functools import partial
from inspect import isawaitable
from typing import Any

from msgspec.structs import replace

from quizlog.console_messages import Difference, Preview
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import NO_REASON, Ruled
from quizlog.games.engine.scorecard import RoundScore
from quizlog.games.engine.translator import ENGLISH, Names
from quizlog.games.registry import GAMES
from quizlog.history import complaints
from quizlog.history.people import stored_name
from quizlog.moderation import rulings
from quizlog.moderation.request import RulingContext, RulingRequest


async def preview(context: RulingContext, request: RulingRequest) -> Preview:
    """It is refused whenever the ruling would be, except for its reason."""
    kind = Preview(tells_reason=request.TELLS_REASON, needs_reason=request.NEEDS_REASON)
    if not request.can_be_tried(context):
        return kind
    async with context.store.exclusively():
        draft = rulings.draft(context, replace(request, reason=NO_REASON), None)
        deciding = request.decide(context, replace(draft, id="…"))
        decision = await deciding if isawaitable(deciding) else deciding
        states, ruled = decision.states(), decision.ruled
    name = partial(stored_name, context.reader)
    differences = [*(_in_match(*states, ruled, name) if states else ())]
    for what, count in complaints.would_close(context.reader, decision.stream, ruled):
        if count:
            differences.append(Difference(f"Open {what} of this round", str(count), "0"))
    if decision.voids:
        differences.append(Difference("Where it is being asked", "live", "void, and revealed"))
    if ruled.undoes and (closed := dict(complaints.closed_by(context.reader, ruled.undoes))):
        differences.append(Difference(", ".join(closed), "closed", "no longer closed by it"))
    channel = context.channels.get(Place(ruled.network, "".join(ruled.channels[:1])))
    tr = channel.output.translator(name) if channel else ENGLISH.naming(name)
    line = rulings.announcement(ruled, decision.stream, tr)
    return replace(kind, line=line, differences=tuple(differences))


def _in_match(
    before: Match[Any, Any], after: Match[Any, Any], ruled: Ruled, name: Names
) -> Iterator[Difference]:
    """A live round is not on the earlier card, so nothing here tells how it stands."""
    rounds = before.card.rounds()
    for number, score in after.card.rounds().items():
        if number == ruled.round or (number in rounds and not after.card.voided):
            was = _round(rounds[number], name) if number in rounds else "live"
            if was != (now := _round(score, name)):
                yield Difference(f"Round {number}", was, now)
    had, has = before.card.totals(), after.card.totals()
    for player in dict.fromkeys([*had, *has]):
        if had[player] != has[player]:
            yield Difference(f"Points of {name(player)}", str(had[player]), str(has[player]))
    if (was := _result(before, name)) != (now := _result(after, name)):
        yield Difference("The match", was, now)


def _round(score: RoundScore, name: Names) -> str:
    if score.voided:
        return "void"
    return f"won by {name(score.winner)}" if score.winner else "no winner"


def _result(match: Match[Any, Any], name: Names) -> str:
    if match.card.voided or not match.ending:
        return "void" if match.card.voided else "running"
    winners: Sequence[PlayerId] = GAMES[match.game].outcome(match)[0]
    return f"won by {', '.join(map(name, winners))}" if winners else "no winner"
