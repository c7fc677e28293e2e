"""A line that the server refuses is sent again in a way that gets through, or is known lost."""

import pytest

from quizlog.irc import events as irc
from quizlog.irc import refusals
from quizlog.irc.outgoing import Outgoing, Urgency
from quizlog.irc.refusals import Cause
from quizlog.irc.wire import parse
from tests.irc.wiring import seated, seated_on

ECHO = ":quiz!quizlog@bot.test PRIVMSG #games :"
UNSAID = "404 quiz #games :Cannot send to channel"
THROTTLED = ":irc.test NOTICE quiz :*** Message to #games throttled due to flooding"


def say(wired, *texts, **how):
    for text in texts:
        wired.session.say(Outgoing("#games", "#games", text, **how), wired.now)
    return said(wired, 0)


def said(wired, seconds):
    return [line.partition(" :")[2] for line in wired.wait(seconds) if line.startswith("PRIVMSG")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("404 q #c :You cannot send messages containing formatting characters", Cause.FORMATTING),
        ("404 q #c :Color is not permitted in this channel (#c)", Cause.FORMATTING),
        ("404 q #c :Cannot send to channel: control codes are not permitted", Cause.FORMATTING),
        ("408 q #c :You cannot use control codes. Not sent: the flood", Cause.FORMATTING),
        ("404 q #c :Channel is being flooded. Message not delivered. (#c)", Cause.RUSH),
        ("404 q #colours :You need voice (+v) (#colours)", Cause.MUTED),
        ("404 q #flood :You are banned (#flood)", Cause.MUTED),
        ("404 q #c :Cannot send to nick/channel", Cause.UNSAID),
        ("707 q ann :Targets changing too fast, message dropped", Cause.TOO_MANY_TARGETS),
        (THROTTLED, Cause.RUSH),
        (THROTTLED.replace("irc.test", "ann!a@a"), None),
    ],
)
def test_causes_are_told_apart(line, cause):
    refusal = refusals.read(parse(line.encode()))
    assert (refusal and refusal.cause) == cause


def test_a_channel_with_mode_c_is_spoken_to_plainly_for_as_long_as_it_has_it():
    wired = seated_on("InspIRCd-3", modes="+ntc")
    assert say(wired, "\x02one\x02") == ["one"]
    wired.feed(":op!o@o MODE #games -c+l 9")
    assert say(wired, "\x02two\x02") == ["\x02two\x02"]


@pytest.mark.parametrize("capabilities", ["", "echo-message"])
def test_refused_formatting_is_sent_again_plain_and_in_order_and_stays_plain(capabilities):
    wired = seated(capabilities)
    say(wired, "\x0304one\x03", "two", "\x02three\x02")
    wired.feed(UNSAID, *[ECHO + "two"] * bool(capabilities), UNSAID)
    assert said(wired, 1) == ["one", "three"]
    assert say(wired, "\x02four\x02") == ["four"]
    assert wired.news() == []


def test_a_refused_question_counts_down_only_from_its_second_delivery():
    wired = seated()
    wired.session.say(Outgoing("#games", "#games", "\x02Who?\x02", watch="Q"), wired.now)
    _, first_ping = wired.wait(0)
    wired.feed(UNSAID, first_ping.replace("PING", "PONG"))
    _, second_ping = wired.wait(1)
    assert wired.news() == [irc.Written("Q")] * 2
    wired.feed(second_ping.replace("PING", "PONG"))
    assert wired.news() == [irc.Confirmed("Q")]


def test_when_plain_is_refused_too_it_is_a_mute_and_colour_comes_back():
    wired = seated()
    say(wired, "\x02one\x02")
    wired.feed(UNSAID)
    assert said(wired, 1) == ["one"]
    wired.feed(UNSAID)
    assert wired.news(irc.Muted) == [irc.Muted("#games")]
    assert say(wired, "\x02two\x02") == ["\x02two\x02"]


