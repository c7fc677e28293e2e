"""The real `quizlog web` in headless Chromium, beside a bot that is still writing its log."""

import re

import pytest
from playwright.sync_api import expect

from quizlog.games.registry import GAMES
from tests.support.banks import challenger_bank, trivia_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, trivia_round, wall_round
from tests.support.nights import ANSWERS, friday
from tests.support.world import World
from tests.web.browsing import await_news, serving, tab

NICK = "'\"><svg/onload=alert(1)>"
QUESTION = "</p><script>alert(2)</script> {{ 7 * 7 }} &amp;"
GUESS = '"><img src=x onerror=alert(3)>'


def hint(world):
    for nick in ("ann", "bob", "ann"):
        hint_round(world, nick)


def one_vs_100(world):
    wall_round(world, ("bob", "cat", "dan"))
    for picks, said in ((["a", "a", "b"], "!jolly"), (["a", "c"], "!say b")):
        world.until("wall")
        for nick, pick in zip(("bob", "cat", "dan"), picks, strict=False):
            world.tell(nick, pick)
        world.until("contestant")
        world.say("ann", said)


def challenger(world):
    finish_challenge(challenge(world), ann=1, bob=2)


def trivia(world):
    world.say("ann", "!trivia 2")
    world.until("question")
    world.wait(16)
    for nick in ("ann", "bob"):
        trivia_round(world, nick)


def quiz_night(world):
    world.say("ann", "!quiznight friday")
    world.say("ann", "!team Owls")
    world.say("bob", "!team Foxes")
    world.say("ann", "!go")
    for number, answer in enumerate(ANSWERS):
        world.until("answer")
        world.tell("ann", f"!say {answer if number < 1 else 'a'}")
        world.tell("bob", f"!say {answer if number > 0 else 'Oslo'}")


# How each game is played, and some of the states that stepping must show, in order.
MATCHES = {
    hint: [
        "Board: ann 1",
        "Board: ann 1, bob 1",
        "Board: ann 2, bob 1",
        "Points won: ann 2, bob 1",
    ],
    one_vs_100: [
        "Jokers left 3 of 3: pass, two answers, one removed",
        "Wall 3 of 3: bob, cat, dan",
        "Jokers left 2 of 3: (pass), two answers, one removed",
        "Wall 2 of 3: bob, cat, (dan)",
        "Wall 1 of 3: bob, (cat), (dan)",
    ],
    challenger: ["Board: ann 0, bob 0", "Board: ann 1, bob 1", "Board: bob 2, ann 1"],
    trivia: ["Board: ann 2", "Board: bob 3, ann 2"],
    quiz_night: ["Board: Owls 1, Foxes 0", "Board: Foxes 3, Owls 1"],
}
# Each visible panel as a line, with what is out or spent in brackets.
PANELS = """() => [...document.querySelectorAll(".panel")].filter((p) => p.checkVisibility()).map(
    (panel) => (panel.querySelector("h3")?.textContent ?? "") + ": "
        + [...panel.querySelectorAll("li")].filter((item) => item.checkVisibility()).map((item) => {
            const text = [...item.childNodes].map((n) => n.textContent).filter(Boolean).join(" ");
            return item.classList.contains("out") ? `(${text})` : text;
        }).join(", "))"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A world that has played each game, with `address` and `ids`."""
    folder = tmp_path_factory.mktemp("site")
    wall_banks(folder)
    banks = {
        "challenger": challenger_bank(folder, 2),
        "trivia": trivia_bank(folder, "A?*alpine", "B?*bridge"),
    }
    world = World(folder, hint={"winning_score": 2}, **banks, **friday(folder))
    for play in MATCHES:
        play(world)
        world.wait(10)
    with serving(world):
        yield world


def test_every_game_is_stepped_through():
    assert {play.__name__ for play in MATCHES} == GAMES.keys()


@pytest.mark.parametrize("play", MATCHES)
def test_stepping_by_keyboard_shows_each_state(page, site, play):
    page.goto(f"/matches/{site.ids[play.__name__]}")
    expect(page.get_by_text("Chain verifies")).to_be_visible()
    at_the_end, steps = page.evaluate(PANELS), page.locator(".steps li").count()
    page.get_by_label("First step").press("Enter")
    seen = []
    for _ in range(steps - 1):
        page.keyboard.press("ArrowRight")
        seen += page.evaluate(PANELS)
    in_order = iter(seen)
    assert all(state in in_order for state in MATCHES[play]), list(dict.fromkeys(seen))
    assert page.evaluate(PANELS) == at_the_end
    expect(page.locator(".steps li").last).to_have_attribute("aria-current", "step")


