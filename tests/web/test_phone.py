"""The pages in Chromium at a phone's width, with the usual text size and with twice that."""

import pytest
from playwright.sync_api import expect

from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round
from tests.support.world import World
from tests.web.browsing import await_news, serving, tab

LONG_CHANNEL = "#" + "thirtyletters".ljust(30, "w")
WALL = [f"player{n:02}" for n in range(36)]
# The words, in the elements of a selector, that begin on one line and end on another.
BROKEN_WORDS = """(elements) => elements.flatMap((element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
})"""
IS_UNCOVERED = """(element) => {
    const { left, top, bottom } = element.getClientRects()[0];
    const shown = (y) => element.contains(document.elementFromPoint(left + 2, y));
    return shown(top + 2) && shown(bottom - 2);
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    wall_banks(folder)
    network = {"channels": ["#games", LONG_CHANNEL]}
    world = World(folder, network, challenger=challenger_bank(folder, 2))
    finish_challenge(challenge(world), ann=4, bob=2)
    world.wait(10)
    wall_round(world, WALL)
    for nick in WALL:
        world.tell(nick, "b" if nick in WALL[::3] else "a")
    world.until("contestant")
    world.say("ann", "!say b")
    world.wait(10)
    world.net.join("host", LONG_CHANNEL)
    hint_round(world, "ann", channel=LONG_CHANNEL)
    world.say("bob", "!dispute I lagged", LONG_CHANNEL)
    with serving(world):
        yield world


@pytest.fixture(params=[16, 32], ids=["usual text", "large text"])
def phone(request, browser, site):
    with tab(browser, site, viewport={"width": 390, "height": 760}) as page:
        sizes = {"fontSizes": {"standard": request.param}}
        page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
        yield page


def test_no_page_is_wider_than_a_phone_or_breaks_a_menus_word(phone, site):
    phone.set_viewport_size({"width": 360, "height": 700})
    wall = f"/matches/{site.ids['one_vs_100']}"
    lists = ("/", "/top", "/top?game=challenger", "/players/ann", "/disputes")
    for target in (*lists, wall, f"{wall}/rounds/2", f"/matches/{site.ids['hint']}"):
        phone.goto(target)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, target
        assert phone.locator("nav, button, th").evaluate_all(BROKEN_WORDS) == [], target


def test_a_long_channel_name_leaves_room_for_the_rest_of_its_row(phone):
    phone.goto("/")
    assert phone.locator(".matches td:not(:nth-child(2))").evaluate_all(BROKEN_WORDS) == []


def test_a_copied_link_shows_its_step_and_the_scores(phone, site):
    match = f"/matches/{site.ids['challenger']}"
    phone.goto(match)
    copied = phone.locator("#round-6 .steps a").last.get_attribute("href")
    for link in (copied, copied.partition("#")[0], "#round-6"):
        phone.goto("about:blank")
        phone.goto(match + link)
        expect(phone.locator(".board li").first).to_be_in_viewport()
        linked = "#round-6 h2 a" if link == "#round-6" else "[aria-current=step] a"
        assert phone.locator(linked).evaluate(IS_UNCOVERED), link


def test_a_followed_match_shows_the_scores(phone, site):
    phone.clock.install()
    phone.goto(f"/matches/{site.ids['hint']}")
    latest = phone.locator("[id^=round-]").count() + 3
    for number in range(latest - 3, latest):
        hint_round(site, f"player{number}", channel=LONG_CHANNEL)
    await_news(phone, phone.locator(f"#round-{latest}"))
    expect(phone.locator(".board li").first).to_be_in_viewport()
    assert phone.locator("[aria-current=step] a").evaluate(IS_UNCOVERED)


def test_the_pinned_cards_cover_neither_a_tapped_round_nor_the_focus(phone, site):
    phone.goto(f"/matches/{site.ids['challenger']}")
    phone.get_by_label("Rounds").get_by_text("5", exact=True).click()
    assert phone.locator("#round-5 h2 a").evaluate(IS_UNCOVERED)
    for key in ["Shift+Tab"] * 8 + ["Tab"] * 16:
        phone.keyboard.press(key)
        assert phone.locator(":focus").evaluate(IS_UNCOVERED)


def test_a_large_wall_shows_every_name_in_full(phone, site):
    phone.goto(f"/matches/{site.ids['one_vs_100']}")
    readable = phone.locator(".grid li:visible").evaluate_all(
        """(seats) => seats.filter((seat) => {
            const { fontSize, color } = getComputedStyle(seat);
            const isWhole = seat.scrollWidth <= seat.clientWidth;
            return isWhole && parseFloat(fontSize) >= 11 && color !== "rgba(0, 0, 0, 0)";
        }).map((seat) => seat.textContent)"""
    )
    assert sorted(readable) == WALL
    expect(phone.locator(".grid li.out")).to_have_count(12)
