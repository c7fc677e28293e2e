"""`dismiss`: a disputed or reported round stands."""

from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import disputes, reports
from quizlog.moderation import match_ruling
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.request import ROUND, RulingContext, RulingRefused


class Dismiss(match_ruling.MatchRuling, frozen=True, kw_only=True, tag="dismiss"):
    """Close a round's disputes and reports, and change nothing."""

    CLI = "MATCH --round N"
    IRC = ROUND
    IRC_USAGE = phrase("Type {p}dismiss [match] round reason")
    LINE = phrase("Ruling {id}: round {round} of match {match} stands as it is.")

    round: int

    def check(self, context: RulingContext, handle: MatchHandle, ruled: Ruled) -> None:
        match_ruling.closed_round(handle.state, self.round)
        which = context.reader, handle.state.id, self.round
        if not (disputes.open_disputers(*which) or reports.open_reporters(*which)):
            raise RulingRefused("Round {round} has no open dispute or report.", round=self.round)


KIND = Dismiss
