"""One SASL login: the choice of mechanism, and the exchange of AUTHENTICATE lines."""

import base64
from collections.abc import Generator

from quizlog.irc.wire import Line, encode
from quizlog_config.settings import NetworkConfig

_CHUNK = 400
_LONGEST_CHALLENGE = 4000
_REFUSALS = {"902", "904", "905", "906"}
_SCRAM = "SCRAM-SHA-256"

# It is sent each challenge after the first, empty one, and yields each response.
_Exchange = Generator[bytes, bytes, None]


class LoginError(Exception):
    """The login cannot succeed on this link. The message says why."""


class Sasl:
    """Each mechanism is tried once, so no server can draw a flood from the unpaced login."""

    def __init__(self, network: NetworkConfig, offered: str) -> None:
        self._network = network
        self._untried = _mechanisms(network, offered)
        self._exchange: _Exchange | None = None
        self._is_started = self._is_proved = False
        self._challenge = ""
        self.mechanism = ""
        self.succeeded = False

    def begin(self) -> list[bytes]:
        self.mechanism = self._untried.pop(0)
        self._exchange = self._scram() if self.mechanism == _SCRAM else self._one_response()
        self._is_started, self._is_proved, self._challenge = False, False, ""
        return [encode("AUTHENTICATE", self.mechanism)]

    def answer(self, line: Line) -> list[bytes]:
        said = line.params[-1] if line.params else ""
        if self._exchange is None:
            return []
        if line.command == "AUTHENTICATE":
            return self._respond(self._exchange, said)
        if line.command == "903" and self._is_started:
            if not self._is_proved:
                raise self._failure("the server has not proved that it knows the password")
            self.succeeded, self._exchange = True, None
        elif line.command in ("904", "906") and self._untried:
            return self.begin()
        elif line.command in _REFUSALS:
            is_stuck = self.mechanism == _SCRAM and not self._network.server.tls
            advice = ' (without TLS, PLAIN is tried only with mechanism = "plain")' * is_stuck
            raise self._failure(said + advice)
        return []

    def _respond(self, exchange: _Exchange, chunk: str) -> list[bytes]:
        self._challenge += "" if chunk == "+" else chunk
        if len(self._challenge) > _LONGEST_CHALLENGE:
            raise self._failure("the server's challenge is too long")
        if len(chunk) == _CHUNK:
            return []
        encoded, self._challenge = self._challenge, ""
        was_started, self._is_started = self._is_started, True
        try:
            challenge = base64.b64decode(encoded, validate=True)
            if self.mechanism == _SCRAM and challenge.startswith(b"e="):
                # A refusal, which takes no response. The numeric behind it says what comes next.
                exchange.close()
            response = exchange.send(challenge) if was_started else next(exchange)
        except StopIteration:
            return []
        except ValueError as error:
            raise self._failure(f"the server's challenge cannot be read: {error}") from None
        return [encode("AUTHENTICATE", each or "+") for each in _chunks(response)]

    def _one_response(self) -> _Exchange:
        self._is_proved = True
        yield _plain(self._network)

    def _scram(self) -> _Exchange:
        # It brings an ASN.1 library that takes long to load, and few servers offer SCRAM.
        from scramp import ScramClient, ScramException

        sasl = self._network.server.sasl
        assert sasl is not None
        try:
            client = ScramClient([_SCRAM], sasl.account, self._network.sasl_password)
            client.set_server_first((yield client.get_client_first().encode()).decode())
            client.set_server_final((yield client.get_client_final().encode()).decode())
            self._is_proved = True
        except ScramException as error:
            # PLAIN would hand the password to a server that has just failed to prove itself.
            raise self._failure(f'{error} (mechanism = "plain" does without SCRAM)') from None
        yield b""

    def _failure(self, cause: str) -> LoginError:
        self._exchange = None
        return LoginError(f"SASL {self.mechanism} login failed: {cause}")


def secrets(network: NetworkConfig) -> list[str]:
    """The password as PLAIN spells it."""
    return _chunks(_plain(network))


def _mechanisms(network: NetworkConfig, offered: str) -> list[str]:
    """Those to try, in order. A server need not say which it has."""
    sasl, listed = network.server.sasl, offered.upper().split(",")
    assert sasl is not None
    if sasl.certificate or sasl.mechanism:
        wanted = [(sasl.mechanism or "external").upper()]
    elif _SCRAM in listed:
        # Without TLS, whoever made SCRAM fail could read the password.
        wanted = [_SCRAM, "PLAIN"] if network.server.tls else [_SCRAM]
    else:
        wanted = ["PLAIN"]
    if usable := [each for each in wanted if each in listed or not offered]:
        return usable
    raise LoginError(f"SASL {wanted[0]} login failed: the server offers {offered}")


def _plain(network: NetworkConfig) -> bytes:
    """Empty for a certificate."""
    sasl, password = network.server.sasl, network.sasl_password
    return f"{sasl.account}\0{sasl.account}\0{password}".encode() if sasl and password else b""


def _chunks(response: bytes) -> list[str]:
    """The last is shorter than the rest, if need be empty, which marks the end."""
    payload = base64.b64encode(response).decode()
    return [payload[at : at + _CHUNK] for at in range(0, len(payload) + 1, _CHUNK)]
