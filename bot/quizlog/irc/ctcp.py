"""Answers CTCP VERSION and PING, so rarely that nobody can draw a flood from the bot."""

import re
from functools import cache

from quizlog.irc.outgoing import Outgoing, Urgency
from quizlog.token_bucket import TokenBucket

_BURST = 2
_PER_SECOND = 0.1
# A PING's token is sent back as it is, so it may be only what clients really put there.
_QUERY = re.compile(r"\x01(?:VERSION|(PING(?: [!-~]{1,32}){0,3})) ?\x01?", re.IGNORECASE)


class Ctcp:
    """One connection's answers, which all askers share one limit for."""

    def __init__(self, now: float) -> None:
        self._pace = TokenBucket(_BURST, _PER_SECOND, now)

    def answer(self, nick: str, text: str, now: float) -> Outgoing | None:
        query = _QUERY.fullmatch(text)
        if query is None or not self._pace.take(now):
            return None
        reply = f"PING{query[1][4:]}" if query[1] else f"VERSION Quizlog {_version()}"
        return Outgoing("", nick, reply, Urgency.REPLY, notice=True, asker=nick, ctcp=True)


@cache
def _version() -> str:
    from importlib.metadata import version  # Slow to import, and a start need not wait.

    return version("quizlog")
