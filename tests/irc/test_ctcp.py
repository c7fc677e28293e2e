from importlib.metadata import version

import pytest

from tests.irc.wiring import seated


def ask(wired, query, nick="ann"):
    return wired.feed(f":{nick}!a@a PRIVMSG quiz :\x01{query}\x01")


def test_version_and_ping_are_answered():
    wired = seated()
    assert ask(wired, "VERSION") == [f"NOTICE ann :\x01VERSION Quizlog {version('quizlog')}\x01"]
    assert ask(wired, "PING 1700000000 42") == ["NOTICE ann :\x01PING 1700000000 42\x01"]


@pytest.mark.parametrize("query", ["PING a\x01\x01DCC x", f"PING {'x' * 300}", "PINGS", "ACTION x"])
def test_nothing_else_is(query):
    assert ask(seated(), query) == []


def test_a_crowd_draws_one_answer_in_ten_seconds():
    wired, sent = seated(), []
    for number in range(500):
        sent += ask(wired, "VERSION", f"drone{number}") + wired.wait(0.1)
    assert len(sent) == 2 + 4
