import pytest

from quizlog.irc import events as irc
from quizlog.irc.outgoing import Outgoing
from tests.irc.wiring import seated, seated_on

ECHO = ":quiz!quizlog@bot.test PRIVMSG #Games :"


def asking(capabilities="", text="\x02Question\x02"):
    wired = seated(capabilities)
    wired.session.say(Outgoing("#games", "#games", text, watch="Q"), wired.now)
    sent = wired.wait(0)
    assert wired.news() == [irc.Written("Q")]
    return wired, sent


def test_an_echo_confirms_even_with_its_colours_stripped():
    wired, sent = asking("echo-message")
    assert len(sent) == 1
    wired.feed(ECHO + "Another line")
    assert wired.news() == []
    wired.feed(ECHO + "Question")
    assert wired.news() == [irc.Confirmed("Q")]
    assert wired.wait(30) == []


def test_without_echoes_the_pong_after_it_confirms():
    wired, (_, ping) = asking()
    wired.feed("PONG irc.test :other")
    assert wired.news() == []
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [irc.Confirmed("Q")]


def test_lag_counts_from_the_oldest_ping_that_has_no_answer():
    wired, pings = seated(), []
    for watch in "PQR":
        wired.session.probe(watch, wired.now)
        pings += wired.wait(5)
    assert wired.session.lag(wired.now) == pytest.approx(15)
    wired.feed(pings[0].replace("PING", "PONG irc.test"))
    assert wired.session.lag(wired.now) == pytest.approx(15)
    wired.wait(8)
    assert wired.session.lag(wired.now) == pytest.approx(18)


def test_a_long_message_is_confirmed_by_its_last_line():
    wired, sent = asking("echo-message", "word " * 150)
    for line, news in zip(sent, ([], [irc.Confirmed("Q")]), strict=True):
        wired.feed(ECHO + line.partition(" :")[2])
        assert wired.news() == news


def test_a_line_that_the_server_swallows_is_unconfirmed():
    wired, _ = asking("echo-message")
    (ping,) = wired.wait(3)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [irc.Unconfirmed("Q")]


def test_the_echo_of_an_earlier_line_does_not_vouch_for_a_swallowed_one():
    wired = seated("echo-message")
    wired.session.say(Outgoing("#games", "#games", "Earlier"), wired.now)
    wired.session.say(Outgoing("#games", "#games", "Question", watch="Q"), wired.now)
    wired.wait(0)
    wired.feed(ECHO + "Earlier")
    (ping,) = wired.wait(3)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [irc.Written("Q"), irc.Unconfirmed("Q")]


def test_nor_does_the_echo_of_a_question_that_has_gone_stale():
    wired = seated("echo-message")
    wired.session.say(Outgoing("#games", "#games", "Stopped", watch="S"), wired.now)
    wired.wait(0)
    wired.session.withdraw("#games", lambda watch: watch == "S")
    wired.session.say(Outgoing("#games", "#games", "Question", watch="Q"), wired.now)
    wired.wait(0)
    wired.feed(ECHO + "Stopped")
    (ping,) = wired.wait(3)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news()[-1] == irc.Unconfirmed("Q")


def test_a_line_that_the_server_censors_is_still_confirmed():
    wired, _ = asking("echo-message")
    wired.feed(ECHO + "<censored>")
    (ping,) = wired.wait(3)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [irc.Confirmed("Q")]


def test_the_pong_after_a_mute_confirms_nothing():
    wired, (_, ping) = asking(text="Question")
    wired.feed("404 quiz #games :Cannot send", ping.replace("PING", "PONG irc.test"))
    trouble = irc.Trouble("cannot speak in #games: Cannot send")
    assert wired.news() == [trouble, irc.Muted("#games"), irc.Unconfirmed("Q")]
    wired.feed("404 quiz #games :Cannot send")
    assert wired.news() == [irc.Muted("#games")]


def test_silence_is_given_twenty_seconds():
    wired, _ = asking()
    wired.wait(19.9)
    assert wired.news() == []
    wired.wait(0.1)
    assert wired.news() == [irc.Unconfirmed("Q")]


def test_one_ping_serves_all_probes():
    wired = seated()
    for watch in "ab":
        wired.session.probe(watch, wired.now)
    (ping,) = wired.wait(0)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [irc.Confirmed("a"), irc.Confirmed("b")]


def pings_in(lines):
    return [line for line in lines if line.startswith("PING")]


def test_where_lines_are_scarce_questions_share_their_pings():
    wired, sent = seated_on("ngircd-26", flood="auto"), []
    for number in range(70):
        wired.session.say(Outgoing("#games", "#games", "Question", watch=number), wired.now)
        sent += (lines := wired.wait(1))
        wired.feed(*(ping.replace("PING", "PONG irc.test") for ping in pings_in(lines)))
    assert len(pings_in(sent)) == 12
    assert [each.watch for each in wired.news(irc.Confirmed)] == list(range(70))


def test_no_ping_is_spent_on_a_question_that_is_over():
    wired, _ = asking("echo-message")
    wired.session.withdraw("#games", lambda watch: watch == "Q")
    assert wired.wait(30) == []
    assert wired.news() == []


@pytest.mark.parametrize(("command", "target"), [("PRIVMSG", "#games"), ("NOTICE", "ann")])
def test_the_echo_of_a_later_line_answers_a_probe(command, target):
    wired = seated("echo-message")
    wired.session.say(Outgoing("#games", "#games", "Earlier"), wired.now)
    wired.wait(0.5)
    wired.session.say(Outgoing("#games", target, "Later", notice=command == "NOTICE"), wired.now)
    wired.session.probe("P", wired.now)
    assert pings_in(wired.wait(0)) == []
    wired.feed(ECHO + "Earlier")
    assert wired.news() == []
    wired.feed(f":quiz!quizlog@bot.test {command} {target} :Later")
    assert wired.news() == [irc.Confirmed("P")]
    assert wired.wait(30) == []


def test_a_probe_whose_echo_does_not_come_has_its_ping_after_all():
    wired = seated("echo-message")
    wired.session.say(Outgoing("#games", "#games", "Later"), wired.now)
    wired.session.probe("P", wired.now)
    assert len(pings_in(wired.wait(3))) == 1


def test_a_long_round_trip_is_measured_again_until_it_is_short():
    wired, (_, ping) = asking()
    wired.wait(10)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.session.lag(wired.now) == 10
    (ping,) = wired.wait(30)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.session.lag(wired.now) == 0
    assert wired.wait(50) == []
