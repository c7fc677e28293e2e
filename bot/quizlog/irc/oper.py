"""Becoming an IRC operator, by which a network can lift its limits for the bot."""

from collections.abc import Iterator

from quizlog.irc.events import IrcEvent, Opered, OperRefused, Trouble
from quizlog.irc.wire import Line, encode
from quizlog.text import plain
from quizlog_config.settings import NetworkConfig

_ANSWER_SECONDS = 15.0
_FAILED = "OPER failed, so the server's limits hold: "
_ACCEPTED = "381"
# A wrong password, and no block for this name or host.
_REFUSED = {"464", "491"}


class OperLogin:
    """One OPER, from the request to its answer."""

    def __init__(self, network: NetworkConfig, now: float) -> None:
        assert network.server.oper is not None
        self.request = encode("OPER", network.server.oper.name, trailing=network.oper_password)
        self.due_at: float | None = now + _ANSWER_SECONDS
        self.is_accepted = False

    def read(self, line: Line) -> Iterator[IrcEvent]:
        if line.command == _ACCEPTED and not self.is_accepted:
            self.due_at, self.is_accepted = None, True
            yield Opered()
        elif self.due_at and (line.command in _REFUSED or _names_oper(line)):
            self.due_at = None
            yield OperRefused(_FAILED + plain(" ".join(line.params[-1:])))

    def upkeep(self, now: float) -> Iterator[IrcEvent]:
        if self.due_at is not None and self.due_at <= now:
            self.due_at = None
            yield Trouble(_FAILED + "no answer")


def _names_oper(line: Line) -> bool:
    """An error such as 421, for a command that the server does not offer."""
    return line.command.isdecimal() and line.params[1:2] == ["OPER"]