def test_scrubbing_and_playing_make_a_link_that_works_without_scripts(browser, site, page):
    page.clock.install()
    page.goto(f"/matches/{site.ids['one_vs_100']}")
    page.clock.pause_at(4_000_000_000)
    page.get_by_role("slider").fill("9")
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(3 * 700)
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(5000)
    expect(page.locator(".position")).to_contain_text("13 / ")
    with tab(browser, site, java_script_enabled=False) as plain:
        plain.goto(page.url)
        for _ in range(2):
            for part in (".state", ".position", "[aria-current=step]"):
                assert plain.locator(part).inner_text() == page.locator(part).inner_text()
            for each in (page, plain):
                each.get_by_label("Step forward").click()
            plain.wait_for_load_state()


@pytest.mark.parametrize("target", ["/?channel=%23games", "/top?game=hint&channel=%23games"])
def test_back_shows_the_filters_of_the_earlier_list(page, target):
    def fields():
        return page.evaluate("[...new FormData(document.querySelector('.filters'))]")

    def change():
        page.locator("[name=channel]").select_option("")
        page.locator("[name=player]").fill("bob")

    page.goto(target)
    earlier = fields()
    change()
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**player=bob**")
    page.go_back()
    assert fields() == earlier
    # Playwright turns off the cache from which a browser may bring the page back whole.
    change()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert fields() == earlier


def test_filtering_keeps_the_period_until_a_date_replaces_it(page):
    page.goto("/?period=day")
    page.locator("[name=game]").select_option("hint")
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**game=hint**")
    assert "period=day" in page.url
    page.get_by_label("From").fill("2027-01-01")
    expect(page.locator("[name=period]")).to_have_value("")


def test_the_address_of_the_last_match_names_it(page, site):
    last = f"{site.address}/matches/{site.matches()[0].id}"
    for rest in ("?at=16", "/rounds/1", "/"):
        page.goto(f"/matches/last{rest}")
        assert page.url == last + rest


def test_the_state_follows_the_fragment(page, site):
    match = f"/matches/{site.ids['hint']}"
    page.goto(f"{match}#round-1")
    assert "Board: ann 1" in page.evaluate(PANELS)
    page.goto(f"{match}#round-2")
    expect(page.locator(".index [aria-current]")).to_have_text("2")
    assert "Board: ann 1, bob 1" in page.evaluate(PANELS)
    page.go_back()
    expect(page.locator(".index [aria-current]")).to_have_text("1")
    # With a moment of another round still in the address.
    copied = page.locator(".index a").first.get_attribute("href")
    page.goto(match + copied.replace("#round-1", "#round-2"))
    assert "Board: ann 1, bob 1" in page.evaluate(PANELS)
    assert page.url.endswith(page.locator(".index a").nth(1).get_attribute("href"))


def test_enter_on_a_rounds_number_takes_the_focus_there(page, site):
    page.goto(f"/matches/{site.ids['challenger']}")
    page.get_by_label("Rounds").get_by_text("3", exact=True).press("Enter")
    expect(page.get_by_role("link", name="Round 3", exact=True)).to_be_focused()


def test_the_space_bar_presses_each_control(page, site):
    page.goto(f"/matches/{site.ids['challenger']}")
    for name, place in (("First step", 1), ("Step forward", 2), ("Step back", 1)):
        page.get_by_role("button", name=name).press("Space")
        expect(page.locator(".position span")).to_have_text(re.compile(f"^{place} / "))
        assert page.evaluate("scrollY") == 0


