"""Turns a typed line into an attempt, with the rules on late and excess attempts for all games."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from quizlog.games.engine.events import Attempted, AttemptsCapped, Event, Verdict, Words
from quizlog.games.engine.inputs import Actor, Typed
from quizlog.games.engine.match import Match, Round
from quizlog.games.engine.translator import phrase
from quizlog.questions.judging import judge

MOST_ATTEMPTS = 30
# Reasons are codes, which the log stores. Only their wordings may change.
TOO_LATE = "the round was over"
INTERRUPTED = "play was interrupted"
NOT_IN_CHANNEL = "not in the channel"
TOO_SOON = "too soon"
OWN_QUESTION = "own question"
REASON_WORDS = {
    TOO_SOON: phrase("too soon"),
    OWN_QUESTION: phrase("own question"),
    TOO_LATE: phrase("the round was over"),
    INTERRUPTED: phrase("play was interrupted"),
    NOT_IN_CHANNEL: phrase("not in the channel"),
}


class Assessment(Struct, frozen=True, gc=False):
    """A game's verdict on a typed line, which is stored in an `Attempted`."""

    verdict: Verdict
    reason: str
    pick: int | None = None
    otherwise: Verdict | None = None


Assess = Callable[[Match[Any, Any], Typed, Round], Assessment | None]


def judged(
    match: Match[Any, Any], typed: Typed, aimed_at: Round, lenient: bool = False
) -> Assessment:
    language = match.channel_settings.language
    judgement = judge(aimed_at.question, typed.text, language, lenient=lenient)
    return Assessment("right" if judgement.right else "wrong", judgement.reason)


def attempt(
    match: Match[Any, Any], typed: Typed, now: float, assess: Assess
) -> Attempted | AttemptsCapped | None:
    """None if no question is open, the line is only talk, or the player is past the cap."""
    aimed_at, player = match.answerable_round(now), typed.actor.player
    if aimed_at is None or aimed_at.asked_at is None:
        return None
    # After an interruption this long the question will be voided, so what people type is only talk.
    interruption = match.interruption
    if interruption and now - interruption.since > match.channel_settings.resume_seconds:
        return None
    made = aimed_at.attempts.get(player, 0)
    if made > MOST_ATTEMPTS or (found := assess(match, typed, aimed_at)) is None:
        return None
    if made == MOST_ATTEMPTS:
        return AttemptsCapped(aimed_at.number, player)
    seconds = now - aimed_at.asked_at - typed.delay
    if found.verdict == "right" and found.pick is None:
        found = _objection(match, typed.actor, aimed_at, seconds) or found
    if aimed_at.closed_at is not None or (typed.is_overdue and not is_paused(match)):
        found = Assessment("late", TOO_LATE, found.pick, found.verdict)
    elif is_paused(match) and found.verdict in ("right", "wrong"):
        found = Assessment("refused", INTERRUPTED, found.pick, found.verdict)
    return Attempted(
        aimed_at.number,
        player,
        round(seconds * 1000),
        found.verdict,
        found.reason,
        found.otherwise,
        found.pick,
        typed.private,
        typed.server_time,
        Words(typed.text, typed.message_id),
        typed.actor.place,
    )


def _objection(
    match: Match[Any, Any], actor: Actor, aimed_at: Round, seconds: float
) -> Assessment | None:
    """Why a right answer in a race is refused all the same, if it is."""
    if aimed_at.author == actor.player or aimed_at.author in actor.doubles:
        return Assessment("refused", OWN_QUESTION)
    if 0 <= seconds < match.channel_settings.soonest_seconds:
        return Assessment("refused", TOO_SOON, otherwise="right")
    return None


def is_miss(event: Event) -> bool:
    """A wrong guess at an open question. In no game does it have an effect, or get a reply."""
    return type(event) is Attempted and event.verdict == "wrong" and event.pick is None


def is_paused(match: Match[Any, Any]) -> bool:
    """Whether play is halted, or has resumed with the question not yet asked again."""
    window = match.window
    is_unasked = window is not None and window.opened.again and not window.written
    return is_unasked or match.interruption is not None or match.paused_at is not None
