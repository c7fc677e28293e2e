"""What goes first on a connection that has more to say than its pace allows."""

from collections import Counter

import pytest

from quizlog.irc.outgoing import Urgency
from tests.irc.wiring import say, seated, seated_on, texts

LANES = [f"#c{number}" for number in range(8)]


@pytest.fixture
def wired():
    wired = seated(flood={"burst": 4, "per_second": 0.5})
    wired.wait(10)
    return wired


def busy(wired, seconds, each_second):
    """Returns how often each text was sent. Every lane always has a question waiting."""
    sent, waiting = Counter(), set()
    for second in range(seconds):
        for lane in sorted({*LANES} - waiting):
            say(wired, f"question {lane}", lane=lane, urgency=Urgency.QUESTION)
            waiting.add(lane)
        each_second(second)
        for text in texts(wired.feed("NOTICE quiz :alive") + wired.wait(1)):
            waiting.discard(text.removeprefix("question "))
            sent[text.split()[0]] += 1
    return sent


def test_results_go_before_replies_clues_and_questions(wired):
    say(wired, "first", lane="#q", urgency=Urgency.QUESTION)
    wired.wait(10)
    say(wired, "question", lane="#q", urgency=Urgency.QUESTION)
    say(wired, "clue", lane="#c", urgency=Urgency.ASIDE)
    say(wired, "reply", lane="#r", urgency=Urgency.REPLY)
    say(wired, "verdict")
    assert texts(wired.wait(10)) == ["verdict", "reply", "clue", "question"]


def test_a_question_that_is_overdue_goes_before_clues(wired):
    say(wired, "first", lane="#q", urgency=Urgency.QUESTION)
    wired.wait(45)
    say(wired, "clue", lane="#c", urgency=Urgency.ASIDE)
    say(wired, "question", lane="#q", urgency=Urgency.QUESTION)
    assert texts(wired.wait(0)) == ["question", "clue"]


@pytest.mark.parametrize("after", range(20, 30))
def test_a_verdict_finds_a_token_whatever_else_is_waiting(wired, after):
    busy(wired, after, lambda n: say(wired, "reply", urgency=Urgency.REPLY, asker=f"p{n}"))
    say(wired, "verdict", lane="#won")
    assert texts(wired.wait(0))[0] == "verdict"


def test_a_long_result_leaves_a_token_for_another_channels_verdict(wired):
    say(wired, *["wall"] * 10)
    wired.wait(5)
    say(wired, "verdict", lane="#won")
    assert texts(wired.wait(0)) == ["verdict"]


def test_replies_have_their_share_and_no_more(wired):
    def ask(second):
        say(wired, "reply", lane=f"#r{second}", urgency=Urgency.REPLY, asker=f"p{second}")

    sent = busy(wired, 600, ask)
    assert 0.44 < sent["reply"] / sent.total() < 0.48


def test_one_person_gets_only_what_the_others_leave_of_that_share(wired):
    def ask(second):
        say(wired, f"spam {second}", lane="#spam", urgency=Urgency.REPLY, asker="spammer")
        say(wired, "stopped", lane="#stop", asker="spammer")
        if second % 6 == 0:
            say(wired, "reply", lane=f"#r{second}", urgency=Urgency.REPLY, asker=f"p{second}")

    sent = busy(wired, 600, ask)
    assert sent["reply"] == 100
    assert sent["question"] > 0.52 * sent.total()


def test_questions_take_turns_and_one_persons_have_one_turn_between_them(wired):
    def ask(second):
        if second % 4 == 0:
            say(wired, "heading", lane=f"#a{second}", urgency=Urgency.ASIDE, apart=False)
            say(wired, "alone", lane=f"#a{second}", urgency=Urgency.QUESTION, asker="loner")

    sent = busy(wired, 180, ask)
    assert abs(sent["heading"] - sent["question"] / len(LANES)) <= 1


def test_a_reply_overtakes_its_channels_question_but_not_its_result(wired):
    say(wired, "question", urgency=Urgency.QUESTION)
    say(wired, "help", urgency=Urgency.REPLY)
    assert texts(wired.wait(10)) == ["help", "question"]
    say(wired, "scores", urgency=Urgency.REPLY)
    say(wired, *["result"] * 3)
    assert texts(wired.wait(10)) == ["result"] * 3 + ["scores"]


def test_a_question_does_not_draw_a_backlog_of_one_persons_lines_ahead(wired):
    say(wired, *["stopped"] * 30, lane="#pest", asker="pest")
    say(wired, "signup", lane="#pest", urgency=Urgency.QUESTION, asker="pest")
    assert busy(wired, 40, lambda second: None)["question"] >= len(LANES)


def test_a_wave_of_starts_keeps_no_reply_waiting(wired):
    for lane in LANES:
        say(wired, "opening", lane=lane, urgency=Urgency.ASIDE, asker=lane, apart=False)
        say(wired, "question", lane=lane, urgency=Urgency.QUESTION, apart=False)
    wired.wait(8)
    say(wired, "reply", urgency=Urgency.REPLY, asker="ann")
    assert texts(wired.wait(2)) == ["reply"]


def test_someone_beyond_their_share_still_learns_what_was_stored(wired):
    def ask(second):
        say(wired, f"spam {second}", lane="#spam", urgency=Urgency.REPLY, asker="spammer")
        if second == 100:
            say(wired, "stored", urgency=Urgency.ACKNOWLEDGEMENT, asker="spammer")

    assert busy(wired, 130, ask)["stored"] == 1


def test_long_replies_keep_to_their_share_where_the_server_charges_for_bytes():
    wired = seated_on("UnrealIRCd-6", flood={"burst": 7, "per_second": 1})

    def crowd_asks(second):
        say(wired, f"reply {second}", urgency=Urgency.REPLY, asker=f"person{second}")

    sent = busy(wired, 300, crowd_asks)
    assert sent["question"] > sent["reply"] > 20


def test_the_same_public_reply_to_a_crowd_is_said_once_at_any_pace():
    wired = seated(flood={"burst": 20, "per_second": 20})
    wired.wait(10)
    for number in range(15):
        say(wired, "help", urgency=Urgency.REPLY, asker=f"person{number}")
    assert texts(wired.wait(5)) == ["help"]
