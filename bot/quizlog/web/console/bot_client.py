"""Asks a running bot on behalf of a session, and turns its failures into HTTP problems."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec

from quizlog import remote
from quizlog.console_messages import Answer, Call, Failure, Holder, Opened, Token
from quizlog.web.visit import Problem

# As `remote.ask`: the log, the command, its arguments, and the seconds to wait.
Ask = Callable[[Path, str, Mapping[str, Any], float], Any]

# Together these stay below the time limit of a request.
_SECONDS_FOR_RIGHTS, _SECONDS_FOR_A_COMMAND = 2.0, 7.0
_STATUSES: dict[Failure, HTTPStatus] = {
    "ended": HTTPStatus.FORBIDDEN,
    "forbidden": HTTPStatus.FORBIDDEN,
    "refused": HTTPStatus.UNPROCESSABLE_ENTITY,
    "too many": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
_DOWN = "The bot is not running, so nothing can be changed. Once it is back, log in again."
_SILENT = "The bot does not answer just now. Try again in a moment."
_UNSURE = "The bot did not answer in time. If you asked for a change, it may yet be made."

logger = logging.getLogger("quizlog.web")


class NotDone(Problem):
    """The bot has turned a request down, or could not be asked."""

    def __init__(self, failure: Failure, message: str, may_still_run: bool = False) -> None:
        super().__init__(_STATUSES[failure], message)
        self.failure = failure
        # The bot has not answered, but it may be there.
        self.may_still_run = may_still_run

    @property
    def is_passing(self) -> bool:
        return self.failure in ("unavailable", "too many")


@dataclass(frozen=True)
class BotClient:
    """Asks the bot that writes one log."""

    log: Path
    ask: Ask = remote.ask

    def log_in(self, link: str) -> Opened:
        return msgspec.convert(self._asked("console log in", Token(link)), Opened)

    def log_out(self, session: str) -> None:
        self._asked("console log out", Token(session))

    def holder(self, session: str) -> Holder:
        return msgspec.convert(self._asked("console holder", Token(session)), Holder)

    def call(self, call: Call) -> Any:
        return self._asked("console call", call)

    def _asked(self, command: str, request: Token | Call) -> Any:
        is_call = isinstance(request, Call)
        seconds = _SECONDS_FOR_A_COMMAND if is_call else _SECONDS_FOR_RIGHTS
        try:
            given = self.ask(self.log, command, msgspec.to_builtins(request), seconds)
        except remote.NotRunning:
            raise NotDone("unavailable", _DOWN) from None
        except (remote.Denied, OSError) as error:
            # The cause may name a file, so it is for the operator.
            logger.error("asking the bot failed: %s", error)
            raise NotDone("unavailable", _UNSURE if is_call else _SILENT, True) from None
        answer = msgspec.convert(given, Answer)
        if answer.failure:
            raise NotDone(answer.failure, answer.message)
        return answer.result
