"""Logging in by a message to services, where the server has no SASL."""

import re
from collections import deque
from typing import NamedTuple

from quizlog.irc.events import IrcEvent, Trouble
from quizlog.irc.isupport import signed
from quizlog.irc.state import NetworkState
from quizlog.irc.wire import Line, encode
from quizlog.text import plain
from quizlog_config.settings import LoginStyle, NetworkConfig

_ANSWER_SECONDS = 10.0
_RETRY_SECONDS = 120.0
# The reason for a refusal may come after a greeting, and before further detail.
_MOST_NOTICES = 8


class _Style(NamedTuple):
    service: str
    request: str
    # Besides numeric 900: the user mode that a login sets, and the service's words for one.
    mode: str = "r"
    success: str | None = None
    # For the second and later connections, if they must ask differently.
    further_request: str | None = None


_STYLES: dict[LoginStyle, _Style] = {
    "atheme": _Style("NickServ", "IDENTIFY {account} {password}"),
    # Naming the account takes its nick, so several connections would take it from each other.
    "oftc": _Style(
        "NickServ",
        "IDENTIFY {password} {account}",
        "R",
        "You are succ?essfully identified",
        "IDENTIFY {password}",
    ),
    "rizon": _Style("NickServ", "IDENTIFY {password}", success="Password accepted"),
    # With the server in the address, the password cannot reach someone who has taken the nick.
    "x": _Style(
        "x@channels.undernet.org",
        "LOGIN {account} {password}",
        "",
        "AUTHENTICATION SUCCESSFUL|Sorry, You are already authenticated",
    ),
    "q": _Style(
        "Q@CServe.quakenet.org",
        "AUTH {account} {password}",
        "",
        "You are now logged in|AUTH is not available once you have authed",
    ),
}
# X after a netsplit, and X and Q while the bot's own ghost is still logged in.
_FOR_NOW = re.compile(r"try again in|Maximum concurrent logins|Too many users AUTH", re.IGNORECASE)


class Identification:
    """One login by message, from the request to its confirmation or refusal."""

    def __init__(self, network: NetworkConfig, style: LoginStyle, now: float) -> None:
        nickserv = network.server.nickserv
        assert nickserv is not None
        self._style = how = _STYLES[style]
        address = nickserv.service or how.service
        request = (not network.is_first_connection and how.further_request) or how.request
        text = request.format(account=nickserv.account, password=network.nickserv_password)
        self._request = encode("PRIVMSG", address, trailing=text)
        self._notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self._waiting = False
        # Without an account, the request is for whatever nick the bot has.
        self._needs_own_nick = "{account}" not in request
        self.service = address.partition("@")[0]
        self.due_at: float | None = now
        self.problem: str | None = None

    def succeeds(self, line: Line, state: NetworkState) -> bool:
        """Whether this line shows that the bot is logged in."""
        fold, style = state.isupport.fold, self._style
        if line.command == "NOTICE" and line.params and fold(line.nick) == fold(self.service):
            self._notices.append(said := plain(line.params[-1]))
            return bool(style.success and re.match(style.success, said, re.IGNORECASE))
        if line.command == "MODE" and len(line.params) > 1 and state.is_me(line.params[0]):
            return dict(signed(line.params[1])).get(style.mode, False)
        # Services translate their words, but on ircu only a login hides the host.
        is_hidden = line.command == "396" and state.isupport.profile.hides_after_login
        return is_hidden or line.command == "900"

    def written(self, lines: list[bytes], has_own_nick: bool, now: float) -> None:
        """Start the wait for an answer once the request has left, which the pace may delay."""
        if self._request in lines:
            self._notices.clear()
            self.due_at = now + _ANSWER_SECONDS
            self._needs_own_nick &= not has_own_nick

    def nick_regained(self, now: float) -> None:
        """Try again, since a refusal under another nick says nothing about the password."""
        if self._needs_own_nick:
            self._waiting, self.due_at = False, now

    def step(self, now: float) -> bytes | IrcEvent:
        """What is due: the request, or the news that it has not worked."""
        self._waiting = not self._waiting
        if self._waiting:
            self.due_at = None
            return self._request
        if answer := " ".join(self._notices):
            self.problem = f"{self.service} has not confirmed the login: {answer}"
        else:
            self.problem = f"{self.service} does not answer"
        if not answer or _FOR_NOW.search(answer):
            self.due_at = now + _RETRY_SECONDS
            return Trouble(f"{self.problem}; next try in {_RETRY_SECONDS:.0f} s")
        # A wrong password is not repeated: services lock out those who guess.
        self.due_at = None
        return Trouble(self.problem)
