import pytest

from quizlog.games.registry import GAMES
from quizlog.runtime import capacity
from tests.irc.wiring import network
from tests.support.network import IRCV3

CHANNELS = ["#games", *(f"#c{number}" for number in range(7))]
PUBLIC = {"flood": {"burst": 4, "per_second": 0.5}, "channels": CHANNELS}


def test_a_handful_play_on_the_default_pace_and_the_one_too_many_is_told(world):
    bot = world(network=PUBLIC)
    bot.wait(20)
    for number, channel in enumerate(CHANNELS):
        bot.say(f"op{number}", "!1vs100", channel, status="@")
    bot.wait(30)
    assert [bool(bot.runner(channel)) for channel in CHANNELS] == [True] * 6 + [False] * 2
    assert [target for target, text in bot.net.said if "can carry" in text] == ["op6", "op7"]
    bot.say("op0", "!stop")
    bot.say("op7", "!1vs100", CHANNELS[7])
    assert bot.runner(CHANNELS[7])


@pytest.mark.parametrize("capabilities", [IRCV3, ""], ids=["echo", "no echo"])
def test_at_the_limit_a_round_of_challenger_is_half_as_long_again_at_most(world, capabilities):
    bot = world(network=PUBLIC, capabilities=capabilities)
    bot.wait(60)
    for number, channel in enumerate(CHANNELS):
        bot.say(f"ann{number}", "!challenger 30", channel)
        bot.say(f"bob{number}", "!play", channel)
    bot.wait(600)
    playing = [match.state for channel in CHANNELS if (match := bot.runner(channel))]
    assert len(playing) == 4
    assert min(match.round.number for match in playing) >= (600 - 60) / (1.5 * (30 + 3))


def test_a_match_that_waits_for_a_host_takes_no_room(world):
    bot = world(network=PUBLIC | {"flood": {"burst": 10, "per_second": 0.1}})
    bot.wait(180)
    bot.tell("host", "!hint Paris : Capital")
    bot.say("ann", "paris")
    bot.say("bob", "!challenger", "#c0")
    assert not bot.runner("#c0")
    bot.wait(121)
    bot.say("bob", "!challenger", "#c0")
    assert bot.runner("#c0")
    assert bot.runner()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_says_about_as_many_lines_as_it_declares(world, game):
    bot = world()
    for nick, text in (("ann", f"!{game.start_command}"), ("ann", "!play"), ("bob", "!play")):
        bot.say(nick, text)
    seconds = 0
    while bot.runner() and seconds < 180:
        bot.wait(1)
        seconds += 1
    lines = sum(target == "#games" for target, _ in bot.net.said)
    assert game.lines_a_minute / 2 <= lines * 60 / seconds <= game.lines_a_minute * 1.5


def test_check_warns_of_more_channels_than_the_pace_carries():
    (warning,) = capacity.warnings(network(**PUBLIC))
    assert "8 channels, but its pace carries 4 to 15 matches" in warning
    assert "connections = 2" in warning
    assert list(capacity.warnings(network(**PUBLIC, connections=2))) == []
