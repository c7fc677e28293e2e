"""Which lines are a team's answer, and whether they are right."""

from quizlog.games.engine import attempts, multiple_choice
from quizlog.games.engine.attempts import Assessment
from quizlog.games.engine.events import TYPED_PICK
from quizlog.games.engine.inputs import Typed
from quizlog.games.engine.match import Round
from quizlog.games.engine.translator import phrase
from quizlog.games.quiz_night.state import NightMatch, labels_of
from quizlog.questions.judging import Judgement, judge
from quizlog.questions.model import Question
from quizlog.text import plain

TEAM_HAS_ANSWERED = "the team has answered"
NO_ANSWER = "no answer"
REASON_WORDS = {
    TEAM_HAS_ANSWERED: phrase("the team has answered"),
    NO_ANSWER: phrase("no answer"),
}


def assess(match: NightMatch, typed: Typed, aimed_at: Round) -> Assessment | None:
    """No refusal depends on whether the answer is right, so none gives that away."""
    if not (typed.said or typed.private):
        return None
    if objection := _objection(match, typed, aimed_at):
        return objection
    if not aimed_at.question.choices:
        right, reason, _ = _judged(match, aimed_at.question, typed.text)
        return Assessment("right" if right else "wrong", reason, TYPED_PICK)
    if (pick := _choice(match, typed, aimed_at.question)) is None:
        return Assessment("refused", multiple_choice.NO_SUCH_CHOICE)
    return multiple_choice.judged(aimed_at, pick)


def is_right(match: NightMatch, question: Question, text: str) -> bool:
    return _judged(match, question, text).right


def _judged(match: NightMatch, question: Question, text: str) -> Judgement:
    is_lenient = match.settings.judging == "lenient"
    return judge(question, text, match.channel_settings.language, lenient=is_lenient)


def _objection(match: NightMatch, typed: Typed, aimed_at: Round) -> Assessment | None:
    actor = typed.actor
    if actor.player not in match.seats.staying():
        return Assessment("refused", multiple_choice.NOT_PLAYING)
    if actor.player in aimed_at.picks:
        return Assessment("refused", multiple_choice.SECOND_ANSWER)
    if actor.player in match.seats.with_teammates(aimed_at.picks):
        return Assessment("refused", TEAM_HAS_ANSWERED)
    if not typed.private:
        return Assessment("refused", multiple_choice.IN_PUBLIC)
    if aimed_at.closed_at is None and actor.player not in match.current_window.opened.players:
        return Assessment("refused", multiple_choice.OUT_OF_TURN)
    if aimed_at.author in match.seats.with_teammates([actor.player, *actor.doubles]):
        return Assessment("refused", attempts.OWN_QUESTION)
    return None if plain(typed.text) else Assessment("refused", NO_ANSWER)


def _choice(match: NightMatch, typed: Typed, question: Question) -> int | None:
    """By its letter, or by its words."""
    if (pick := labels_of(question).read(typed)) is not None:
        return pick
    language = match.channel_settings.language
    verdicts = [judge(Question("", (each,)), typed.text, language) for each in question.choices]
    named = [place for place, each in enumerate(verdicts) if each.right]
    named = [place for place in named if verdicts[place].reason == "exact"] or named
    return named[0] if len(named) == 1 else None
