import msgspec
import pytest

from quizlog.runtime.status import survey


def test_a_healthy_bot_shows_its_links_and_matches(world):
    bot = world(network={"channels": ["#games", "#b", "#c"], "connections": 2})
    bot.say("ann", "!scramble")
    status = survey(bot.bot)
    assert (status.healthy, status.problems, status.warnings) == (True, [], [])
    assert [(link.nick, link.joined, link.lag_seconds) for link in status.links] == [
        ("quiz", 2, 0),
        ("quiz2", 1, None),
    ]
    assert [(match.id, match.game) for match in status.matches] == [(bot.match.id, "hint")]


def test_each_trouble_is_named_with_its_cause(world):
    bot = world(network={"channels": ["#games", "#b", "#c"], "connections": 2})
    bot.net.muted.add("#games")
    bot.say("ann", "!scramble")
    bot.net.banned.add("#c")
    bot.net.kick_bot("#c")
    bot.net.side("quiz2").reachable = False
    bot.net.side("quiz2").drop()
    bot.wait(5)
    status = survey(bot.bot)
    assert not status.healthy
    assert status.problems == [
        "home quiz2: cannot reach irc.test port 6667: Connection was refused by other side",
        "home #games: the bot cannot be heard",
        "home #c: not joined: You are banned",
    ]
    assert status.matches[0].status == "interrupted"


def test_the_status_is_the_same_whatever_was_picked(world, tmp_path):
    shown = []
    for pick in "1234":
        bot = world()
        for nick, text in (("ann", "!challenger"), ("bob", "!play"), ("ann", "!go")):
            bot.say(nick, text)
        bot.wait(5)
        bot.tell("ann", f"!say {pick}")
        assert bot.match.live_round.picks
        shown.append(msgspec.json.encode(survey(bot.bot)))
        bot.kill()
        for path in tmp_path.iterdir():
            path.unlink()
    assert len(set(shown)) == 1


@pytest.mark.parametrize(
    ("version", "opped", "options", "advice"),
    [
        ("InspIRCd-3", False, {}, []),
        ("solanum-1.0", True, {}, []),
        ("solanum-1.0", False, {}, ["have the bot opped", "have the bot voiced"]),
        ("solanum-1.0", True, {"voice_players": False}, ['set voice_players = "auto"']),
        ("solanum-1.0", True, {"network": {}}, ["`exempt = true` if the server has lifted it"]),
        ("hybrid-7+oftc1", True, {}, ["5 at a time, so a large wall is slow"]),
    ],
)
def test_advice_names_what_will_hurt_play(world, version, opped, options, advice):
    bot = world(version=version, **{"network": {"flood": {}}} | options)
    bot.net.opped = {"#games"} if opped else set()
    bot.restart()
    bot.wait(20)
    status = survey(bot.bot)
    assert status.healthy
    assert len(status.advice) == len(advice)
    assert all(map(str.endswith, status.advice, advice))


def test_channels_that_need_the_same_advice_share_a_line(world):
    bot = world(network={"channels": ["#games", "#b"]})
    for channel in ("#games", "#b"):
        bot.net.send(f":op!o@o MODE {channel} +m")
    bot.wait(0)
    status = survey(bot.bot)
    assert status.links[0].profile == "ngIRCd"
    assert status.advice == ["home #games #b: +m: the bot cannot speak; have it voiced"]
