import base64

import pytest

from quizlog.irc import events as irc
from tests.irc.wiring import Wired

CHALLENGE = ("CAP * LS :sasl=PLAIN,EXTERNAL", "CAP * ACK :sasl", "AUTHENTICATE +")


@pytest.fixture
def with_sasl(monkeypatch):
    def make(password="sesame"):
        monkeypatch.setenv("PASSWORD", password)
        return Wired(sasl={"account": "quiz", "password_env": "PASSWORD"})

    return make


def failure(wired):
    return wired.news(irc.Failed)[0].reason


def test_capabilities_may_come_in_several_lines():
    wired = Wired()
    assert wired.opening == ["CAP LS 302", "NICK quiz", "USER quizlog 0 * :Quizlog quiz bot"]
    assert wired.feed("CAP * LS * :away-notify account-tag sasl") == []
    assert wired.feed("CAP * LS :server-time sts=x") == ["CAP REQ :account-tag server-time"]
    assert wired.feed("CAP * ACK :account-tag server-time ") == ["CAP END"]
    wired.feed("001 quiz :Welcome")
    assert wired.news() == [irc.Welcomed("quiz")]
    wired.feed("CAP quiz DEL :account-tag")
    assert wired.state.capabilities == {"server-time"}


@pytest.mark.parametrize("lines", [["CAP * LS :"], ["CAP * LS :chghost", "CAP * NAK :chghost"]])
def test_it_does_without_capabilities(lines):
    wired = Wired()
    assert wired.feed(*lines, "001 quiz :Welcome")[-1] == "CAP END"
    assert not wired.state.capabilities


def test_a_server_without_cap_may_want_a_pong_first():
    wired = Wired()
    assert wired.feed("421 * CAP :Unknown", "PING :cookie") == ["PONG :cookie"]
    assert wired.feed("001 quiz :Welcome", "422 quiz :No MOTD") == ["JOIN #games"]


def test_joining_does_not_wait_for_ever_for_the_motd():
    wired = Wired()
    assert wired.feed("001 quiz :Welcome") == []
    assert wired.wait(5) == ["JOIN #games"]


@pytest.mark.parametrize(
    ("length", "chunks"), [(2, [16]), (290, [400, 1]), (296, [400, 8]), (800, [400, 400, 280])]
)
def test_sasl_plain_is_sent_in_chunks_of_400(with_sasl, length, chunks):
    wired = with_sasl("x" * length)
    request, mechanism, *sent = wired.feed(*CHALLENGE)
    assert (request, mechanism) == ("CAP REQ :sasl", "AUTHENTICATE PLAIN")
    payload = [line.removeprefix("AUTHENTICATE ") for line in sent]
    assert list(map(len, payload)) == chunks
    assert base64.b64decode("".join(payload).removesuffix("+")) == b"quiz\0quiz\0" + b"x" * length
    assert wired.feed("903 quiz :Done") == ["CAP END"]


def test_sasl_external_sends_no_secret():
    wired = Wired(sasl={"certificate": __file__})
    assert wired.feed(*CHALLENGE)[1:] == ["AUTHENTICATE EXTERNAL", "AUTHENTICATE +"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        *(([*CHALLENGE, f"{code} quiz :No"], "failed: No") for code in (902, 904, 905, 906)),
        (["CAP * LS :"], "does not offer SASL"),
        (["CAP * LS :sasl=EXTERNAL", "CAP * ACK :sasl"], "the server offers EXTERNAL"),
        (["903 quiz :Unasked", "001 quiz :Welcome"], "went on without it"),
    ],
)
def test_a_failed_sasl_login_fails_the_link(with_sasl, lines, reason):
    wired = with_sasl()
    assert "CAP END" not in wired.feed(*lines)
    assert reason in failure(wired)


def test_a_server_cannot_draw_a_flood_from_the_login(with_sasl):
    assert len(with_sasl().feed(*[*CHALLENGE, "903 quiz :Done", "433 * quiz :In use"] * 100)) == 10


def test_other_nicks_are_tried_and_never_longer_than_is_safe():
    wired = Wired(nick="quizmaster")
    tried = wired.feed(*["433 * x :In use"] * 3)
    assert tried == ["NICK quizmaste_", "NICK quizmast__", "NICK quizmast_1"]
    wired.feed(*["433 * x :In use"] * 4)
    assert failure(wired) == "the server refuses the nick quizmaster: In use"


def test_an_erroneous_nick_is_the_operators_to_mend():
    wired = Wired()
    assert wired.feed("432 * quiz :Reserved") == []
    assert failure(wired) == "the server refuses the nick quiz: Reserved"


def test_the_wanted_nick_is_asked_for_each_minute_until_it_is_had():
    wired = Wired()
    wired.welcome(nick="quiz_")
    wired.enter()
    assert wired.wait(60).count("NICK quiz") == 1
    wired.feed(":quiz_!quizlog@bot.test NICK quiz")
    assert "NICK quiz" not in wired.wait(70)


@pytest.mark.parametrize("leaving", ["QUIT :Ping timeout", "NICK other"])
def test_the_wanted_nick_is_taken_as_soon_as_it_is_seen_to_be_free(leaving):
    wired = Wired()
    wired.welcome(nick="quiz_")
    wired.enter("Quiz")
    assert wired.feed(f":Quiz!ghost@bot.test {leaving}") == ["NICK quiz"]


def test_a_login_that_drags_on_is_given_up():
    wired = Wired()
    wired.wait(50)
    wired.feed("NOTICE * :Still looking")
    wired.wait(10)
    assert failure(wired) == "the login timed out"


def test_capabilities_that_come_later_are_asked_for():
    wired = Wired()
    wired.welcome("batch")
    assert wired.feed("CAP quiz NEW :batch sasl other account-tag") == ["CAP REQ :account-tag"]
    wired.feed("CAP quiz ACK :account-tag")
    assert wired.state.capabilities == {"batch", "account-tag"}


def test_without_tls_the_password_waits_a_moment_for_a_server_that_may_ask_for_tls(monkeypatch):
    monkeypatch.setenv("PASSWORD", "sesame")
    wired = Wired(tls=False, password_env="PASSWORD")
    assert wired.opening + wired.wait(2.9) == ["CAP LS 302"]
    assert wired.wait(0.1)[:2] == ["PASS :sesame", "NICK quiz"]
