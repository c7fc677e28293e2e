"""Makes a ruling of any kind, and tells the channels."""

import logging
from collections.abc import Callable
from functools import cache, partial
from inspect import isawaitable
from typing import Any

from twisted.internet.defer import Deferred

from quizlog.eventlog.ids import new_ruling_id
from quizlog.eventlog.ledger_events import RulingsTold
from quizlog.eventlog.streams import LEDGER, is_match
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.engine.ruling_events import NO_REASON, Grounds, Ruled
from quizlog.games.engine.translator import ENGLISH, Translator
from quizlog.history import complaints, linked, stored_rulings
from quizlog.history.people import network_of, stored_name
from quizlog.moderation import kinds
from quizlog.moderation.outcomes import Outcome
from quizlog.moderation.request import Decision, RulingContext, RulingRefused, RulingRequest
from quizlog.module_scan import gather
from quizlog.text import plain

log = logging.getLogger(__name__)

KINDS: dict[str, type[RulingRequest]] = {kind.name(): kind for kind in gather(kinds, "KIND")}
LONGEST_REASON = 300

# A channel that comes back to many rulings is told only the last few.
_MOST_MISSED = 3


async def rule(
    context: RulingContext, request: RulingRequest, moderator: PlayerId | None, asker: str = ""
) -> dict[str, Any]:
    """Returns once the ruling is on disk. From the command line there is no `moderator`.

    The announcement is taken from the `asker`'s share of the lines.
    """
    async with context.store.exclusively():
        decision = request.decide(context, draft(context, request, moderator))
        made = await decision if isawaitable(decision) else decision
        ruled, stream, after = made.ruled, made.stream, context.store.released_seq
        made.store()
        for place in _audience(context, ruled, stream):
            _tell(context, place, ruled, stream, after, asker)
        if isawaitable(rest := made.follow()):
            await rest
    # Not awaited, since other slow reads may be ahead of it.
    Deferred.fromCoroutine(_note_outcomes(context, made)).addErrback(
        lambda failure: log.error("finding whom to tell of a ruling failed", exc_info=failure.value)
    )
    tr = ENGLISH.naming(partial(stored_name, context.reader))
    return {
        "id": ruled.id,
        "kind": ruled.kind,
        "match": stream if is_match(stream) else None,
        "round": ruled.round,
        "line": announcement(ruled, stream, tr),
        **made.facts,
    }


def tell_missed(context: RulingContext, heard_through: Callable[[Place], int]) -> None:
    """Pass on the rulings that were made while no bot was running, or that were not heard."""
    untold = cache(partial(stored_rulings.untold, context.reader))
    for place in context.channels:
        missed = untold(after := heard_through(place))
        own = [each for each in missed if place in _audience(context, each.ruled, each.stream)]
        for each in own[-_MOST_MISSED:]:
            _tell(context, place, each.ruled, each.stream, after)
    if missed := untold(context.reader.last_seq()):
        context.store.append(LEDGER, [RulingsTold(tuple(each.ruled.id for each in missed))])


def _audience(context: RulingContext, ruled: Ruled, stream: str) -> list[Place]:
    own = [Place(ruled.network, channel) for channel in ruled.channels]
    return own + (linked.of_match(context.reader, stream) if own and not ruled.local else [])


async def _note_outcomes(context: RulingContext, made: Decision) -> None:
    ruled = made.ruled
    closed = await context.store.slow_reads.run(lambda r: list(complaints.closed_by(r, ruled.id)))
    reader, now = context.reader, context.clock.utc()
    context.outcomes.add(
        Outcome(network_of(reader, player) or ruled.network, str(player), item, ruled.id, now)
        for item, player in [*closed, *made.settles]
        if player != ruled.moderator
    )


def draft(context: RulingContext, request: RulingRequest, moderator: PlayerId | None) -> Ruled:
    reason = plain(request.reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise RulingRefused(
            "A ruling needs a reason of up to {most} characters.", most=LONGEST_REASON
        )
    return Ruled(
        new_ruling_id(context.random, context.reader),
        request.name(),
        network="",
        moderator=moderator,
        untold=not context.channels,
        personal=Grounds(plain(request.by)[:64], reason),
    )


def _tell(
    context: RulingContext, place: Place, ruled: Ruled, stream: str, after: int, asker: str = ""
) -> None:
    if channel := context.channels.get(place):
        # The match's own names tell apart two players of one nick, as on linked networks.
        own = (e.names.name for e in context.matches.in_memory(channel) if e.state.id == stream)
        name = next(own, None) or partial(stored_name, context.reader)
        text = announcement(ruled, stream, channel.output.translator(name))
        context.store.after_commit(partial(channel.output.say, text, asker=asker, after=after))


def announcement(ruled: Ruled, match_id: str, tr: Translator, in_full: bool = False) -> str:
    kind = KINDS[ruled.kind]
    line = tr.text(
        kind.line(ruled),
        id=ruled.id,
        match=match_id,
        round=ruled.round,
        name=ruled.player and tr.name(ruled.player),
        into=ruled.into and tr.name(ruled.into),
        points=f"{ruled.points:+}",
        undoes=ruled.undoes,
        matches=ruled.matches,
        **kind.terms(ruled),
    )
    if (
        ruled.personal is None
        or ruled.personal.reason == NO_REASON
        or not (kind.TELLS_REASON or in_full)
    ):
        return line
    return f"{line} {tr.text('Reason: {reason}', reason=ruled.personal.reason)}"
