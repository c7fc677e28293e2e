"""`retire`: a question is asked no more."""

from quizlog.games.engine import shared_rules
from quizlog.games.engine.events import Event, RoundPosed
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.moderation.question_ruling import QuestionRuling
from quizlog.moderation.request import ROUND


class Retire(QuestionRuling, frozen=True, kw_only=True, tag="retire"):
    """Ask a round's question no more, in any channel. Wherever it is live, it is voided."""

    CLI = "MATCH --round N"
    IRC = ROUND
    IRC_USAGE = phrase("Type {p}retire [match] round reason")
    IRC_HELP = phrase("That question is then asked no more, in any channel.")
    LINE = phrase("Ruling {id}: the question of round {round} of match {match} is retired.")

    def where_live(self, posed: RoundPosed, ruled: Ruled) -> list[Event]:
        return shared_rules.voiding(posed.round)


KIND = Retire
