"""The factory on a real reactor, against a scripted server on loopback."""

import base64
import logging
from functools import partial
from hashlib import sha256
from ssl import PEM_cert_to_DER_cert

import pytest
import pytest_twisted
import trustme
from twisted.internet import protocol, reactor, ssl, task
from twisted.protocols.basic import LineOnlyReceiver

from quizlog.irc import events as irc
from quizlog.irc.endpoints import dialler
from quizlog.runtime.service import clock_of
from tests.irc import wiring
from tests.irc.wiring import network

# Twisted still hands pyOpenSSL its own certificate type.
pytestmark = pytest.mark.filterwarnings("ignore:Passing pyOpenSSL:DeprecationWarning")

AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1", "localhost")
PIN = sha256(PEM_cert_to_DER_cert(CERTIFICATE.cert_chain_pems[0].bytes().decode())).hexdigest()
PASSWORD = "correct-horse-7"
SASL = {"account": "quiz", "password_env": "PASSWORD"}
ENDS = (irc.Welcomed, irc.Disconnected)
ANSWERS = {
    "CAP LS": "CAP * LS :sasl",
    "CAP REQ": "CAP * ACK :sasl",
    "AUTHENTICATE PLAIN": "AUTHENTICATE +",
    "AUTHENTICATE": "903 quiz :Logged in",
    "CAP END": "001 quiz :Welcome",
}


class Scripted(LineOnlyReceiver):
    def lineReceived(self, line):
        self.factory.lines.append(line := line.decode())
        starts = [start for start in self.factory.answers if line.startswith(start)]
        if starts:
            self.sendLine(self.factory.answers[starts[0]].replace("{line}", line).encode())

    def connectionLost(self, reason):
        self.factory.closed = True


async def until(condition):
    give_up_at = reactor.seconds() + 60
    while not condition():
        assert reactor.seconds() < give_up_at
        await task.deferLater(reactor, 0.005)


@pytest.fixture
def visit(tmp_path, monkeypatch, caplog):
    """Connects once. Returns whether the bot got in, and the lines that the server read."""
    monkeypatch.setenv("PASSWORD", PASSWORD)
    caplog.set_level(logging.DEBUG)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")

    async def connect(certificate=CERTIFICATE, answers=(), server=Scripted, **settings):
        factory = protocol.Factory.forProtocol(server)
        factory.lines, factory.answers, factory.closed = [], ANSWERS | dict(answers), False
        if certificate:
            own = ssl.PrivateCertificate.loadPEM(certificate.private_key_and_cert_chain_pem.bytes())
            port = reactor.listenSSL(0, factory, own.options(), interface="127.0.0.1")
        else:
            port = reactor.listenTCP(0, factory, interface="127.0.0.1")
        table = {"host": "127.0.0.1", "port": port.getHost().port, "tls": True} | settings
        home, news = network(tmp_path, **table), []
        client = wiring.client(home, partial(dialler, reactor), clock_of(reactor), news.append)
        client.start()
        try:
            await until(lambda: any(isinstance(each, ENDS) for each in news))
        finally:
            await client.stop()
            await until(lambda: factory.closed)
            await port.stopListening()
        assert PASSWORD not in caplog.text
        return any(isinstance(each, irc.Welcomed) for each in news), factory.lines

    return connect


@pytest.mark.parametrize(
    "trust",
    [
        {"ca_file": "ca.pem"},
        {"ca_file": "ca.pem", "host": "localhost"},
        {"fingerprint": PIN},
        {"fingerprint": bytes.fromhex(PIN).hex(":").upper(), "host": "localhost"},
    ],
)
@pytest_twisted.ensureDeferred
async def test_an_own_authority_or_a_pin_is_trusted(visit, trust):
    welcomed, lines = await visit(password_env="PASSWORD", **trust)
    assert welcomed
    assert lines[1] == f"PASS :{PASSWORD}"
    assert lines[-1] == "QUIT :Quizlog is stopping"


@pytest.mark.parametrize(
    ("certificate", "trust", "said"),
    [
        (CERTIFICATE, {}, "not trusted; see ca_file"),
        (trustme.CA().issue_cert("127.0.0.1"), {"ca_file": "ca.pem"}, "not trusted"),
        (AUTHORITY.issue_cert("other.test"), {"ca_file": "ca.pem"}, "for another host name"),
        (CERTIFICATE, {"fingerprint": "00" * 32}, f"has the fingerprint {PIN}, not the pinned"),
    ],
    ids=["unknown authority", "another authority", "another name", "another pin"],
)
@pytest_twisted.ensureDeferred
async def test_nothing_is_sent_to_a_server_that_is_not_trusted(
    visit, caplog, certificate, trust, said
):
    assert await visit(certificate, password_env="PASSWORD", **trust) == (False, [])
    assert said in caplog.text


class Greeting(Scripted):
    def dataReceived(self, data):
        self.sendLine(b"NOTICE * :Looking up your host name")


class HangingUp(Scripted):
    def dataReceived(self, data):
        self.transport.loseConnection()


@pytest.mark.parametrize("server", [Greeting, HangingUp])
@pytest_twisted.ensureDeferred
async def test_tls_to_a_plain_port_is_explained(visit, caplog, server):
    assert await visit(None, server=server) == (False, [])
    assert "is this a TLS port?" in caplog.text


@pytest_twisted.ensureDeferred
async def test_no_tls_to_a_tls_port_is_explained(visit, caplog):
    assert await visit(tls=False) == (False, [])
    assert "does this port need TLS?" in caplog.text


@pytest_twisted.ensureDeferred
async def test_sasl_logs_in(visit):
    welcomed, lines = await visit(fingerprint=PIN, sasl=SASL)
    assert welcomed
    assert base64.b64decode(lines[5].split()[1]) == f"quiz\0quiz\0{PASSWORD}".encode()


@pytest.mark.parametrize(
    "answers",
    [
        {"AUTHENTICATE": "904 quiz :Bad password\r\n001 quiz :Welcome"},
        {"AUTHENTICATE": "904 quiz :{line} is no good"},
        {"CAP LS": "CAP * LS :multi-prefix", "CAP REQ": "CAP * ACK :multi-prefix"},
        {"CAP REQ": "CAP * NAK :sasl"},
        {"CAP LS": "001 quiz :Welcome\r\n422 quiz :No MOTD"},
    ],
)
@pytest_twisted.ensureDeferred
async def test_a_failed_sasl_login_is_an_error_and_never_anonymous(visit, caplog, answers):
    welcomed, lines = await visit(answers=answers, fingerprint=PIN, sasl=SASL)
    assert not welcomed
    assert not any(line.startswith(("CAP END", "JOIN")) for line in lines)
    (error,) = [record.message for record in caplog.records if record.levelname == "ERROR"]
    assert "login failed" in error
    assert base64.b64encode(f"quiz\0quiz\0{PASSWORD}".encode()).decode() not in error


@pytest.mark.parametrize("answer", ["464 quiz :Wrong", "ERROR :{line} is the wrong password"])
@pytest_twisted.ensureDeferred
async def test_a_wrong_server_password_is_named_but_not_shown(visit, caplog, answer):
    answers = {"CAP LS": "NOTICE * :Wait", "PASS": answer}
    welcomed, _ = await visit(answers=answers, fingerprint=PIN, password_env="PASSWORD")
    assert not welcomed
    assert "password" in caplog.text
