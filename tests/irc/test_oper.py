"""`oper`: the bot becomes an IRC operator before it joins, and then counts as exempt."""

import pytest

from quizlog.irc import events as irc
from tests.irc.wiring import Wired

OPER = "OPER quizlog :two words"


@pytest.fixture
def asking(monkeypatch):
    monkeypatch.setenv("OPER_PASSWORD", "two words")

    def make(**settings):
        oper = {"name": "quizlog", "password_env": "OPER_PASSWORD"}
        wired = Wired(oper=oper, flood="auto", **settings)
        assert wired.welcome(version="InspIRCd-3") == ["CAP END", OPER]
        wired.news()
        return wired

    return make


@pytest.mark.parametrize(("settings", "pace"), [({}, 500), ({"exempt": False}, 1)])
def test_it_joins_once_it_is_accepted(asking, settings, pace):
    wired = asking(**settings)
    assert wired.feed("381 quiz :You are now a QuizBot") + wired.wait(2) == ["JOIN #games"]
    assert wired.news() == [irc.Opered()]
    assert wired.session.throttle.per_second == pace


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (["491 quiz :Invalid oper credentials"], "Invalid oper credentials"),
        (["464 quiz :two words is wrong"], "[password] is wrong"),
        (["421 quiz OPER :Unknown command"], "Unknown command"),
        ([], "no answer"),
    ],
)
def test_after_a_refusal_it_plays_within_the_limits_and_never_asks_again(asking, answer, cause):
    wired = asking(exempt=True)
    assert wired.feed(*answer) + wired.wait(15) == ["JOIN #games"]
    (trouble,) = wired.news()
    assert trouble.text == f"OPER failed, so the server's limits hold: {cause}"
    assert wired.session.throttle.per_second == 1
    assert OPER not in wired.wait(80)
