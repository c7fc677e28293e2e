"""`accept`: a question takes one more answer."""

from msgspec.structs import replace

from quizlog.games.engine.events import Event, Place, RoundPosed
from quizlog.games.engine.ruling_events import AnswerAdded, Ruled
from quizlog.games.engine.translator import phrase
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
        return replace(ruled, answer=answer)

    def where_live(self, posed: RoundPosed, ruled: Ruled) -> list[Event]:
        is_added = ruled.answer and is_judged_whole(posed.question)
        return [AnswerAdded(posed.round, str(ruled.answer))] if is_added else []


KIND = Accept
