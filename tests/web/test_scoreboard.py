"""Quiz night's scoreboard."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from quizlog.web.access import Access
from quizlog.web.site import Site
from tests.support.matches import hint_round
from tests.support.nights import ANSWERS, friday
from tests.support.world import World
from tests.web.browsing import await_news, serving, tab
from tests.web.visitor import Visitor

MARKUP = "<img src=x onerror=alert(1)>"
# How far the furthest part of the page reaches beyond the window.
BEYOND = """() => Math.max(...[...document.querySelectorAll("main *:not(.name *)")].map((each) => {
  const box = each.getBoundingClientRect();
  return Math.max(-box.top, -box.left, box.right - innerWidth, box.bottom - innerHeight);
}))"""


def begin(world, teams=(("ann", "Owls"), ("bob", MARKUP))):
    world.say("quinn", "!quiznight friday")
    for nick, team in teams:
        world.say(nick, f"!team {team}")


def answer(world, **texts):
    world.until("answer")
    for nick, text in texts.items():
        world.wait(1)
        world.tell(nick, f"!say {text}")


@pytest.fixture
def night(world, visitor, tmp_path):
    """A night in sign-up, and pages that share its clock."""

    def make(**options):
        bot, pages = world(**friday(tmp_path), **options), visitor()
        access = Access((bot.config.database,))
        pages.site = Site(access, lambda zone: datetime.fromtimestamp(bot.clock.utc(), zone))
        begin(bot)
        return bot, pages

    return make


def marks(page):
    return re.findall(r'<b>([^<]*)</b></span>\s*<span class="mark"[^>]*label="([^"]*)"', page)


def test_from_sign_up_to_the_chart(night):
    world, pages = night()
    assert "Sign up with !team NAME" in pages.text("/scoreboard")
    world.say("quinn", "!go")
    answer(world, ann="Rome")
    world.wait(9)
    live = pages.page("/scoreboard")
    assert "Part 1: Places · Question 1 of 4" in live
    assert "What is the capital of Italy?" in live
    assert 19_000 <= int(re.search(r'data-left="(\d+)"', live)[1]) <= 20_000
    assert marks(live) == [("Owls", "has answered")]
    assert ("Rome" in live, MARKUP in live) == (False, False)
    answer(world, bob="Milan")
    revealed = pages.page("/scoreboard")
    assert ("Rome" in revealed, "data-left" in revealed) == (True, False)
    assert marks(revealed) == [("Owls", "had it right")]
    for right in ANSWERS[1:]:
        answer(world, ann="a" if right == "four" else "no", bob=right)
    world.wait(60)
    assert f"Won by {MARKUP}" in pages.text("/scoreboard")
    lines = re.findall(r'points="([^"]*)"', pages.page("/scoreboard"))
    heights = [round(float(point.split(",")[1])) for point in lines[-1].split()]
    assert heights == [100, 100, 66, 33, 0]
    assert "Scoreboard and chart" in pages.text("/matches/last")


def test_it_says_why_equal_points_have_different_ranks(night):
    world, pages = night()
    world.say("quinn", "!go")
    assert "Time breaks a tie" not in pages.text("/scoreboard")
    answer(world, ann="Rome", bob="Rome")
    assert "Time breaks a tie" in pages.text("/scoreboard")


def test_a_live_page_is_the_same_after_a_right_answer_as_after_a_wrong_one(tmp_path):
    pages = []
    for text in ("Rome", "Oslo"):
        (folder := tmp_path / text).mkdir()
        bot = World(folder, **friday(folder))
        begin(bot)
        bot.say("quinn", "!go")
        answer(bot, ann=text)
        pages.append(Visitor(folder).page("/scoreboard"))
        bot.kill()
    assert "has answered" in pages[0]
    assert pages[0] == pages[1]


def test_a_pause_stops_the_clock_and_a_void_question_says_so(night):
    world, pages = night()
    world.say("quinn", "!go")
    answer(world, ann="Rome")
    world.request("rule", {"kind": "void", "match": "last", "round": 1, "by": "x", "reason": "y"})
    assert "This question does not count" in pages.text("/scoreboard")
    assert marks(pages.page("/scoreboard")) == []
    world.say("quinn", "!pause")
    paused = pages.page("/scoreboard")
    assert ("Play is paused" in paused, "data-left" in paused) == (True, False)


def test_it_has_the_channels_language_unless_the_address_names_another(night):
    _, pages = night(language="de")
    assert "Mach mit: !team NAME" in pages.text("/scoreboard")
    assert "Iscriviti con !team NOME" in pages.text("/matches/last/scoreboard?language=it")
    assert "one of en, de, it" in pages.text("/scoreboard?language=fr", 400)


def test_where_there_is_no_quiz_night(world, visitor):
    hint_round(world(), "ann")
    assert "No quiz night has begun yet" in visitor().text("/scoreboard")
    assert "no such scoreboard" in visitor().text("/matches/last/scoreboard", 404)
    assert "Scoreboard" not in visitor().text("/matches/last")


def test_on_a_projector_it_waits_counts_down_follows_play_and_fits(browser, world, tmp_path):
    bot = world(**friday(tmp_path))
    screen = {"viewport": {"width": 1280, "height": 720}}
    with serving(bot) as site, tab(browser, site, **screen) as page:
        page.clock.install()
        page.goto("/scoreboard?channel=%23games")
        begin(bot, [(f"p{n}", f"The rather long team name {n}") for n in range(30)])
        await_news(page, page.get_by_text("Sign up with"))
        bot.say("quinn", "!go")
        answer(bot, p0="Rome")
        await_news(page, page.get_by_label("has answered"))
        expect(page.get_by_text("Further teams: 4")).to_be_visible()
        assert page.evaluate(BEYOND) <= 0
        page.clock.run_for(31_000)
        expect(page.get_by_role("timer")).to_have_text("0")
        bot.wait(300)
        await_news(page, page.get_by_label("Points after each question"))
        assert page.evaluate(BEYOND) <= 0
        bot.wait(60)
        begin(bot)
        await_news(page, page.get_by_text("Owls"))
