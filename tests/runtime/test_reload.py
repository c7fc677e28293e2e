"""A running host takes on another config."""

import pytest

from quizlog.games.registry import SETTINGS
from quizlog.questions.bank import Library
from quizlog.runtime.preflight import prepare, refuse_losses
from quizlog_config.checking import Mistake
from quizlog_config.loader import from_document


def changed(bot, name="home", **settings):
    bot.document["networks"][name] = bot.document["networks"][name] | settings
    bot.reload()


def interruptions(bot):
    return [event["cause"] for event in bot.events("match.interrupted")]


def test_channels_come_and_go_on_the_same_link(world):
    bot = world(network={"channels": ["#games", "#old"]})
    bot.say("bob", "!scramble", "#old")
    bot.say("ann", "!scramble")
    changed(bot, channels=["#games", "#new"], moderators=["*!*@cat.test"])
    bot.wait(1)
    assert bot.net.joined == {"#games", "#new"}
    assert len(bot.net.dials) == 1
    assert [(match.channel, match.status) for match in bot.matches()] == [
        ("#games", "running"),
        ("#old", "abandoned"),
    ]
    assert interruptions(bot) == []
    bot.say("cat", "!stop")
    assert not bot.runner()


def test_a_running_match_keeps_its_settings_and_bank_and_the_next_has_the_new(world, tmp_path):
    bank = tmp_path / "bank.txt"
    bank.write_text("Old one#Paris\nOld two#London\n")
    bot = world(hint={"questions": "bank.txt", "round_seconds": 40})
    bot.say("op", "!scramble", status="@")
    bank.write_text("New one#Berlin\n")
    bot.document["defaults"] |= {
        "prefix": ".",
        "hint": {"questions": "bank.txt", "round_seconds": 9},
    }
    bot.reload(Library())
    bot.wait(39)
    assert bot.heard() == []
    bot.wait(7)
    assert "[hint]: Old" in bot.heard()[-1]
    bot.say("op", "!stop")
    assert bot.say("op", "!scramble") == []
    assert "[hint]: New one" in bot.say("op", ".scramble")[-1]
    assert bot.match.settings.round_seconds == 9


@pytest.mark.parametrize("change", [{"host": "other.test"}, {"port": 7000}, {"bind": "::"}])
def test_a_new_server_reconnects_that_network_alone_and_its_match_goes_on(world, change):
    bot = world(networks=("home", "away"))
    puzzle = bot.tell("ann", "!hint Rome : City")[-1].partition("[unscramble]")[2]
    changed(bot, **change)
    assert [len(net.dials) for net in bot.networks.values()] == [2, 1]
    assert bot.heard()[-1].endswith(puzzle)
    assert interruptions(bot) == ["link"]


def test_a_new_pace_holds_at_once(world):
    bot = world(network={"channels": ["#games", "#b"]})
    changed(bot, flood={"burst": 1, "per_second": 0.1})
    bot.wait(20)
    assert bot.say("ann", "!about")
    assert not bot.say("bob", "!about", "#b")
    assert len(bot.net.dials) == 1


def test_networks_come_and_go(world):
    bot = world(networks=("home", "away"))
    bot.say("ann", "!scramble")
    home = bot.document["networks"].pop("home")
    bot.reload()
    assert bot.net.link is None
    assert bot.matches()[0].status == "abandoned"
    bot.wait(600)
    bot.document["networks"]["home"] = home
    bot.reload()
    assert [len(net.dials) for net in bot.networks.values()] == [2, 1]
    assert "[unscramble]" in bot.say("ann", "!scramble")[-1]
    bot.stop()


def test_a_channel_moves_to_a_new_connection_only_between_matches(world):
    bot = world(network={"channels": ["#games", "#b"]})
    bot.say("ann", "!scramble")
    bot.say("op", "!scramble", "#b", status="@")
    changed(bot, connections=2)
    bot.wait(20)
    assert bot.net.joined == {"#games", "#b"}
    bot.say("op", "!stop", "#b")
    bot.wait(5)
    assert (bot.net.joined, bot.net.side("quiz2").joined) == ({"#games"}, {"#b"})
    assert interruptions(bot) == []


def test_a_match_outlives_its_connections_removal(world):
    bot = world(network={"channels": ["#games", "#b"], "connections": 2})
    bot.net.join("ann", "#b")
    bot.tell("ann", "!hint Paris : Capital")
    changed(bot, connections=1)
    bot.wait(1)
    assert bot.net.side("quiz2").link is None
    assert "Correct bob" in bot.say("bob", "paris", "#b")[-1]


def test_another_log_is_refused_and_nothing_changes(world):
    bot = world()
    bot.document["database"] = "other.db"
    with pytest.raises(Mistake, match="database: another log takes a restart"):
        changed(bot, channels=["#new"])
    assert list(bot.bot.networks["home"].channels) == ["#games"]


def test_a_bank_that_no_longer_suits_its_game_is_refused(tmp_path):
    def loaded(questions):
        (tmp_path / "questions.txt").write_text(questions)
        document = {"networks": {"home": {"host": "irc.test", "channels": "#games", "tls": False}}}
        config = from_document(document, tmp_path, SETTINGS)
        return config, prepare(config).library

    good, useless = (
        loaded("Capital of Italy?#Rome#Oslo#Bern#A\n"),
        loaded("Capital of Italy?#Rome\n"),
    )
    refuse_losses(*useless, *useless)
    refuse_losses(*useless, *good)
    with pytest.raises(Mistake, match=r"one_vs_100\.questions: for #games on home: none"):
        refuse_losses(*good, *useless)
