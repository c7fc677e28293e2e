"""Which server it is, and what a line costs there."""

import pytest

from quizlog.irc import server_profiles
from quizlog.irc.outgoing import Outgoing
from quizlog.irc.session import Session
from tests.irc.wiring import FAST, Wired, network, seated_on

IRCU = "u2.10.12.19"


@pytest.mark.parametrize(
    ("version", "named", "name", "login"),
    [
        ("solanum-1.0-dev", "Libera.Chat", "Solanum", "atheme"),
        ("u2.10.12.18", "UnderNet", "ircu", "x"),
        ("u2.10.12.18(gs2)", "GameSurge", "ircu", "atheme"),
        ("u2.10.12.10+snircd(1.3.4a)", "QuakeNet", "snircd", "q"),
        ("hybrid-7.2.2+oftc1.7.3", "OFTC", "OFTC", "oftc"),
        ("plexus-4(hybrid-8.1.20)", "Rizon", "Plexus", "rizon"),
        ("ircd-hybrid-1:8.2.43+dfsg.1-1", "", "hybrid", "atheme"),
        ("UnrealIRCd-6.1.0", "", "UnrealIRCd", "atheme"),
        ("InspIRCd-3", "", "InspIRCd", "atheme"),
        ("ergo-2.20.0", "", "Ergo", "atheme"),
        ("ngircd-26.1", "", "ngIRCd", "atheme"),
        ("bahamut-2.2.4", "DALnet", "unknown", "atheme"),
    ],
)
def test_a_server_is_known_by_what_it_says(version, named, name, login):
    profile = server_profiles.identify(version, named)
    assert (profile.name, profile.login) == (name, login)


def sent_in(wired, seconds, text, times=30):
    """Each has a lane of its own, so that none are joined."""
    for number in range(times):
        wired.session.say(Outgoing(f"lane{number}", "#games", text), wired.now)
    return [line for line in wired.wait(seconds) if line.startswith("PRIVMSG")]


@pytest.mark.parametrize("flood", [{}, FAST])
@pytest.mark.parametrize(("length", "lines"), [(10, 24), (400, 10)])
def test_ircu_charges_by_bytes_whatever_flood_says(flood, length, lines):
    assert len(sent_in(seated_on(IRCU, flood=flood), 40.5, "x" * length)) == lines


@pytest.mark.parametrize("length", range(10, 470, 20))
def test_no_write_reaches_the_1024_bytes_at_which_ircu_disconnects(length):
    burst = sent_in(seated_on(IRCU, flood=FAST), 0, "x" * length)
    assert 0 < sum(len(line) + 2 for line in burst) <= 1024


def test_on_ircu_the_login_is_paid_for_before_joining():
    wired = Wired(flood={}, user_modes="+i")
    assert "JOIN #games" not in wired.welcome(version=IRCU)
    assert (wired.wait(1.9), wired.wait(0.1)) == ([], ["JOIN #games"])


@pytest.mark.parametrize(
    ("version", "lines"), [("InspIRCd-3", 30), ("other", 30), ("solanum-1.0", 4), (IRCU, 4)]
)
def test_a_raised_flood_is_believed_only_where_a_mistake_costs_no_link(version, lines):
    assert len(sent_in(seated_on(version, flood=FAST), 0, "x")) == lines


def test_exempt_lifts_the_servers_limit_and_not_the_operators():
    wired = seated_on("solanum-1.0")
    wired.session.change(network(flood={"burst": 20, "per_second": 5}, exempt=True), wired.now)
    assert len(sent_in(wired, 0, "x")) == 20


def test_an_unknown_server_is_charged_like_the_dearest():
    assert len(sent_in(seated_on("other"), 40.5, "x" * 400)) == 10


@pytest.mark.parametrize(("flood", "kills", "lines"), [({}, 0, 19), ({}, 1, 14), (FAST, 1, 25)])
def test_after_a_flood_kill_it_is_slower_and_flood_is_not_believed(flood, kills, lines):
    wired = Wired()
    wired.session = Session(network(flood=flood), wired.now, kills)
    wired.state = wired.session.state
    wired.welcome(version="InspIRCd-3")
    wired.enter()
    wired.wait(20)
    assert len(sent_in(wired, 30.1, "x")) == lines


@pytest.mark.parametrize(
    ("version", "named", "at_once", "a_minute"),
    [
        ("InspIRCd-3", "Test", 8, 60),
        ("ngircd-26", "Test", 4, 171),
        ("ergo-2.20", "Test", 4, 109),
        ("solanum-1.0", "Test", 4, 109),
        ("solanum-1.0", "Libera.Chat", 4, 30),
        (IRCU, "UnderNet", 4, 30),
        ("other", "Test", 4, 30),
    ],
)
def test_the_automatic_pace_is_the_servers(version, named, at_once, a_minute):
    wired = seated_on(version, isupport=f"NETWORK={named}", flood="auto")
    assert len(sent_in(wired, 0, "x", times=200)) == at_once
    assert len(sent_in(wired, 59.99, "x", times=0)) in (a_minute - 1, a_minute)


@pytest.mark.parametrize(("flood", "lines"), [("auto", 13), ({"burst": 8, "per_second": 1}, 37)])
def test_the_automatic_pace_slows_while_the_server_lags(flood, lines):
    wired = seated_on("InspIRCd-3", "echo-message", flood=flood)

    def echo_after(seconds):
        sent_in(wired, seconds, "hello", times=1)
        wired.feed(":quiz!quizlog@bot.test PRIVMSG #games :hello")

    echo_after(6)
    assert len(sent_in(wired, 30.1, "x", times=40)) == lines
    while wired.session.outbox.unsent():
        wired.feed("NOTICE quiz :alive", *[":quiz!quizlog@bot.test PRIVMSG #games :x"] * 40)
        wired.wait(20)
    wired.wait(20)
    echo_after(0.1)
    assert wired.session.throttle.slowed_by_lag == 1


@pytest.mark.parametrize(("per_second", "is_guarded"), [(0.6, True), (9, True), (10, False)])
def test_only_a_private_servers_pace_lifts_the_limits_that_are_assumed(per_second, is_guarded):
    profile = seated_on("other", flood={"per_second": per_second}).session.profile
    assert profile.charge is None
    assert bool(profile.private_rush) == bool(profile.targets) == is_guarded


@pytest.mark.parametrize(
    ("command", "at_once"), [("PING x", 8), ("JOIN #x", 4), ("PART #x", 1), ("NICK x", 1)]
)
def test_a_command_that_counts_as_several_lines_waits_until_all_of_them_fit(command, at_once):
    """InspIRCd may disconnect at a debt of 10, and pays off only at whole seconds."""
    wired = seated_on("InspIRCd-3", flood="auto")
    wired.session.outbox.control(*(f"{command}{number}\r\n".encode() for number in range(9)))
    assert len(wired.wait(0)) == at_once
