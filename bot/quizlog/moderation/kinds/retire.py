"""`retire`: a question is asked no more."""

from quizlog.games.engine import shared_rules
from quizlog.games.engine.events import Event, RoundPosed
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.question_ruling import LOCALLY, QuestionRuling
from quizlog.moderation.request import ROUND, RulingContext

_LOCAL_LINE = phrase(
    "Ruling {id}: the question of round {round} of match {match} is retired in this channel."
)


class Retire(QuestionRuling, frozen=True, kw_only=True, tag="retire"):
    """Ask a round's question no more, and void it where it is live. An operator's is local."""

    CLI = "MATCH --round N [--locally]"
    IRC = ROUND + LOCALLY
    IRC_USAGE = phrase("Type {p}retire [match] round [locally] reason")
    IRC_HELP = phrase(
        "That question is then asked no more. An operator's ruling holds in this channel,"
        " and a moderator's in all unless it says locally."
    )
    IS_FAR_REACHING = False
    LINE = phrase("Ruling {id}: the question of round {round} of match {match} is retired.")

    @classmethod
    def line(cls, ruled: Ruled) -> str:
        return _LOCAL_LINE if ruled.local else cls.LINE

    def where_live(
        self, context: RulingContext, handle: MatchHandle, posed: RoundPosed, ruled: Ruled
    ) -> list[Event]:
        return shared_rules.voiding(posed.round)


KIND = Retire
