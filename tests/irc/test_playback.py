"""No line that a server or a bouncer plays back is heard."""

import pytest

from quizlog.irc import events as irc
from tests.irc.wiring import Wired, seated

MODERN = "userhost-in-names account-tag"
JOINED = (":quiz!q@h JOIN #games", "353 quiz = #games :quiz!q@h @op!o@o", "366 quiz #games :End")
TIMES = ["", "@time=1999-01-01T00:00:00.000Z ", "@time=2999-01-01T00:00:00.000Z "]


def heard(wired):
    return [each.text for each in wired.news(irc.Heard)]


def joining(capabilities=MODERN):
    wired = Wired()
    wired.welcome(capabilities)
    return wired


@pytest.mark.parametrize("time", TIMES)
@pytest.mark.parametrize("target", ["#games", "quiz"])
def test_what_comes_before_the_answer_to_a_later_command_is_old_whatever_its_time(time, target):
    wired = joining()
    assert wired.feed(*JOINED) == ["MODE #games"]
    wired.feed(f"{time}:op!o@o PRIVMSG {target} :old", "324 quiz #games +nt")
    wired.feed(f"{time}:op!o@o PRIVMSG {target} :new")
    assert heard(wired) == ["new"]


def test_modes_that_are_told_unasked_prove_nothing():
    wired = joining()
    wired.feed(*JOINED, "324 quiz #games +nt", ":op!o@o PRIVMSG #games :old")
    assert wired.news(irc.Heard | irc.Ready) == []


def test_a_bouncers_quick_pong_proves_nothing():
    wired = joining()
    wired.feed(*JOINED)
    wired.session.probe("another channel's", wired.now)
    (ping,) = wired.wait(0)
    wired.feed(ping.replace("PING", "PONG"), ":op!o@o PRIVMSG #games :old")
    assert heard(wired) == []


def test_a_server_that_does_not_tell_the_modes_is_pinged():
    wired = joining()
    wired.feed(*JOINED)
    (ping,) = wired.wait(3)
    wired.feed(":op!o@o PRIVMSG #games :old", ping.replace("PING", "PONG"))
    assert wired.news(irc.Heard | irc.Ready) == [irc.Ready("#games")]


def test_a_batch_is_never_heard():
    wired = seated("batch")
    wired.feed("BATCH +1 chathistory #games", "@batch=1 :op!o@o PRIVMSG #games :old", "BATCH -1")
    assert heard(wired) == []


def test_an_old_line_neither_changes_an_account_nor_draws_a_ctcp_answer():
    wired = joining()
    old = "@account=Before :op!o@o PRIVMSG #games :old", ":op!o@o PRIVMSG quiz :\x01VERSION\x01"
    assert wired.feed(*JOINED, *old) == ["MODE #games"]
    assert wired.roster.find("op").account is None


def test_a_bouncer_that_joins_again_interrupts_and_plays_back_again():
    wired = seated(MODERN)
    wired.feed(*JOINED, ":op!o@o PRIVMSG #games :old")
    wired.feed("324 quiz #games +nt")
    assert wired.news() == [irc.Removed("#games"), irc.Ready("#games")]
    assert wired.roster.find("ann") is None


def test_with_no_channel_private_lines_are_heard_once_the_server_has_answered_anything():
    banned, waiting = joining(), joining()
    banned.feed(":op!o@o PRIVMSG quiz :old", "474 quiz #games :Banned")
    waiting.feed(":op!o@o PRIVMSG quiz :old")
    waiting.feed(waiting.wait(3)[0].replace("PING", "PONG"))
    for wired in (banned, waiting):
        wired.feed(":op!o@o PRIVMSG quiz :new")
        assert heard(wired) == ["new"]