def test_markup_stays_text(page, site):
    site.tell("host", f"hint Rome : {QUESTION}")
    site.say(NICK, GUESS)
    site.say(NICK, "rome")
    site.say(NICK, f"!dispute {GUESS}")
    hint_round(site, NICK)
    match = f"/matches/{site.matches()[0].id}"
    (player,) = site.reader.query("SELECT id FROM players WHERE name = ?", [NICK])[0]
    for target, texts in {
        match: (NICK, QUESTION, GUESS),
        f"{match}/rounds/1": (NICK, QUESTION, GUESS),
        f"/?channel={GUESS}&player={GUESS}": (GUESS,),
        "/": (NICK, GUESS),
        "/top?game=hint": (NICK,),
        f"/players/{player}": (NICK,),
        f"/?player={player}": (NICK,),
        f"/top?game=hint&player={NICK[:-1]}": (NICK,),
    }.items():
        page.goto(target)
        if target == match:
            page.get_by_label("Step back").click()
        assert all(text in page.locator("main").text_content() for text in texts), target
        assert page.locator("main :is(script, img, [onload], [onerror])").count() == 0


def test_a_running_match_updates_and_its_live_answer_is_in_no_response(page, site):
    site.wait(10)
    site.tell("host", "hint Zanzibar : An island")
    site.tell("host", "hint Timbuktu : A town")
    site.tell("bob", "say zanzibar")
    match, responses = site.matches()[0].id, []
    page.on("response", lambda response: responses.append(response))
    page.clock.install()
    page.goto(f"/matches/{match}")
    expect(page.get_by_text("The answer is hidden")).to_be_visible()
    site.say("cat", "madagascar")
    page.clock.run_for(2000)
    expect(page.get_by_text("madagascar")).to_be_visible()
    bodies = [response.text() for response in responses]
    for target in ("/", "/players/bob", f"/matches/{match}", f"/matches/{match}/rounds/1"):
        for api in ("", "/api"):
            bodies.append(page.request.get(api + target).text())
    assert not re.search("zanzibar|timbuktu", "".join(bodies), re.IGNORECASE)

    page.get_by_label("First step").press("Enter")
    site.say("ann", "zanzibar")
    page.clock.run_for(2000)
    expect(page.locator("#round-1 .answer")).to_have_text("Answer Zanzibar")
    expect(page.locator("#round-2")).to_contain_text("A town")
    expect(page.locator(".position span")).to_have_text(re.compile("^1 / "))
    expect(page.get_by_label("First step")).to_be_focused()
    assert "Timbuktu" not in page.content()
    site.say("op", "!stop", status="@")


@pytest.fixture
def live(site):
    """The path of a match of Hint whose first round is live."""
    site.wait(10)
    site.tell("host", "hint Rome : City")
    yield f"/matches/{site.matches()[0].id}"
    site.say("op", "!stop", status="@")


def test_a_spectator_is_carried_along_and_the_address_keeps_no_old_moment(page, site, live):
    page.clock.install()
    page.goto(live)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.get_by_label("Last step").click()
    page.clock.run_for(200)
    assert "?at=" in page.url
    for number in range(1, 5):
        site.say(f"player{number}", "rome")
        site.tell("host", f"hint Rome : City {number}")
    await_news(page, page.locator("#round-5"))
    expect(page.locator("[aria-current=step]")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
    assert page.url == site.address + live


def test_a_live_rounds_own_page_updates(page, site, live):
    page.clock.install()
    page.goto(f"{live}/rounds/1")
    site.say("cat", "milan")
    await_news(page, page.get_by_text("milan"))
    assert "Rome" not in page.content()
    site.say("eve", "rome")
    await_news(page, page.get_by_text("Won by eve"))
    site.say("fay", "rome")
    await_news(page, page.get_by_text("Photo finish"))
    expect(page.locator(".badge.live")).to_have_count(0)


@pytest.mark.parametrize(
    ("rest", "failure"),
    [("", lambda route: route.abort()), ("/rounds/1", lambda route: route.fulfill(status=502))],
    ids=["match", "round"],
)
def test_a_page_is_not_live_while_the_server_is_down(browser, site, live, rest, failure):
    with tab(browser, site, may_fail_to_load=True) as page:
        page.clock.install()
        page.goto(live + rest)
        page.route("**/latest", failure)
        await_news(page, page.get_by_text("The server does not answer"))
        assert set(page.locator(".badge.live").all_inner_texts()) == {"Offline"}
        page.unroute("**/latest")
        await_news(page, page.get_by_text("Live", exact=True))
        expect(page.get_by_role("status")).to_be_empty()
