"""`accept`: a question takes one more answer."""

from msgspec.structs import replace

from quizlog.games.engine.events import Event, Place, PlayerId, RoundPosed
from quizlog.games.engine.ruling_events import AnswerAdded, Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import question_rounds
from quizlog.history.amendments import amendments
from quizlog.history.live_questions import LiveQuestions
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.question_ruling import QuestionRuling
from quizlog.moderation.request import ROUND, RulingContext, RulingRefused
from quizlog.moderation.typed_questions import LONGEST_ANSWER
from quizlog.questions.filters import is_judged_whole
from quizlog.questions.judging import judge
from quizlog.questions.model import Question
from quizlog.text import plain


class Accept(QuestionRuling, frozen=True, kw_only=True, tag="accept"):
    """Make one more answer right for a round's question. It holds from now on, everywhere."""

    CLI = "MATCH --round N --answer TEXT"
    IRC = rf"{ROUND} (?P<answer>.+?) :"
    IRC_USAGE = phrase("Type {p}accept [match] round answer : reason")
    IRC_HELP = phrase(
        "It makes one more answer right for that question, from now on and everywhere."
    )
    LINE = phrase(
        "Ruling {id}: the question of round {round} of match {match} takes one more answer."
    )
    # The reason tends to quote the answer, and the question may be live in some channel.
    TELLS_REASON = False

    answer: str

    def complete(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> Ruled:
        answer, match = plain(self.answer), handle.state
        if not 0 < len(answer) <= LONGEST_ANSWER:
            raise RulingRefused("An answer has 1 to {most} characters.", most=LONGEST_ANSWER)
        if not is_judged_whole(posed.question):
            raise RulingRefused(
                "A list or a question with choices takes no more answers. It can be retired."
            )
        key, amended = (
            ruled.question or 0,
            amendments(context.reader, Place(ruled.network, match.channel)),
        )
        # Of a live question, this refusal would tell a moderator that a guess is right. An edited
        # one may no longer have the round's answers.
        is_live = posed.round not in match.card.played or key in LiveQuestions(context.reader).keys
        if not (is_live or key in amended.edits):
            added = amended.added_answers.get(key, ())
            known = Question("", (*posed.question.answers, *added))
            if judge(known, answer, match.channel_settings.language).right:
                raise RulingRefused("That answer is accepted already.")
        score = match.card.rounds().get(posed.round)
        credited = _credited(context, handle, posed, answer) if score and not score.voided else ()
        return replace(ruled, answer=answer, credited=credited)

    def where_live(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> list[Event]:
        if not (ruled.answer and is_judged_whole(posed.question)):
            return []
        credited = _credited(context, handle, posed, ruled.answer)
        return [AnswerAdded(posed.round, ruled.answer, credited)]


def _credited(
    context: RulingContext, handle: MatchHandle, posed: RoundPosed, answer: str
) -> tuple[PlayerId, ...]:
    """The players whose final answer the new one makes right. Nobody, in a race."""
    if (is_right := handle.game.judges_again) is None:
        return ()
    question = replace(posed.question, answers=(*posed.question.answers, answer))
    question = replace(question, distractors=tuple(d for d in question.distractors if d != answer))
    return tuple(
        each.player
        for each in question_rounds.attempts(context.reader, handle.state.id, posed.round)
        if each.verdict == "wrong"
        and each.personal
        and is_right(handle.state, question, each.personal.text)
    )


KIND = Accept
