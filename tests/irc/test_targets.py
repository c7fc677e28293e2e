"""Servers that limit how many people and channels a client may write to."""

import pytest

from quizlog.irc.outgoing import Outgoing, Urgency
from tests.irc.wiring import FAST, network, seated_on

PEOPLE = [f"p{number}" for number in range(30)]
SOLANUM, IRCU = "solanum-1.0", "u2.10.12"


def among_thirty(version, **how):
    return seated_on(version, names=" ".join(PEOPLE), **how)


def notify(wired, *nicks, secret=False):
    sent = []
    for nick in nicks:
        fallback = None if secret else f"For {nick}"
        message = Outgoing("#games", nick, "Hello", Urgency.REPLY, True, fallback=fallback)
        wired.session.say(message, wired.now)
        sent += wired.wait(2) + wired.feed("NOTICE quiz :alive")
    return sent


@pytest.mark.parametrize("version", [SOLANUM, IRCU, "other"])
def test_beyond_the_limit_notices_go_to_the_channel_which_keeps_its_slot(version):
    sent = notify(among_thirty(version), *PEOPLE[:11], "p0")
    assert sent[:9] == [f"NOTICE {nick} :Hello" for nick in PEOPLE[:9]]
    assert sent[9:] == ["PRIVMSG #games :For p9", "PRIVMSG #games :For p10", "NOTICE p0 :Hello"]


def test_a_secret_is_dropped_and_counted():
    wired = among_thirty(SOLANUM)
    assert len(notify(wired, *PEOPLE[:12], secret=True)) == 9
    assert wired.session.outbox.load.replies_dropped == 3


def test_replies_that_wait_in_a_channel_that_is_given_up_are_counted():
    wired = among_thirty(SOLANUM)
    for text, urgency in ("one", Urgency.REPLY), ("two", Urgency.REPLY), ("Q", Urgency.QUESTION):
        wired.session.say(Outgoing("#games", "#games", text, urgency=urgency), wired.now)
    wired.session.change(network(channels=["#other"]), wired.now)
    assert wired.session.outbox.load.replies_dropped == 2


def test_someone_who_has_just_written_costs_no_slot():
    wired = among_thirty(SOLANUM)
    for nick in PEOPLE[:20]:
        wired.feed(f":{nick}!u@h PRIVMSG quiz :!help")
        assert notify(wired, nick) == [f"NOTICE {nick} :Hello"]


def test_a_slot_comes_back():
    wired = among_thirty("UnrealIRCd-6")
    assert notify(wired, *PEOPLE[:5])[-1] == "PRIVMSG #games :For p4"
    wired.wait(15)
    assert notify(wired, "p4") == ["NOTICE p4 :Hello"]


@pytest.mark.parametrize(
    ("version", "isupport", "shape"),
    [(SOLANUM, "WHOX=", "NOTICE {} :Hello"), (IRCU, "CNOTICE", "CNOTICE {} #games :Hello")],
)
def test_with_voice_every_member_is_reached(version, isupport, shape):
    wired = among_thirty(version, isupport=isupport, status="+")
    assert notify(wired, *PEOPLE) == [shape.format(nick) for nick in PEOPLE]


def test_a_cnotice_that_a_devoice_overtakes_is_sent_again_and_is_no_mute():
    wired = among_thirty(IRCU, isupport="CNOTICE", status="+")
    notify(wired, "p0")
    sent = wired.feed(":op!o@o MODE #games -v quiz", "489 quiz #games :You're neither voiced")
    assert sent == ["NOTICE p0 :Hello"]
    assert [type(each).__name__ for each in wired.news()] == ["ModesChanged"]


@pytest.mark.parametrize("numeric", [439, 707])
def test_a_refusal_is_made_good_and_starts_the_counting_on_any_server(numeric):
    wired = among_thirty("InspIRCd-3", flood=FAST)
    notify(wired, "p0")
    assert wired.feed(f"{numeric} quiz p0 :Too fast") == ["PRIVMSG #games :For p0"]
    assert notify(wired, "p1") == ["PRIVMSG #games :For p1"]
