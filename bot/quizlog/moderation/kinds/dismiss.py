"""`dismiss`: a disputed round, or a reported question, stands."""

from msgspec.structs import replace

from quizlog.games.engine.ruling_events import Complaints, Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import disputes, reports
from quizlog.moderation import match_checks
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.match_ruling import MatchRuling
from quizlog.moderation.request import ROUND, RulingContext, RulingRefused

_QUESTION_STANDS = phrase(
    "Ruling {id}: the question of round {round} of match {match} stands as it is."
)
# By what was asked for.
_NOTHING_OPEN = {
    "": phrase("Round {round} has no open dispute or report."),
    "dispute": phrase("Round {round} has no open dispute."),
    "report": phrase("Round {round} has no open report."),
}


class Dismiss(MatchRuling, frozen=True, kw_only=True, tag="dismiss"):
    """Close a round's disputes or, if it has none, its reports. Say which to close only those."""

    CLI = "MATCH --round N [--only WHICH]"
    IRC = rf"(?:(?P<only>disputes?|reports?) )?{ROUND}"
    IRC_USAGE = phrase("Type {p}dismiss [match] [dispute or report] round reason")
    IRC_HELP = phrase("It closes the round's disputes or, if it has none, its reports.")
    LINE = phrase("Ruling {id}: round {round} of match {match} stands as it is.")

    round: int
    only: str | None = None

    @classmethod
    def line(cls, ruled: Ruled) -> str:
        return _QUESTION_STANDS if ruled.closes == "reports" else cls.LINE

    def with_terms(self, context: RulingContext, draft: Ruled) -> tuple[MatchHandle, Ruled]:
        handle, ruled = super().with_terms(context, draft)
        match_checks.closed_round(handle.state, self.round)
        return handle, replace(ruled, closes=self._to_close(context, handle.state.id))

    def _to_close(self, context: RulingContext, match_id: str) -> Complaints:
        """Disputes or reports, never both: one is about verdicts, the other the question."""
        wanted = (self.only or "").lower().removesuffix("s")
        if wanted not in _NOTHING_OPEN:
            raise RulingRefused("Only disputes or reports can be dismissed.")
        which = context.reader, match_id, self.round
        if wanted != "report" and disputes.open_disputers(*which):
            return "disputes"
        if wanted != "dispute" and reports.open_reporters(*which):
            return "reports"
        raise RulingRefused(_NOTHING_OPEN[wanted], round=self.round)


KIND = Dismiss
