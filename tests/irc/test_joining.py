"""What happens between the welcome and the channels: bot mode, NickServ and keys."""

import pytest

from quizlog.irc import events as irc
from tests.irc.wiring import Wired, network, seated

NICKSERV = {"password_env": "PASSWORD"}
IDENTIFY = "PRIVMSG NickServ :IDENTIFY quiz correct-horse"


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("PASSWORD", "correct-horse")


def troubles(wired):
    return [each.text for each in wired.news(irc.Trouble)]


def test_bot_mode_is_set_where_there_is_one():
    assert Wired().welcome(isupport="BOT=B")[-2:] == ["MODE quiz +B", "JOIN #games"]
    assert "MODE quiz +B" not in Wired(bot_mode=False).welcome(isupport="BOT=B")


@pytest.mark.parametrize("proof", ["900 quiz quiz!q@h quiz :Logged in", "MODE quiz :+r"])
def test_joining_waits_for_nickserv(proof):
    wired = Wired(nickserv=NICKSERV)
    assert wired.welcome()[-1] == IDENTIFY
    assert wired.feed(proof) == ["JOIN #games"]
    wired.wait(20)
    assert troubles(wired) == []


def test_a_password_that_nickserv_refuses_is_reported_and_not_repeated():
    wired = Wired(nickserv=NICKSERV)
    wired.welcome()
    wired.feed(":NickServ!s@s NOTICE quiz :correct-horse is wrong")
    assert wired.wait(10) == ["JOIN #games"]
    assert troubles(wired) == ["NickServ has not confirmed the login: [password] is wrong"]
    for _ in range(10):
        assert IDENTIFY not in wired.wait(30) + wired.feed("NOTICE quiz :alive")


def test_the_wait_for_a_login_counts_from_when_the_request_leaves():
    wired = Wired(nickserv=NICKSERV, flood={}, user_modes="+i")
    wired.feed("PING :cookie")
    sent = wired.welcome("account-notify", version="u2.10.12")
    while IDENTIFY not in sent:
        sent = wired.wait(0.5)
    assert wired.now > 1
    assert wired.wait(9.4) == []
    assert wired.wait(0.6) == ["JOIN #games"]


def test_a_nickserv_that_is_away_is_asked_again():
    wired = Wired(nickserv=NICKSERV)
    wired.welcome()
    wired.wait(60)
    wired.feed("NOTICE quiz :alive")
    assert IDENTIFY in wired.wait(70)


def test_nickserv_stands_in_only_where_sasl_is_not_offered():
    both = {"nickserv": NICKSERV, "sasl": NICKSERV | {"account": "quiz"}}
    assert Wired(**both).welcome()[-1] == IDENTIFY
    wired = Wired(**both)
    wired.feed("CAP * LS :sasl", "CAP * ACK :sasl", "AUTHENTICATE +", "903 quiz :Logged in")
    assert wired.feed("001 quiz :Welcome", "376 quiz :End") == ["JOIN #games"]


def test_keys_go_with_their_channels_and_into_no_report():
    wired = Wired(channels=["#open", "#games"], keys={"#Games": "sesame"})
    assert wired.welcome()[-1] == "JOIN #games,#open sesame"
    wired.feed("475 quiz #games :Key sesame is wrong")
    assert "Key [key] is wrong (see `keys`)" in troubles(wired)[0]
    wired.session.change(network(keys={"#games": "barley"}), wired.now)
    assert wired.wait(0.1) == ["JOIN #games barley"]


def test_an_invitation_is_followed_only_to_a_configured_channel():
    wired = Wired()
    wired.welcome()
    wired.feed("473 quiz #games :Invite only")
    wired.wait(0.1)
    assert wired.feed(":op!o@o INVITE quiz #else", ":op!o@o INVITE quiz #games") == ["JOIN #games"]


def test_a_channel_that_was_given_up_while_its_join_was_under_way_is_left():
    wired = Wired(channels=["#games", "#old"])
    wired.welcome()
    wired.session.change(network(), wired.now)
    assert wired.feed(":quiz!q@h JOIN #old") == ["PART #old"]


def test_lag_is_the_round_trip_or_the_wait_so_far():
    wired = seated()
    (ping,) = wired.wait(63)
    assert wired.session.lag(wired.now) == 3
    wired.feed(ping.replace("PING", "PONG"))
    assert wired.session.lag(wired.now + 50) == 3


