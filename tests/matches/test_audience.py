"""One match in two channels. The registry is asked directly, so that it can be of any game."""

import pytest

from quizlog.games.engine.inputs import Command
from quizlog.games.registry import GAMES
from tests.support.banks import challenger_bank, trivia_bank


@pytest.fixture
def linked(world, tmp_path):
    """Makes a match in #games on two networks. The second speaks German, and has bob."""

    def make(game="trivia", away=None, is_busy_away=False):
        banks = trivia_bank(tmp_path, "Capital of Italy?*Rome"), challenger_bank(tmp_path)
        bot = world(networks=("home", "away"), trivia=banks[0], challenger=banks[1])
        networks = bot.document["networks"]
        networks["away"] = networks["away"] | {"defaults": {"language": "de"}} | (away or {})
        bot.reload()
        bot.away = bot.networks["away"]
        bot.net.join("ann")
        bot.away.join("bob")
        bot.wait(10)
        if is_busy_away:
            bot.away.say("bob", "!about")
            bot.wait(0)
        channels = [bot.channel(network=name) for name in networks]
        ann = channels[0].roster.find("ann")
        bot.bot.matches.begin(GAMES[game], channels, ann, lambda actor: Command(actor, game))
        bot.wait(0)
        return bot

    return make


def said_away(bot):
    return [text for _, text in bot.away.said]


def test_each_channel_hears_the_one_match_in_its_own_language(linked):
    bot = linked()
    assert bot.runner() is bot.runner(network="away")
    bot.away.say("bob", "rome")
    assert bot.heard()[-1].startswith("<quiz> Correct bob: Rome")
    assert said_away(bot)[-1].startswith("Richtig")
    (match,) = bot.matches()
    assert (match.network, match.channel) == ("home", "#games")
    assert bot.reader.query("SELECT name, network FROM players ORDER BY 1") == [
        ("ann", "home"),
        ("bob", "away"),
    ]


def test_a_slow_channel_gets_its_full_time_and_its_own_clock(linked):
    bot = linked(away={"flood": {"burst": 1, "per_second": 0.2}}, is_busy_away=True)
    bot.away.say("bob", "rome")
    bot.wait(1)
    bot.say("ann", "oslo")
    assert bot.match.window.since is None
    bot.wait(6)
    bot.away.say("bob", "bern")
    bot.wait(0)
    assert [(each["player"], each["ms"]) for each in bot.events("attempt")] == [
        ("ann", 1000),
        ("bob", 2000),
    ]
    assert bot.match.window.until == 5 + 45


def test_an_outage_in_either_channel_interrupts_until_both_are_back(linked):
    bot = linked()
    bot.away.reachable = False
    bot.away.drop()
    bot.net.kick_bot()
    bot.wait(10)
    assert bot.channel().is_joined
    assert bot.match.interruption
    bot.away.reachable = True
    bot.wait(20)
    assert bot.match.interruption is None
    assert sum("Capital of Italy?" in line for line in bot.heard()) == 2
    assert sum("Capital of Italy?" in line for line in said_away(bot)) == 2


def test_silence_counts_only_once_every_link_has_answered(linked):
    bot = linked()
    bot.wait(44)
    bot.away.stalled = True
    bot.wait(30)
    assert (bot.events("round.closed"), bot.match.interruption.cause) == ([], "lag")


def test_a_restart_brings_back_both_channels_and_their_seats(linked):
    bot = linked("challenger")
    bot.away.say("bob", "!play")
    bot.wait(0)
    bot.say("ann", "!go")
    bot.restart(after=2)
    bot.away.say("bob", "!say 1", "quiz")
    bot.wait(0)
    assert bot.away.said[-1][0] == "bob"
    bot.tell("ann", "!say 2")
    (closed,) = bot.events("round.closed")
    assert (closed["right"], closed["wrong"]) == (("bob",), ("ann",))


@pytest.mark.parametrize(("gone", "status"), [("away", "running"), ("home", "abandoned")])
def test_only_the_loss_of_its_home_from_the_config_ends_the_match(linked, gone, status):
    bot = linked()
    del bot.document["networks"][gone]
    bot.reload()
    assert bot.matches()[0].status == status
    assert [each.state.interruption for each in bot.bot.matches.running.values()] == [None] * (
        status == "running"
    )
