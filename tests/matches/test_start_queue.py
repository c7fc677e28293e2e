"""Starts beyond what a connection carries wait in a queue."""

import logging

import pytest

from quizlog.runtime.status import survey
from tests.support.banks import trivia_bank

CHANNELS = ["#games", *(f"#c{number}" for number in range(1, 12))]
# It carries eight matches of Trivia.
PUBLIC = {"flood": {"burst": 4, "per_second": 0.5}, "channels": CHANNELS}


@pytest.fixture
def quiet(world, tmp_path):
    def make(**settings):
        bank = trivia_bank(tmp_path, *(f"Question {number}?*Rome" for number in range(200)))
        bot = world(network=PUBLIC, trivia=bank | settings)
        bot.wait(90)
        return bot

    return make


@pytest.fixture
def full(quiet):
    bot = quiet()
    for number, channel in enumerate(CHANNELS[:8]):
        bot.say(f"op{number}", "!trivia 0", channel, status="@")
    bot.wait(15)
    bot.heard()
    return bot


def told(bot, target):
    bot.wait(10)
    own, said = f"For {target}: ", bot.net.said
    return " ".join(t.removeprefix(own) for to, t in said if to == target or t.startswith(own))


def playing(bot):
    return [channel for channel in CHANNELS if bot.runner(channel)]


def test_one_too_many_is_told_its_place_and_starts_when_there_is_room(full):
    full.say("ann", "!trivia 3", "#c8")
    full.say("bob", "!trivia", "#c9")
    assert "#c8 is number 1 in the queue, and Trivia starts by itself" in told(full, "#c8")
    assert "#c9 is number 2 in the queue" in told(full, "#c9")
    assert playing(full) == CHANNELS[:8]
    (warning,) = survey(full.bot).warnings
    assert "starts are waiting for room (2)" in warning
    full.net.rename("ann", "anna")
    full.say("op0", "!stop")
    full.say("op0", "!trivia")
    assert "3 questions" in told(full, "#c8")
    assert playing(full) == CHANNELS[1:9]
    assert "#games is number 3 in the queue" in told(full, "#games")


def test_a_start_that_would_be_refused_is_refused_at_once(full):
    full.say("ann", "!trivia 500", "#c8")
    assert told(full, "ann").startswith("Type !trivia and 1 to 100 rounds")
    assert survey(full.bot).links[0].starts_waiting == 0


def test_only_its_starter_or_an_operator_calls_a_start_off(full):
    full.say("ann", "!trivia", "#c8")
    full.say("bob", "!scramble", "#c8")
    full.say("bob", "!stop", "#c8")
    assert "#c8 is number 1 in the queue already, for Trivia." in told(full, "bob")
    assert "Only its starter" in told(full, "bob")
    full.say("ann", "!stop", "#c8")
    assert "The start of Trivia is called off." in told(full, "#c8")
    full.say("op0", "!stop")
    full.wait(10)
    assert not full.runner("#c8")


def test_a_start_is_called_off_when_its_starter_has_gone(full):
    full.say("ann", "!trivia", "#c8")
    full.net.quit("ann")
    assert "The start of Trivia is called off." in told(full, "#c8")


def test_one_persons_matches_keep_only_that_person_out(quiet):
    bot = quiet()
    for channel in CHANNELS[:6]:
        bot.net.join("hog", channel)
        bot.say("hog", "!challenger 30", channel)
    assert playing(bot) == CHANNELS[:5]
    for number, channel in enumerate(CHANNELS[6:]):
        bot.say(f"ann{number}", "!trivia", channel)
    assert playing(bot) == CHANNELS[:5] + CHANNELS[6:]


def test_autostart_waits_too_and_a_lurker_takes_no_room_from_players(quiet, caplog):
    bot = quiet(autostart=True)
    with caplog.at_level(logging.WARNING):
        for channel in CHANNELS[:10]:
            bot.net.join("lurker", channel)
        bot.wait(0)
    assert playing(bot) == CHANNELS[:8]
    assert caplog.messages == [
        f"home #c{7 + place}: the connection is full, so autostart of Trivia is number {place}"
        " in the queue"
        for place in (1, 2)
    ]
    bot.net.join("ann", "#c10")
    bot.say("bob", "!trivia", "#c9")
    assert playing(bot) == [*CHANNELS[:8], "#c9", "#c10"]


def test_a_match_that_waits_for_a_host_takes_no_room(world):
    bot = world(network=PUBLIC | {"flood": {"burst": 20, "per_second": 0.1}})
    bot.wait(400)
    bot.tell("host", "!hint Paris : Capital")
    bot.say("ann", "paris")
    bot.say("bob", "!challenger", "#c1")
    bot.wait(115)
    assert playing(bot) == ["#games"]
    bot.wait(10)
    assert playing(bot) == ["#games", "#c1"]


def test_a_start_in_a_channel_that_has_banned_the_bot_blocks_nobody_and_expires(full):
    full.say("ann", "!trivia", "#c8")
    full.net.banned.add("#c8")
    full.net.kick_bot("#c8")
    full.say("op0", "!stop")
    full.say("bob", "!trivia", "#c9")
    assert full.runner("#c9")
    full.wait(1810)
    assert survey(full.bot).links[0].starts_waiting == 0


def test_interrupted_matches_keep_their_room(quiet):
    bot = quiet()
    for number, channel in enumerate(reversed(CHANNELS)):
        bot.say(f"ann{number}", "!trivia 0", channel)
    bot.net.reachable = False
    bot.net.drop()
    bot.wait(130)
    bot.net.reachable = True
    while not bot.channel("#c11").is_joined:
        bot.wait(1)
    assert playing(bot) == CHANNELS[4:]
