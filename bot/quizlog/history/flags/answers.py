"""Picks out of a match's events the answers that can be evidence, once their round is revealed."""

from dataclasses import dataclass, field

from msgspec import Struct

from quizlog.games.engine import events as facts
from quizlog.games.engine.attempts import TOO_SOON
from quizlog.games.engine.events import Attempted, Event, PlayerId
from quizlog.questions import yes_or_no
from quizlog.questions.model import Question
from quizlog.text import without_case_or_accents

EVENTS_READ = (
    facts.RoundPosed,
    facts.PromptWritten,
    facts.CueReached,
    facts.MatchInterrupted,
    Attempted,
    facts.RoundClosed,
    facts.MatchEnded,
)
# A typed guess that is wrong tells nothing, unless it came quickly enough to be a blind one.
LATEST_BLIND_GUESS_MS = 800


class Answer(Struct, frozen=True, gc=False):
    """A player's first right guess in a round or, among choices, their first try."""

    seq: int
    at: int
    match: str
    round: int
    player: PlayerId
    ms: int
    is_right: bool
    # How many characters were typed. None for a pick.
    length: int | None
    # How many answers there were to choose from. None for an open question.
    choices: int | None
    # False once the player may have seen the question before `ms` began, or has had a clue.
    is_timed: bool
    # Only one that nobody else could see.
    private_pick: int | None


@dataclass(slots=True)
class _Round:
    number: int
    solution: str
    choices: int | None
    prompts: int = 0
    is_timed: bool = True
    is_revealed: bool = False
    answered: set[PlayerId] = field(default_factory=set)
    hidden: list[Answer] = field(default_factory=list)


class MatchAnswers:
    """Follows one match. It holds a live round's answers back, so no flag can hint at them."""

    def __init__(self, match_id: str) -> None:
        self._match = match_id
        self._round = self._previous = _Round(0, "", None)

    def take(self, seq: int, at: int, event: Event) -> list[Answer]:
        """The answers that this event reveals, in the order of their arrival."""
        current = self._round
        if isinstance(event, Attempted):
            aimed_at = current if event.round == current.number else self._previous
            if answer := self._answer(seq, at, event, aimed_at):
                aimed_at.answered.add(answer.player)
                if aimed_at.is_revealed:
                    return [answer]
                aimed_at.hidden.append(answer)
        elif isinstance(event, facts.RoundPosed):
            self._previous, self._round = current, _posed(event.round, event.question)
        elif isinstance(event, facts.RoundClosed | facts.MatchEnded):
            revealed, current.hidden, current.is_revealed = current.hidden, [], True
            return revealed
        elif isinstance(event, facts.PromptWritten):
            current.prompts += 1
        elif isinstance(event, facts.CueReached | facts.MatchInterrupted):
            current.is_timed = False
        return []

    def _answer(self, seq: int, at: int, event: Attempted, aimed_at: _Round) -> Answer | None:
        # An erased player has no flags.
        if event.personal is None or event.round != aimed_at.number:
            return None
        is_judged = event.verdict != "refused" or event.reason == TOO_SOON
        verdict = (event.otherwise or event.verdict) if is_judged else None
        if verdict not in ("right", "wrong") or event.player in aimed_at.answered:
            return None
        text, is_typed = event.personal.text, event.pick in (None, facts.TYPED_PICK)
        if is_typed and verdict == "wrong" and not _is_blind_guess(event.ms, text, aimed_at):
            return None
        is_stray = is_typed and self._may_be_for_previous(event.player, aimed_at)
        return Answer(
            seq,
            at,
            self._match,
            event.round,
            event.player,
            event.ms,
            verdict == "right",
            len(text.strip()) if is_typed else None,
            aimed_at.choices,
            aimed_at.is_timed and aimed_at.prompts == 1 and not is_stray,
            event.pick if event.private and not (is_typed or aimed_at.is_revealed) else None,
        )

    def _may_be_for_previous(self, player: PlayerId, aimed_at: _Round) -> bool:
        """A line typed for one question can land just after the next, and fit that too."""
        before = self._previous
        is_same = aimed_at is not before and aimed_at.solution == before.solution
        # Among two answers that is luck, for which the test of speed allows.
        return is_same and not aimed_at.choices and player not in before.answered


def _posed(number: int, question: Question) -> _Round:
    solution = _bare(question.answers[0]) if question.answers else ""
    has_two_sides = yes_or_no.side_of(solution) is not None
    return _Round(number, solution, len(question.choices) or (2 if has_two_sides else None))


def _is_blind_guess(ms: int, text: str, aimed_at: _Round) -> bool:
    is_quick = aimed_at.choices == 2 and ms <= LATEST_BLIND_GUESS_MS
    return is_quick and yes_or_no.side_of(text) is not None


def _bare(text: str) -> str:
    return without_case_or_accents(text).strip(".!? ")
