"""What the channel is told when the server will not take a notice."""

import pytest

from tests.support.banks import wall_banks


@pytest.fixture
def bot(world, tmp_path):
    """On a server whose targets are used up."""
    wall_banks(tmp_path)
    bot = world(version="solanum-1.0", network={"flood": {}})
    for number in range(9):
        bot.wait(3)
        bot.say(f"p{number}", "!say a")
    bot.wait(10)
    bot.heard()
    return bot


def test_a_refusal_is_said_in_the_channel(bot):
    assert bot.say("ann", "!say a") == [
        "<quiz> For ann: No game is running in #games. !help lists them."
    ]


def test_a_moderators_list_is_not(bot):
    assert bot.say("op", "!reports", status="@") == [
        "<quiz> For op: The server will not let me write to you just now. Try again in a minute."
    ]


def test_nothing_shows_that_an_onlookers_guess_was_right(bot):
    for nick, text in (("p0", "!1vs100"), ("p0", "!play"), ("p1", "!play")):
        bot.say(nick, text)
    bot.until("selection")
    bot.wait(8)
    bot.say("late1", "!play")
    bot.wait(4)
    assert bot.say("late2", "!play")[0].startswith("<quiz> For late2: Sign-up is over.")
    bot.wait(4)
    assert bot.say("onlooker", "go") == []
    assert bot.channel().client.session.outbox.load.replies_dropped == 1
