"""When a network's connections dial: in turn, within throttles, after bans, and by STS."""

import re
from itertools import pairwise

import pytest

from quizlog.runtime.status import survey

FOUR = {"channels": ["#games", "#b", "#c", "#d"], "connections": 4, "flood": {}}
K_LINE = ("465 quiz :You are banned from this server", "ERROR :Closing Link: (K-Lined)")


def dials(bot):
    return sorted(at for side in bot.net.sides.values() for at in side.dials)


def test_a_server_with_a_throttle_sees_three_connections_a_minute(world):
    bot = world(network=FOUR, version="solanum-1.0")
    bot.wait(120)
    assert dials(bot) == [0, 3, 6, 81]
    assert survey(bot.bot).healthy


def test_elsewhere_each_dials_once_the_one_before_is_in(world):
    assert dials(world(network=FOUR, version="InspIRCd-3")) == [0] * 4


def test_a_throttled_connection_waits_out_the_throttle(world):
    bot = world()
    bot.net.send("ERROR :Reconnecting too fast, throttled.")
    bot.wait(100)
    assert dials(bot) == [0, 75]


def ban(bot, lines):
    for side in bot.net.sides.values():
        side.greeting = lines
        for line in lines:
            side.send(line)


@pytest.mark.slow
@pytest.mark.parametrize("lines", [K_LINE, ["ERROR :You have been D-lined."]])
def test_a_ban_is_tried_ever_more_rarely_and_then_left_to_the_operator(world, lines, caplog):
    bot = world(network={"channels": ["#games", "#b"], "connections": 2})
    ban(bot, lines)
    bot.wait(6 * 86_400)
    assert [round(b - a) for a, b in pairwise(dials(bot)[1:])] == [1800, 7200, 28_800, 86_400]
    assert "no more tries" in caplog.records[-1].getMessage()
    assert re.search("-[Ll]ined.*the bot is banned", survey(bot.bot).problems[0])
    for side in bot.net.sides.values():
        side.greeting = ()
    bot.reload()
    assert survey(bot.bot).healthy


def test_a_ban_is_one_even_if_no_error_line_follows(world):
    bot = world()
    bot.net.send(K_LINE[0])
    bot.wait(0)
    bot.net.drop()
    bot.wait(1799)
    assert dials(bot) == [0]


def test_after_a_flood_kill_the_status_says_that_it_is_slower(world):
    bot = world(network={"flood": {}})
    bot.net.send("ERROR :Closing Link: quiz by irc.test (Excess Flood)")
    bot.wait(30)
    (link,) = survey(bot.bot).links
    assert (link.connected, link.lines_a_minute) == (True, 20)
    assert "disconnected the bot for flooding" in link.advice[0]


@pytest.fixture
def secured(world):
    """On a server that sends the bot to port 6697, and promises TLS there for an hour."""

    def make(**network):
        made = world(capabilities="sts=port=6697,duration=3600", network=network)
        made.wait(3)
        return made

    return make


def test_sts_moves_the_bot_to_tls_before_the_password_is_sent(secured, monkeypatch):
    monkeypatch.setenv("PASSWORD", "sesame")
    bot = secured(password_env="PASSWORD")
    assert bot.places == [(6667, False), (6697, True)]
    commands = [raw.split()[0] for _, raw in bot.net.received]
    assert commands[:4] == [b"CAP", b"QUIT", b"CAP", b"PASS"]
    assert survey(bot.bot).links[0].server == "irc.test:6697"


def test_the_policy_outlives_a_restart_and_counts_from_the_end_of_the_link(secured):
    bot = secured()
    bot.wait(7200)
    bot.stop()
    bot.net.reachable = False
    bot.places.clear()
    bot.start()
    bot.wait(3000)
    assert set(bot.places) == {(6697, True)}
    assert "STS policy" in survey(bot.bot).problems[0]
    bot.wait(1000)
    assert bot.places[-1] == (6667, False)


def test_a_duration_of_nought_ends_the_policy(secured):
    bot = secured()
    bot.net.send("CAP quiz NEW :sts=duration=0")
    bot.wait(0)
    bot.net.capabilities = ""
    bot.restart()
    assert bot.places[-1] == (6667, False)


def test_the_operator_may_refuse_sts(secured):
    assert secured(sts=False).places == [(6667, False)]
