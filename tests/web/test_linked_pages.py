"""The pages of a Quiz night in #games on two networks."""

import json
import re
from datetime import datetime

import pytest

from quizlog.web.routes import READING
from tests.history.test_season_scenarios import at
from tests.matches.test_linked_nights import night as night
from tests.matches.test_linked_nights import play
from tests.matches.test_linked_nights import sides as sides
from tests.support.nights import ANSWERS
from tests.web.browsing import serving, tab
from tests.web.test_scoreboard import BEYOND

pytestmark = pytest.mark.slow

# What would tell of each channel.
TELLING = {"home": ("home", "ann", "bob", "Owls"), "away": ("away", "xavi", "yara", "Füchse")}


@pytest.fixture
def pages(visitor):
    """`pages(bot, "home")` is for the public, with that network's channel shown."""

    def make(bot, *shown):
        config = "".join(
            f'[networks.{name}]\nhost = "irc.test"\nchannels = ["#games"]\n'
            f"defaults.public = {json.dumps(name in shown)}\n"
            for name in TELLING
        )
        return visitor(
            config=config,
            now=lambda zone: datetime.fromtimestamp(bot.clock.utc(), zone),
            public=bool(shown),
        )

    return make


def everything(site, match):
    """The answers to every route, asked for the match and everyone in it, and what they link."""
    names = (*TELLING["home"], *TELLING["away"], "2027-01")
    paths = {
        re.sub("<.*>", "1", route.replace("<match>", id_).replace("<name>", name))
        for route in READING
        for id_ in (match, "last")
        for name in names
    }
    # Error pages are left out, since they may repeat the name that was asked for.
    found = site.crawl(*(path for path in paths if site.ask(path).status == 200))
    return " ".join(text for path, text in found.items() if not path.startswith("/static/"))


@pytest.mark.parametrize("shown", [["home"], ["away"], ["home", "away"]])
def test_no_route_tells_the_public_of_a_channel_that_is_not_public(night, pages, shown):
    bot, away = night(season="month")
    match, site = bot.match.id, pages(bot, *shown)
    play(bot, away, ANSWERS[:2])
    away.say("xavi", "!dispute too easy")
    bot.say("ann", "!report too hard")
    bot.say("op", "!award 1 ann near enough")
    bot.until("answer")
    live = everything(site, match)
    play(bot, away, ANSWERS[2:])
    at(bot, "2027-02-01T00:00Z")
    for seen in (live, everything(site, match)):
        words = set(re.findall(r"\w+", seen))
        for network, telling in TELLING.items():
            if network not in shown:
                assert words.isdisjoint([match, *telling])
            elif len(shown) == 2:
                assert words.issuperset([match, *telling])


def test_the_scoreboard_waits_for_the_slowest_channel_and_ranks_the_channels(night, pages):
    bot, away = night()
    site = pages(bot)
    play(bot, away, ANSWERS[:1])
    bot.channel(network="away").client.session.outbox.hold("#games", bot.time.seconds() + 15)
    bot.wait(10)
    assert "Cairo" in bot.heard()[-1]
    waiting = site.text("/scoreboard")
    assert ("Cairo" in waiting, "Question 1 of 4" in waiting) == (False, True)
    bot.wait(6)
    shown = site.text("/scoreboard?network=away")
    assert "Cairo" in shown
    assert "away/#games 1.0 home/#games 0.0" in shown


def test_a_round_has_each_attempts_channel_and_its_time_on_that_clock(night, pages):
    bot, away = night()
    bot.channel(network="away").client.session.outbox.hold("#games", bot.time.seconds() + 10.5)
    bot.wait(4.5)
    bot.tell("ann", "!say Rome")
    bot.wait(8)
    away.tell("xavi", "!say Rome")
    shown = pages(bot).text("/matches/last/rounds/1")
    assert "linked with away/#games" in shown
    assert re.search(r"ann home/#games .* 4.000 s xavi away/#games .* 2.000 s", shown)
    assert "ahead of" not in shown


def test_a_crowded_scoreboard_with_its_channels_fits_a_projector(night, browser):
    bot, away = night()
    for number in range(30):
        bot.say(f"p{number}", f"!team The rather long team name {number}")
    play(bot, away, ANSWERS[:1])
    screen = {"viewport": {"width": 1280, "height": 720}}
    with serving(bot) as site, tab(browser, site, **screen) as page:
        page.goto("/scoreboard")
        assert page.get_by_text("away/#games").is_visible()
        assert page.evaluate(BEYOND) <= 0
