"""`approve`: a player's question joins the channel's own bank."""

from quizlog.games.engine.translator import phrase
from quizlog.moderation.submission_ruling import SubmissionRuling


class Approve(SubmissionRuling, frozen=True, kw_only=True, tag="approve"):
    """Add a submitted question to its channel's bank. Its author cannot score on it."""

    NEEDS_REASON = False
    LINE = phrase("Ruling {id}: a player's question joins the bank.")


KIND = Approve
