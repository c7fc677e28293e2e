"""How a request that changes nothing is turned down."""

from quizlog.games.engine.translator import ENGLISH, Refusal
from quizlog.remote import Denied


class Refused(Denied):
    """IRC words the refusal in the channel's language, and the shell in English."""

    def __init__(self, message: str, **values: object) -> None:
        self.refusal = Refusal(message, **values)
        super().__init__(ENGLISH.refusal(self.refusal))
