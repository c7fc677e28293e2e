"""`!audit`: a round's attempts, in a few private lines."""

import re
from collections.abc import Iterator
from datetime import tzinfo
from functools import partial
from typing import NamedTuple

from quizlog.commands import arguments
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Right
from quizlog.games.engine.translator import Refusal, Translator, phrase
from quizlog.games.registry import reason_in_words
from quizlog.history import NotFound, disputes
from quizlog.history.audit import Attempt, Audit, StillLive, audit
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import Summary
from quizlog.history.periods import time_of_day
from quizlog.moderation.match_checks import NO_SUCH_ROUND, STILL_LIVE
from quizlog.moderation.request import ROUND
from quizlog.text import plain, shortened

# About five lines, which a public network takes ten seconds for.
_ATTEMPT_BYTES = 1_500
_DISPUTE_BYTES = 2_000
_LONGEST_TEXT = 40
_VERDICTS = {
    "right": phrase("right"),
    "wrong": phrase("wrong"),
    "late": phrase("late"),
    "refused": phrase("refused"),
}
_INCIDENTS = {
    "match.interrupted": phrase("Interruptions: {n}."),
    "dispute.raised": phrase("Disputes: {n}."),
}


class AuditRequest(NamedTuple):
    """The round that is to be shown."""

    match: Summary
    round: int


def _parse(context: CommandContext, text: str) -> AuditRequest | Refusal:
    summary, rest = arguments.leading_match(context, text)
    if not (found := re.fullmatch(ROUND, rest)):
        return arguments.misplaced_id(rest) or Refusal("Type {p}audit [match] round")
    return AuditRequest(summary, int(found["round"])) if summary else arguments.NO_MATCH


def _right_for(context: CommandContext, request: AuditRequest) -> Right:
    is_here = context.channel.place in request.match.channels
    return Right.CHANNEL_OPERATOR if is_here else Right.MODERATOR


def _run(context: CommandContext, request: AuditRequest) -> Reply:
    return Reply(partial(_answer, request, context.now().tzinfo), privately=True, secret=True)


def _answer(request: AuditRequest, timezone: tzinfo | None, tr: Translator) -> str:
    try:
        found = audit(*request)
    except NotFound as error:
        cause = STILL_LIVE if isinstance(error, StillLive) else NO_SUCH_ROUND
        return tr.text(cause, id=request.match.id, round=request.round)
    reader = request.match.reader
    if LiveQuestions(reader).include_round(reader, request.match.id, request.round):
        return tr.text(
            "The question of round {round} is being asked again. Try once that round has closed.",
            round=request.round,
        )
    return _worded(found, timezone, tr)


def _worded(found: Audit, timezone: tzinfo | None, tr: Translator) -> str:
    parts = [
        tr.text(
            "Match {id}, round {round}: {question} Answer: {answers}.",
            id=found.match.id,
            round=found.round,
            question=found.question,
            answers=" / ".join(found.answers),
        )
    ]
    if found.deliveries:
        at = found.deliveries[0].astimezone(timezone)
        time = time_of_day(at, timezone)
        parts.append(tr.text("Asked at {time} {zone}.", time=time, zone=at.tzname()))
    if race := found.race:
        values = race._asdict() | {"gap_ms": race.gap_ms or "<1"}
        parts.append(tr.text("{first} was {gap_ms} ms ahead of {second}.", **values))
    types = [scene.type for scene in found.incidents]
    parts += (tr.text(line, n=types.count(k)) for k, line in _INCIDENTS.items() if k in types)
    if ids := [scene.fields["id"] for scene in found.incidents if scene.type == "ruling.made"]:
        parts.append(tr.text("Rulings: {ids}.", ids=", ".join(ids)))
    return " ".join([*parts, *_attempts(found, tr), *_disputes(found, tr)])


def _disputes(found: Audit, tr: Translator) -> Iterator[str]:
    """Each in full, as far as one message holds them."""
    room = _DISPUTE_BYTES
    for id_, each in disputes.with_ids(found.match.reader, True, (found.match.id, found.round)):
        entry = plain(f"[{id_} {each.player}: {each.reason or '…'}]")
        if (room := room - len(entry.encode())) < 0:
            yield tr.text("More: {p}{command}", command="disputes")
            return
        yield entry


def _attempts(found: Audit, tr: Translator) -> list[str]:
    """In arrival order. If not all fit, the earliest wrong ones are left out."""
    shown, room = {}, _ATTEMPT_BYTES
    for attempt in sorted(found.attempts, key=lambda each: (each.verdict == "wrong", -each.seq)):
        entry = _entry(attempt, len(found.match.channels) > 1, tr)
        room -= len(entry.encode()) + 1
        if room >= 0:
            shown[attempt.seq] = entry
    entries = [shown[seq] for seq in sorted(shown)] or [tr.text("Nobody answered.")]
    if left_out := len(found.attempts) - len(shown):
        entries.append(tr.text("Left out: {n}; `quizlog audit` shows all.", n=left_out))
    return entries


def _entry(attempt: Attempt, is_linked: bool, tr: Translator) -> str:
    text = shortened(plain(attempt.text or ""), _LONGEST_TEXT)
    verdict = tr.text(_VERDICTS[attempt.verdict])
    if attempt.otherwise == "right":
        verdict = tr.text("{verdict}, else right", verdict=verdict)
    reason = reason_in_words(attempt.reason, tr)
    where = f" {attempt.network}/{attempt.channel}" * is_linked
    return f'[{attempt.ms} ms {attempt.player}{where}: "{text}" {verdict}, {reason}]'


COMMANDS = [
    Declaration(
        "audit",
        _run,
        _parse,
        right=Right.CHANNEL_OPERATOR,
        right_for=_right_for,
        usage="[match] round",
        summary="Show a closed round's attempts, privately.",
        listed=60,
    )
]
