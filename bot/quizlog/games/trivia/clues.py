"""When Trivia gives a clue: at its time, or earlier because a player asks."""

from math import ceil

from quizlog.games.engine import attempts, inputs, shared_rules
from quizlog.games.engine.events import CueReached, PlayerId
from quizlog.games.engine.translator import Refusal
from quizlog.games.trivia import events as facts
from quizlog.games.trivia import masks
from quizlog.games.trivia.starting import TriviaTurn
from quizlog.games.trivia.state import TriviaMatch

# With others playing, `!clue` must wait for this share of the usual time between clues.
_LEFT_TO_OTHERS = 0.5


def give(turn: TriviaTurn, number: int) -> None:
    if mask := _new_mask(turn.match, number):
        turn.emit(facts.ClueGiven(turn.round, number, mask))


def ask_for(turn: TriviaTurn, command: inputs.Command) -> Refusal | None:
    match, player = turn.match, command.actor.player
    if command.private:
        return Refusal("Type {p}clue in {channel}, where everyone can see it.")
    if attempts.is_paused(match):
        return shared_rules.PAUSED
    window = match.current_window
    if match.live_round is None or window.since is None:
        return shared_rules.NO_OPEN_QUESTION
    coming = range(window.cues_reached + 1, masks.CLUES + 1) if not window.extension else ()
    if (number := next((n for n in coming if _new_mask(match, n)), None)) is None:
        return Refusal("There is no further clue.")
    gap = window.opened.cues[0] * _LEFT_TO_OTHERS
    wait = max(window.since, turn.play.asking.clue_at) + gap - turn.now
    if wait > 0 and not is_alone(match, player):
        return Refusal("Give the others a moment: ask again in {wait} s.", wait=ceil(wait))
    turn.emit(facts.ClueAsked(turn.round, player))
    for _ in range(number - window.cues_reached):
        turn.emit(CueReached())
    give(turn, number)
    return None


def is_alone(match: TriviaMatch, player: PlayerId) -> bool:
    """Whether nobody else is playing. Until anyone has played, that is true of the starter only."""
    return (match.play.active or {match.starter}) == {player}


def _new_mask(match: TriviaMatch, number: int) -> str | None:
    """The mask for that clue, or None if it would show nothing new, as with a short answer."""
    question, asking = match.current_round.question, match.play.asking
    mask = masks.shown(question, number, asking.found)
    is_new = number > asking.clues and mask != masks.shown(question, asking.clues, asking.found)
    return mask if is_new else None
