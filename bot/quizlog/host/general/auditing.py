"""`!audit`: a round's attempts, in a few private lines."""

import re

from quizlog.games import correcting
from quizlog.games.registry import reason_in_words
from quizlog.games.voice import Refusal, Voice, phrase
from quizlog.history import NotFound
from quizlog.history.audit import Attempt, Audit, StillLive, audit
from quizlog.host.general import moderation
from quizlog.host.general.errand import Errand, Reply, Response
from quizlog.text import plain, shortened

# About five lines, which a public network takes ten seconds for.
_ATTEMPT_BYTES = 1_500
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


def run(errand: Errand) -> Response:
    named, rest = moderation.named_match(errand)
    summary = named or moderation.latest_match(errand)
    here = errand.venue.channel.name
    if refusal := moderation.lacks_rights(errand, summary.channel if summary else here):
        return refusal
    if not (found := re.fullmatch(moderation.ROUND, rest)):
        return Refusal("Type {p}audit [match] round")
    if summary is None:
        return moderation.NO_MATCH
    number = int(found["round"])

    def word(voice: Voice) -> str:
        try:
            return _worded(audit(summary, number), voice)
        except StillLive:
            return voice.refusal(correcting.still_live(number))
        except NotFound:
            return voice.text("Match {id} has no round {round}.", id=summary.id, round=number)

    return Reply(word, privately=True, secret=True)


def _worded(found: Audit, voice: Voice) -> str:
    parts = [
        voice.text(
            "Match {id}, round {round}: {question} Answer: {answers}.",
            id=found.match.id,
            round=found.round,
            question=found.question,
            answers=" / ".join(found.answers),
        )
    ]
    if found.deliveries:
        at = f"{found.deliveries[0]:%H:%M:%S.%f}"[:-3]
        parts.append(voice.text("Asked at {time} UTC.", time=at))
    if race := found.race:
        values = race._asdict() | {"gap_ms": race.gap_ms or "<1"}
        parts.append(voice.text("{first} was {gap_ms} ms ahead of {second}.", **values))
    types = [scene.type for scene in found.incidents]
    parts += (voice.text(line, n=types.count(k)) for k, line in _INCIDENTS.items() if k in types)
    if ids := [scene.fields["id"] for scene in found.incidents if scene.type == "ruling.made"]:
        parts.append(voice.text("Rulings: {ids}.", ids=", ".join(ids)))
    return " ".join([*parts, *_attempts(found, voice)])


def _attempts(found: Audit, voice: Voice) -> list[str]:
    """In arrival order. If not all fit, the earliest wrong ones are left out."""
    shown, room = {}, _ATTEMPT_BYTES
    for attempt in sorted(found.attempts, key=lambda each: (each.verdict == "wrong", -each.seq)):
        entry = _entry(attempt, voice)
        room -= len(entry.encode()) + 1
        if room >= 0:
            shown[attempt.seq] = entry
    entries = [shown[seq] for seq in sorted(shown)] or [voice.text("Nobody answered.")]
    if left_out := len(found.attempts) - len(shown):
        entries.append(voice.text("Left out: {n}; `quizlog audit` shows all.", n=left_out))
    return entries


def _entry(attempt: Attempt, voice: Voice) -> str:
    text = shortened(plain(attempt.text or ""), _LONGEST_TEXT)
    verdict = voice.text(_VERDICTS[attempt.verdict])
    if attempt.otherwise == "right":
        verdict = voice.text("{verdict}, else right", verdict=verdict)
    reason = reason_in_words(attempt.reason, voice)
    return f'[{attempt.ms} ms {attempt.player}: "{text}" {verdict}, {reason}]'
