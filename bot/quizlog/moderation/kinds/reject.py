"""`reject`: a player's question is not taken."""

from quizlog.games.engine.translator import phrase
from quizlog.moderation.submission_ruling import SubmissionRuling


class Reject(SubmissionRuling, frozen=True, kw_only=True, tag="reject"):
    """Turn a submitted question down."""

    LINE = phrase("Ruling {id}: a player's question is turned down.")


KIND = Reject
