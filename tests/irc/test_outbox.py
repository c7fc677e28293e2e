import pytest

from quizlog.irc import events as irc
from quizlog.irc.outgoing import Urgency
from tests.irc.wiring import say, seated, texts


@pytest.fixture
def wired():
    """At a line in two seconds, with its allowance full."""
    wired = seated(flood={"burst": 4, "per_second": 0.5})
    wired.wait(10)
    return wired


def test_a_burst_and_then_one_line_every_two_seconds(wired):
    for text in "abcdefg":
        say(wired, text, lane=f"#{text}")
    assert [texts(wired.wait(seconds)) for seconds in (0, 1.9, 0.1, 4)] == [
        ["a", "b", "c", "d"],
        [],
        ["e"],
        ["f", "g"],
    ]


def test_pong_goes_first_then_games_then_replies(wired):
    say(wired, "reply", urgency=Urgency.REPLY)
    say(wired, "game")
    assert texts(wired.feed("PING :pong")) == ["pong", "game", "reply"]


def test_channels_take_turns_and_each_keeps_its_order(wired):
    say(wired, "a1", "a2", "a3", "a4", lane="#a")
    say(wired, "b1", "b2", lane="#b")
    assert texts(wired.wait(10)) == ["a1", "b1", "a2", "b2", "a3", "a4"]


def test_replies_are_bounded(wired):
    say(wired, *map(str, range(1000)), urgency=Urgency.REPLY)
    assert wired.session.outbox.waiting() == (0, 10)


def test_stale_replies_are_dropped(wired):
    say(wired, "reply", urgency=Urgency.REPLY, watch="R")
    say(wired, "taken", urgency=Urgency.ACKNOWLEDGEMENT)
    say(wired, *["game"] * 15)
    assert texts(wired.wait(40)) == ["game"] * 15 + ["taken"]
    assert wired.news(irc.Unconfirmed) == [irc.Unconfirmed("R")]


def test_a_receipt_is_sent_only_when_there_is_room(wired):
    say(wired, "first", urgency=Urgency.RECEIPT)
    say(wired, "game", "game")
    assert texts(wired.wait(0)) == ["game", "game", "first"]
    say(wired, "second", urgency=Urgency.RECEIPT)
    assert wired.wait(40) == []


def test_on_a_fast_link_a_whole_wall_gets_its_receipts():
    wired = seated()
    say(wired, *["receipt"] * 100, urgency=Urgency.RECEIPT)
    assert len(wired.wait(0)) == 100


def test_messages_for_one_channel_share_a_line_in_their_order(wired):
    say(wired, "verdict", "record", apart=False)
    say(wired, "question", urgency=Urgency.QUESTION, apart=False)
    say(wired, "scores", "stats", urgency=Urgency.REPLY, apart=False)
    say(wired, "elsewhere", lane="#b", apart=False)
    assert texts(wired.wait(0)) == ["verdict || record || question", "elsewhere", "scores || stats"]


def test_no_message_is_cut_to_share_a_line_or_overtaken_by_a_shorter_one(wired):
    say(wired, "é" * 150, "b" * 200, "c", apart=False)
    assert texts(wired.wait(0)) == ["é" * 150, "b" * 200 + " || c"]


def test_a_message_that_must_wait_shares_no_earlier_line(wired):
    say(wired, "now", apart=False)
    say(wired, "later", not_before=wired.now + 5, apart=False)
    assert (texts(wired.wait(4.9)), texts(wired.wait(0.1))) == (["now"], ["later"])


def test_where_lines_are_plenty_none_are_joined():
    wired = seated()
    say(wired, "one", "two", apart=False)
    assert texts(wired.wait(0)) == ["one", "two"]


def test_a_full_lane_loses_its_oldest_and_says_so(wired):
    for number in range(33):
        say(wired, "game", watch=number)
    wired.wait(0)
    assert wired.news(irc.Unconfirmed) == [irc.Unconfirmed(0)]


def test_withdrawn_lines_are_not_sent(wired):
    say(wired, "question", "result", apart=False)
    wired.session.outbox.withdraw("#games", lambda message: message.text == "question")
    assert [message.text for message in wired.session.outbox.unsent()] == ["result"]
    assert texts(wired.wait(10)) == ["result"]


@pytest.mark.parametrize("target", ["", "a b", "ann,bob", "a\r\nQUIT", ":a"])
def test_a_target_is_one_name(wired, target):
    say(wired, "x", lane=target)
    assert wired.wait(10) == []


@pytest.mark.parametrize(
    ("change", "source"),
    [
        ("NOTICE quiz :none", "quiz!quizlog@bot.test"),
        (f"396 quiz {'h' * 60} :is your host", f"quiz!quizlog@{'h' * 60}"),
        (":quiz!quizlog@bot.test CHGHOST q cloak", "quiz!q@cloak"),
    ],
)
def test_a_line_is_full_once_the_server_has_put_the_source_before_it(wired, change, source):
    wired.feed(change)
    say(wired, "x" * 600, apart=False)
    first, second = wired.wait(0)
    assert len(f":{source} {first}\r\n") == 512
    assert (first + second).count("x") == 600


def test_a_message_has_twelve_lines_at_most(wired):
    say(wired, "word " * 10_000, apart=False)
    assert len(wired.wait(40)) == 12


def test_one_asker_neither_fills_a_lane_nor_holds_it_up(wired):
    say(wired, *(f"spam {n}" for n in range(50)), urgency=Urgency.REPLY, asker="spammer")
    say(wired, "score", urgency=Urgency.REPLY, asker="ann")
    assert texts(wired.wait(0)) == ["spam 0", "score", "spam 1"]


def test_on_a_busy_link_one_answer_serves_all_who_asked_the_same(wired):
    say(wired, *["game"] * 3)
    wired.wait(0)
    for asker in "abc":
        say(wired, "help", urgency=Urgency.REPLY, asker=asker)
    assert texts(wired.wait(20)) == ["help"]


def test_an_answer_does_not_wait_with_that_of_someone_beyond_their_share(wired):
    say(wired, *"abcde", "help", urgency=Urgency.REPLY, asker="spammer")
    say(wired, "help", urgency=Urgency.REPLY, asker="ann")
    assert "help" in texts(wired.wait(0))


def test_a_refused_reply_that_comes_back_does_not_exceed_the_bound(wired):
    say(wired, "\x0304coloured\x03", urgency=Urgency.REPLY)
    assert len(wired.wait(0)) == 1
    say(wired, *map(str, range(1000)), urgency=Urgency.REPLY)
    assert wired.session.outbox.waiting() == (0, 10)
    wired.feed("404 quiz #games :Cannot send to channel: control codes are not permitted")
    assert wired.session.outbox.waiting() == (0, 10)
