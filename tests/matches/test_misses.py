"""A known player's wrong guess takes a short way, which must lead where the long one does."""

import pytest

from quizlog.matches.runner import MatchRunner
from tests.support.banks import trivia_bank
from tests.support.world import World


def guess(bot, nick, *texts):
    for text in texts:
        bot.wait(0.25)
        bot.say(nick, text)


def play(bot, start):
    start(bot)
    guess(bot, "ann", "oslo", "rome", "!nothing")
    guess(bot, "host", "bern", "wien")
    bot.net.rename("ann", "anna")
    guess(bot, "anna", "riga", "prag")
    bot.net.log_in("anna", "Ada")
    guess(bot, "anna", "lima", "baku")
    guess(bot, "bob", *map(str, range(33)))
    bot.restart(after=2)
    guess(bot, "anna", "bonn", "kiel", "paris", "late", "later")
    bot.say("op", "!stop", status="@")
    return bot.replay()["events"]


@pytest.mark.parametrize(
    "start",
    [
        lambda bot: bot.tell("host", "!hint Paris : Capital"),
        lambda bot: bot.say("host", "!trivia"),
    ],
    ids=["hint", "trivia"],
)
def test_the_log_is_the_same_either_way(tmp_path, monkeypatch, start):
    taken, logs, note_miss = [], [], MatchRunner.note_miss

    def counted(runner, channel, heard):
        taken.append(note_miss(runner, channel, heard))
        return taken[-1]

    for name, way in (("short", counted), ("long", lambda runner, channel, heard: False)):
        monkeypatch.setattr(MatchRunner, "note_miss", way)
        (folder := tmp_path / name).mkdir()
        bot = World(folder, trivia=trivia_bank(folder, "Capital?*Paris"))
        logs.append([event for event in play(bot, start) if event["type"] != "match.ended"])
        bot.kill()
    assert sum(taken) > 30
    assert logs[0] == logs[1]


def test_whoever_turns_out_to_share_the_hosts_address_is_no_longer_judged(world):
    bot = world()
    bot.net.join("ann", address="same@host.test")
    bot.net.join("setter", address="same@host.test")
    bot.tell("host", "!hint Paris : Capital")
    guess(bot, "ann", "oslo", "rome")
    bot.tell("setter", "!hint Bern : Capital")
    guess(bot, "bob", "paris")
    guess(bot, "ann", "oslo")
    bot.say("op", "!stop", status="@")
    assert [each["verdict"] for each in bot.events("attempt")][-2:] == ["right", "refused"]