def test_in_a_moderated_channel_it_is_a_mute_at_once():
    wired = seated_on("u2.10.12", modes="+m")
    say(wired, "\x02one\x02")
    wired.feed(UNSAID)
    trouble, muted = wired.news()
    assert trouble.text.endswith("(it is +m: have the bot voiced)")
    assert muted == irc.Muted("#games")


@pytest.mark.parametrize("capabilities", ["", "echo-message"])
def test_throttled_lines_are_sent_again_once_the_rush_is_over(capabilities):
    wired = seated_on("solanum-1.0", capabilities)
    wired.feed(*[":ann!a@a PRIVMSG #games :guess"] * 9)
    for text in ("one", "two", "three"):
        say(wired, text)
    wired.feed(*[ECHO + "one"] * bool(capabilities), THROTTLED, THROTTLED)
    assert say(wired, "four") + said(wired, 14) == []
    assert said(wired, 4) == ["two", "three || four"]


def test_each_message_of_a_refused_line_is_sent_again_unless_it_has_gone_stale():
    wired = seated_on("solanum-1.0", "echo-message")
    wired.session.say(Outgoing("#games", "#games", "verdict"), wired.now)
    assert say(wired, "question", watch="Q") == ["verdict || question"]
    wired.feed(THROTTLED)
    wired.session.withdraw("#games", lambda watch: watch == "Q")
    assert said(wired, 30) == ["verdict"]


@pytest.mark.parametrize("refusal", [THROTTLED, "404 quiz #games :No formatting is allowed"])
def test_a_refusal_behind_a_bouncers_own_echo_interrupts(refusal):
    wired = seated_on("solanum-1.0", "echo-message")
    say(wired, "\x02question\x02", watch="Q")
    wired.feed(ECHO + "question", refusal)
    assert wired.news()[-2:] == [irc.Confirmed("Q"), irc.Muted("#games")]
    again = say(wired, "\x02question\x02") + said(wired, 30)
    assert again == ["\x02question\x02" if refusal == THROTTLED else "question"]


def test_only_the_refused_line_of_a_long_message_is_sent_again():
    wired = seated("echo-message")
    first, second = say(wired, "word " * 150)
    wired.feed(ECHO + first, THROTTLED)
    assert said(wired, 10) == [second]


def test_a_channel_that_is_one_target_too_many_waits_as_long_as_the_server_says():
    wired = seated_on("u2.10.12")
    say(wired, "one")
    wired.feed("439 quiz #games :Target change too fast. Please wait 20 seconds.")
    assert (said(wired, 20), said(wired, 1)) == ([], ["one"])


def test_a_refusal_that_comes_before_a_pong_is_about_a_line_before_that_ping():
    wired = seated()
    wired.session.say(Outgoing("#games", "#games", "Who?", watch="Q"), wired.now)
    _, ping = wired.wait(0)
    say(wired, "later")
    wired.feed(THROTTLED, ping.replace("PING", "PONG"), THROTTLED)
    assert wired.news() == [irc.Written("Q")]
    assert said(wired, 10) == ["Who?", "later"]


@pytest.mark.parametrize(("lag", "apart"), [(8, 7), (0, 0.1)])
def test_with_no_echoes_each_line_that_may_be_meant_is_sent_again(lag, apart):
    wired = seated_on("solanum-1.0")
    wired.session.probe("P", wired.now)
    (ping,) = wired.wait(lag)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert say(wired, "one") + said(wired, apart) + say(wired, "two") == ["one", "two"]
    wired.feed(THROTTLED)
    assert said(wired, 15) == ["one", "two"]


