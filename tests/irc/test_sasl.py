"""SCRAM, and the way back to PLAIN."""

import base64

import pytest
from scramp import ScramMechanism

from quizlog.irc import events as irc
from tests.irc.wiring import Wired

BOTH = "sasl=PLAIN,SCRAM-SHA-256"
SASL = {"account": "quiz", "password_env": "PASSWORD"}


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("PASSWORD", "sesame")


def begun(offer=BOTH, sasl=SASL, **settings):
    wired = Wired(sasl=sasl, **settings)
    return wired, wired.feed(f"CAP * LS :{offer}", "CAP * ACK :sasl")[-1]


def exchange(wired, challenge):
    payload = base64.b64encode(challenge.encode()).decode()
    chunks = [payload[at : at + 400] or "+" for at in range(0, len(payload) + 1, 400)]
    sent = wired.feed(*(f"AUTHENTICATE {chunk}" for chunk in chunks))
    return base64.b64decode("".join(line.split()[1] for line in sent).removesuffix("+")).decode()


def scram_until_the_proof(wired, nonce="nonce"):
    mechanism = ScramMechanism("SCRAM-SHA-256")
    known = mechanism.make_auth_info("sesame", salt=b"salt of sixteen.")
    server = mechanism.make_server({"quiz": known}.get, s_nonce=nonce)
    server.set_client_first(exchange(wired, ""))
    server.set_client_final(exchange(wired, server.get_server_first()))
    return server.get_server_final()


@pytest.mark.parametrize("nonce", ["short", "long" * 100])
def test_scram_is_preferred(nonce):
    wired, first = begun()
    assert first == "AUTHENTICATE SCRAM-SHA-256"
    assert exchange(wired, scram_until_the_proof(wired, nonce)) == ""
    assert wired.feed("903 quiz :Done") == ["CAP END"]
    assert wired.news() == [irc.LoggedIn("SASL SCRAM-SHA-256")]


@pytest.mark.parametrize(
    "ending", [f"AUTHENTICATE {base64.b64encode(b'v=AAAA').decode()}", "903 q :"]
)
def test_a_server_that_does_not_prove_itself_gets_no_plain_password(ending):
    wired, _ = begun()
    scram_until_the_proof(wired)
    assert wired.feed(ending, "904 quiz :Try another") == []
    assert wired.news(irc.Failed)[0].kind == "login"


def test_over_tls_plain_follows_a_refused_scram():
    wired, _ = begun()
    exchange(wired, "")
    assert wired.feed("908 quiz PLAIN :are available", "904 quiz :No") == ["AUTHENTICATE PLAIN"]
    assert exchange(wired, "") == "quiz\0quiz\0sesame"
    assert wired.feed("903 quiz :Done") == ["CAP END"]


@pytest.mark.parametrize("is_last_step", [False, True])
@pytest.mark.parametrize(
    ("tls", "numeric", "sent"),
    [(True, 904, ["AUTHENTICATE PLAIN"]), (False, 904, []), (True, 903, [])],
)
def test_an_error_within_scram_is_a_refusal(is_last_step, tls, numeric, sent):
    wired, _ = begun(tls=tls)
    if is_last_step:
        scram_until_the_proof(wired)
    else:
        exchange(wired, "")
    error = base64.b64encode(b"e=other-error").decode()
    assert wired.feed(f"AUTHENTICATE {error}", f"{numeric} quiz :Over") == sent
    assert bool(wired.news(irc.Failed)) == (not sent)


def test_without_tls_it_does_not_and_says_how_to_have_it():
    wired, _ = begun(tls=False)
    assert wired.feed("904 quiz :No") == []
    assert 'mechanism = "plain"' in wired.news(irc.Failed)[0].reason
    assert begun(tls=False, sasl=SASL | {"mechanism": "plain"})[1] == "AUTHENTICATE PLAIN"


@pytest.mark.parametrize("offer", ["sasl", "sasl=PLAIN,SCRAM-SHA-512"])
def test_where_scram_is_not_offered_it_is_plain(offer):
    assert begun(offer)[1] == "AUTHENTICATE PLAIN"


def test_when_services_come_back_it_logs_in_and_stops_asking_nickserv():
    wired = Wired(sasl=SASL, nickserv=SASL)
    wired.welcome()
    assert wired.feed("CAP quiz NEW :sasl=PLAIN") == ["CAP REQ :sasl"]
    assert wired.feed("CAP quiz ACK :sasl") == ["AUTHENTICATE PLAIN"]
    exchange(wired, "")
    assert wired.feed("903 quiz :Done") == ["JOIN #games"]
    assert wired.feed("CAP quiz DEL :sasl", "CAP quiz NEW :sasl=PLAIN") == []
