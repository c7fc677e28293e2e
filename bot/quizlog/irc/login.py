"""Registration: server password, capabilities, SASL and a free nick."""

import re

from quizlog.irc import events as irc
from quizlog.irc import sasl, sts
from quizlog.irc.capabilities import Capabilities
from quizlog.irc.sasl import LoginError, Sasl
from quizlog.irc.wire import Line, encode
from quizlog_config.settings import NetworkConfig

_NICK_REFUSALS = {"433", "436", "437"}
_NICK_SUFFIXES = ("_", "__", "_1", "_2", "_3", "_4")
# The shortest limit in use, for a server that refuses a longer nick before it has told its own.
_SAFE_NICK_LENGTH = 9
# A server that knows no CAP may say nothing until it has been told the nick.
_CAP_SECONDS = 3.0


class Login:
    """Each step is answered once, so no server can draw a flood from the unpaced login.

    After the welcome it goes on following the capabilities.
    """

    def __init__(self, network: NetworkConfig, now: float) -> None:
        self._network = network
        self._needs_sasl = network.server.sasl is not None
        self._sasl: Sasl | None = None
        self._step = "listing"
        self._has_new_offers = False
        self._suffixes = iter(_NICK_SUFFIXES)
        self._nick = network.server.nick
        server = network.server
        # The password waits until it is known whether the server asks for TLS.
        waits = network.password and server.sts and not server.tls
        self.introduce_at: float | None = now + _CAP_SECONDS if waits else now
        self.capabilities = Capabilities()
        self.is_welcomed = False
        self.news: list[irc.IrcEvent] = []

    @property
    def authenticated(self) -> bool:
        return self._sasl is not None and self._sasl.succeeded

    def opening(self) -> list[bytes]:
        return [encode("CAP", "LS", "302")]

    def introduction(self) -> list[bytes]:
        """PASS, NICK and USER. Empty once they have been sent."""
        if self.introduce_at is None:
            return []
        password, self.introduce_at = self._network.password, None
        return [
            *([encode("PASS", trailing=password)] if password else []),
            encode("NICK", self._nick),
            encode("USER", "quizlog", "0", "*", trailing="Quizlog quiz bot"),
        ]

    def answer(self, line: Line) -> list[bytes]:
        command, said = line.command, line.params[-1] if line.params else ""
        if command == "CAP" and len(line.params) >= 3:
            return self._negotiate(line.params[1].upper(), said.split(), line.params[2] == "*")
        if self._sasl and not self._sasl.succeeded:
            if lines := self._sasl.answer(line):
                return lines
            if self._sasl.succeeded:
                self.news.append(irc.LoggedIn(f"SASL {self._sasl.mechanism}"))
                return self._end()
        if self.is_welcomed:
            return []
        if command in _NICK_REFUSALS or command == "432":
            return self._another_nick(said, erroneous=command == "432")
        if command == "464":
            raise LoginError("the server password is missing or wrong")
        return []

    def welcome(self) -> list[bytes]:
        """Returns the request for what the server has offered since it was asked."""
        skipped = self._step == "listing" and self._network.nickserv_password
        if self._needs_sasl and not self.authenticated and not skipped:
            raise LoginError("SASL login failed: the server went on without it")
        self.is_welcomed, self._step, self.introduce_at = True, "done", None
        return self._request_more() if self._has_new_offers else []

    def _negotiate(self, verb: str, names: list[str], more: bool) -> list[bytes]:
        capabilities = self.capabilities
        if verb == "NEW" or (verb == "LS" and self._step == "listing"):
            capabilities.offer(names)
            if self._is_sent_to_tls(names) or (more and verb == "LS"):
                return []
            return self._request() if verb == "LS" else self._request_more()
        if verb == "DEL":
            capabilities.withdraw(names)
        elif verb == "ACK":
            capabilities.acknowledge(names)
        if verb in ("ACK", "NAK") and self._step == "requesting":
            return self._authenticate() if self._needs_sasl else self._end()
        # Services have come back, and the bot is still without its account.
        is_late = verb == "ACK" and self.is_welcomed and self._network.server.sasl
        return self._authenticate() if is_late and "sasl" in names and not self._sasl else []

    def _is_sent_to_tls(self, names: list[str]) -> bool:
        server, offer = self._network.server, self.capabilities.offered.get("sts", "")
        if not server.sts or all(name.partition("=")[0] != "sts" for name in names):
            return False
        if server.tls and (seconds := sts.duration_of(offer)) is not None:
            self.news.append(irc.TlsPromised(seconds))
        elif not server.tls and (port := sts.port_of(offer)):
            self._step, self.introduce_at = "done", None
            self.news.append(irc.Failed("the server asks for TLS", kind="login", tls_port=port))
            return True
        return False

    def _request(self) -> list[bytes]:
        if "sasl" not in self.capabilities.offered and self._network.nickserv_password:
            self._needs_sasl = False
        if request := self.capabilities.request(self._needs_sasl):
            self._step = "requesting"
            return self.introduction() + request
        ending = self._authenticate() if self._needs_sasl else self._end()
        return self.introduction() + ending

    def _request_more(self) -> list[bytes]:
        """Ask for capabilities offered late, once the welcome has come and lines are paced."""
        self._has_new_offers = True
        wants_sasl = self._network.server.sasl is not None and self._sasl is None
        return self.capabilities.request(wants_sasl) if self.is_welcomed else []

    def _authenticate(self) -> list[bytes]:
        if "sasl" not in self.capabilities.enabled:
            raise LoginError("SASL login failed: the server does not offer SASL")
        self._step = "authenticating"
        self._sasl = Sasl(self._network, self.capabilities.offered["sasl"])
        return self._sasl.begin()

    def _end(self) -> list[bytes]:
        self._step = "done"
        return [] if self.is_welcomed else [encode("CAP", "END")]

    def _another_nick(self, said: str, erroneous: bool) -> list[bytes]:
        wanted = self._network.server.nick
        suffix = next(self._suffixes, None)
        if suffix is None or (erroneous and self._nick == wanted):
            raise LoginError(f"the server refuses the nick {wanted}: {said}")
        self._nick = wanted[: max(len(wanted), _SAFE_NICK_LENGTH) - len(suffix)] + suffix
        return [encode("NICK", self._nick)]


def without_passwords(text: str, network: NetworkConfig) -> str:
    """Blank out passwords and keys, since a server's complaint may quote the bot's line."""
    for secret in filter(None, (*sasl.secrets(network), *network.passwords)):
        text = text.replace(secret, "[password]")
    # Keys are often short, and blanking part of a known word would give one away.
    for key in filter(None, (channel.key for channel in network.channels)):
        text = re.sub(rf"(?<![\w#&]){re.escape(key)}(?!\w)", "[key]", text)
    return text