@pytest.mark.parametrize(("lag", "is_missed"), [(0.1, False), (8, True)])
def test_with_no_echoes_a_late_pong_shows_that_an_earlier_line_may_have_been_meant(lag, is_missed):
    wired = seated()
    assert say(wired, "verdict", token="V") + said(wired, 12) == ["verdict"]
    say(wired, "remark")
    wired.feed(THROTTLED)
    (ping,) = wired.wait(3)
    wired.wait(lag)
    wired.feed(ping.replace("PING", "PONG irc.test"))
    assert wired.news() == [(irc.Missed if is_missed else irc.Passed)("#games", "V")]


def behind_a_swallowed_line(**how):
    """The server passes over one line in silence, and refuses the next."""
    wired = seated("echo-message")
    for text, options in (("swallowed", {}), ("refused", how)):
        wired.session.say(Outgoing("#games", "#games", text, **options), wired.now)
        wired.wait(1)
    return wired


@pytest.mark.parametrize("urgency", [Urgency.REPLY, Urgency.ASIDE])
def test_a_line_whose_refusal_was_blamed_on_a_swallowed_one_is_sent_again(urgency):
    wired = behind_a_swallowed_line(urgency=urgency)
    wired.feed(THROTTLED)
    assert said(wired, 6) == ["swallowed"]
    (ping,) = wired.wait(8)
    assert wired.feed(ping.replace("PING", "PONG")) == ["PRIVMSG #games :refused"]


def test_a_later_echo_shows_that_a_refusal_was_blamed_on_the_wrong_line():
    wired = behind_a_swallowed_line(urgency=Urgency.REPLY)
    wired.feed(THROTTLED)
    assert said(wired, 6) == ["swallowed"]
    assert wired.feed(ECHO + "swallowed") == ["PRIVMSG #games :refused"]


def test_such_a_reply_is_counted_as_dropped_if_it_has_grown_too_old():
    wired = behind_a_swallowed_line(urgency=Urgency.REPLY, watch="R", confirm=False)
    wired.feed(THROTTLED)
    ping = wired.wait(20)[-1]
    assert wired.feed(ping.replace("PING", "PONG")) == []
    assert wired.news(irc.Unconfirmed) == [irc.Unconfirmed("R")]


@pytest.mark.parametrize(
    ("how", "news"),
    [({"token": "V"}, irc.Missed("#games", "V")), ({"watch": "Q"}, irc.Unconfirmed("Q"))],
)
def test_such_a_result_or_question_is_reported_and_not_sent_again(how, news):
    wired = behind_a_swallowed_line(**how)
    wired.feed(THROTTLED)
    (ping,) = [line for line in wired.wait(15) if line.startswith("PING")]
    assert wired.feed(ping.replace("PING", "PONG")) == []
    assert wired.news(type(news)) == [news]


def test_a_bold_question_behind_a_coloured_verdict_is_not_taken_for_delivered():
    wired = seated()
    say(wired, "\x0304verdict\x03")
    wired.wait(0.5)
    say(wired, "\x02question\x02", watch="Q")
    wired.feed("404 quiz #games :Cannot send to channel: control codes are not permitted")
    wired.feed("PONG irc.test :quizlog-1")
    assert wired.news(irc.Confirmed) == []
    assert said(wired, 5) == ["verdict", "question"]


def test_a_plain_line_behind_a_coloured_one_is_not_lost_to_a_mute_that_began_between_them():
    wired = seated()
    say(wired, "\x0304verdict\x03")
    wired.wait(0.5)
    say(wired, "seal", token="S")
    wired.feed(UNSAID)
    assert said(wired, 2) == ["verdict"]
    wired.feed(UNSAID)
    assert wired.news(irc.Missed) == [irc.Missed("#games", "S")]


def test_the_echoes_of_a_long_burst_are_not_taken_for_that_of_a_later_line():
    wired = seated("echo-message")
    for _ in range(100):
        say(wired, "help")
    say(wired, "verdict", token="V")
    wired.feed(*[ECHO + "help"] * 100)
    assert wired.news(irc.Passed) == []
    wired.feed(ECHO + "verdict")
    assert wired.news(irc.Passed) == [irc.Passed("#games", "V")]