@pytest.mark.parametrize(
    ("version", "named", "sent", "proof"),
    [
        ("hybrid-7+oftc1", "OFTC", "NickServ :IDENTIFY correct-horse quiz", ":quiz MODE quiz :+R"),
        (
            "u2.10.12",
            "UnderNet",
            "x@channels.undernet.org :LOGIN quiz correct-horse",
            ":X!cservice@undernet.org NOTICE quiz :AUTHENTICATION SUCCESSFUL as quiz",
        ),
        (
            "u2.10.12+snircd",
            "QuakeNet",
            "Q@CServe.quakenet.org :AUTH quiz correct-horse",
            ":Q!TheQBot@CServe.quakenet.org NOTICE quiz :You are now logged in as quiz.",
        ),
        (
            "plexus-4",
            "Rizon",
            "NickServ :IDENTIFY correct-horse",
            ":NickServ!service@rizon.net NOTICE quiz :Password accepted - you are now recognized.",
        ),
    ],
)
def test_each_network_is_logged_in_to_in_its_own_way(version, named, sent, proof):
    wired = Wired(nickserv=NICKSERV, exempt=True)
    assert wired.welcome(isupport=f"NETWORK={named}", version=version)[-1] == f"PRIVMSG {sent}"
    assert wired.feed(proof) == ["JOIN #games"]


def test_a_style_that_is_given_holds_on_any_server_and_keeps_oftcs_mode_r():
    wired = Wired(nickserv=NICKSERV | {"style": "oftc"})
    assert wired.welcome()[-1] == "PRIVMSG NickServ :IDENTIFY correct-horse quiz"
    assert wired.feed(":quiz MODE quiz :+R") == ["JOIN #games"]


@pytest.mark.parametrize(("style", "tries"), [("rizon", 1), ("atheme", 0)])
def test_a_login_for_the_current_nick_is_made_once_more_when_the_nick_is_back(style, tries):
    wired = Wired(nickserv=NICKSERV | {"style": style})
    wired.welcome(nick="quiz_")
    sent = []
    for old, new in (("quiz_", "quiz"), ("quiz", "Guest1"), ("Guest1", "quiz")):
        sent += wired.feed(f":NickServ!s@s NOTICE {old} :No") + wired.wait(11)
        sent += wired.feed(f":{old}!q@h NICK {new}")
    assert sum("IDENTIFY" in line for line in sent) == tries


def hiding():
    wired = Wired(nickserv=NICKSERV | {"style": "x"}, user_modes="+x", exempt=True)
    assert wired.welcome(version="u2.10.12")[-2] == "MODE quiz +x"
    return wired


def test_with_mode_x_it_joins_only_once_the_host_is_hidden():
    wired = hiding()
    assert (
        wired.feed(":X!c@u NOTICE quiz :AUTHENTICATION SUCCESSFUL as quiz") + wired.wait(30) == []
    )
    assert wired.feed("396 quiz quiz.users.test :is now your hidden host") == ["JOIN #games"]


@pytest.mark.parametrize(
    ("answer", "tries"),
    [
        ("FAILED as quiz.", 0),
        ("FAILED (please try again in 9 seconds)", 1),
        ("FAILED as quiz (Maximum concurrent logins exceeded).", 1),
    ],
)
def test_a_failed_login_never_shows_the_host_and_is_repeated_only_if_x_says_so(answer, tries):
    wired = hiding()
    sent = wired.feed(f":X!c@u NOTICE quiz :AUTHENTICATION {answer}")
    sent += wired.feed(":X!c@u NOTICE quiz :Current Sessions: quiz!q@h") + wired.wait(10)
    assert answer in wired.session.before_joining.obstacle
    for _ in range(4):
        sent += wired.wait(31) + wired.feed("NOTICE quiz :alive")
    assert sent == ["PRIVMSG x@channels.undernet.org :LOGIN quiz correct-horse"] * tries


def test_where_mode_x_acts_at_once_it_only_goes_first():
    assert Wired(user_modes="+x").welcome()[-2:] == ["MODE quiz +x", "JOIN #games"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_channel_that_the_bot_is_forwarded_to_is_left(order):
    wired = Wired()
    wired.welcome()
    lines = ["470 quiz #games #Overflow :Forwarding", ":quiz!q@h JOIN #overflow"][::order]
    assert [line.lower() for line in wired.feed(*lines)] == ["part #overflow"]
    assert "forwards to #Overflow" in troubles(wired)[0]
    sent = [wired.wait(50) + wired.feed("NOTICE quiz :alive") for _ in range(12)]
    assert sent == [[]] * 11 + [["JOIN #games"]]


def test_a_channel_that_a_bouncer_keeps_the_bot_in_is_entered_afresh_once_it_is_wanted():
    wired = seated()
    assert wired.feed(":quiz!q@h JOIN #other") == []
    wired.session.change(network(channels=["#games", "#other"]), wired.now)
    assert wired.wait(1) == ["PART #other", "JOIN #other"]
