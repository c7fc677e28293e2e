"""From `!login` to the announcement: InspIRCd with stock limits, Atheme, nginx and Chromium."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.servers.daemons import Nginx
from tests.servers.programs import QUIZLOG, Program, attempt, run
from tests.support.banks import trivia_bank
from tests.web.browsing import tab
from tests.web.conftest import browser as browser

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def bank(folder):
    return trivia_bank(folder, *(f"Which city is number {n}?*constantinople" for n in range(50)))


def dispute(world, count):
    world.say("ann", f"!trivia {count}")
    for number in range(count):
        world.until("question")
        world.wait(3 + number % 7)
        world.say(f"d{number}", "istanbul")
        world.say("ann", "constantinople")
        world.say(f"d{number}", "!dispute that is its name now")
    world.stop()


@pytest.fixture
def service(inspircd, bot, cleanup, tmp_path, tmp_path_factory):
    """Starts all four programs, on whatever log lies in the folder."""

    def start(*flags):
        server, proxy = (
            inspircd(stock=True, services=True),
            Nginx(tmp_path_factory.mktemp("nginx"), cleanup),
        )
        (op,) = server.players("op")
        op.register("a-password")
        settings = {"trivia": bank(tmp_path), "web_url": proxy.address, "self_service": True}
        running = bot({"home": server.network()}, **settings).joined()
        command = [*QUIZLOG, "web", "--console", f"--port={proxy.upstream_port}", *flags]
        web = Program(command, tmp_path / "web.out")
        cleanup.callback(web.kill)
        web.wait_for("Log in with")
        return SimpleNamespace(
            server=server, proxy=proxy, bot=running, web=web, op=op, address=proxy.address
        )

    return start


def link_from_irc(player):
    player.say("quiz", "!login")
    return re.search(r"https://\S+", player.hear("Your link", target=player.nick))[0]


def test_a_dispute_is_settled_on_a_phone_from_the_link_to_the_announcement(browser, service):
    site = service("--public")
    ann, bob = site.server.players("ann", "bob")
    ann.say("#games", "!trivia 1")
    bob.hear("Which city")
    bob.say("#games", "istanbul")
    bob.sync()
    ann.say("#games", "constantinople")
    bob.hear("Correct ann")
    bob.say("#games", "!dispute that is its name now")
    site.op.hear("New for the moderators")
    link = link_from_irc(site.op)

    with tab(browser, site, ignore_https_errors=True) as preview:
        preview.goto(link)
    with tab(browser, site, may_fail_to_load=True, ignore_https_errors=True, **PHONE) as page:

        def tap(role, name):
            with page.expect_navigation():
                page.get_by_role(role, name=name, exact=True).first.tap()
            assert page.evaluate(OVERFLOW) == 0, page.url

        page.goto(link)
        expect(page.get_by_label("Your link")).to_be_hidden()
        assert "#" not in page.url
        tap("button", "Log in")
        (cookie,) = (c for c in page.context.cookies() if c["name"] == "quizlog_session")
        flags = [cookie[each] for each in ("path", "httpOnly", "secure", "sameSite")]
        assert flags == ["/quiz", True, True, "Lax"]
        tap("link", "Settle d-1")
        tap("link", "Award the round to bob")
        expect(page.get_by_label("Preview")).to_contain_text("won by bob")
        page.get_by_label("Reason").fill("fair enough")
        tap("button", "Award")
        expect(page.get_by_text("Nothing waits for you")).to_be_visible()
        assert "is awarded to bob. Reason: fair enough" in ann.hear("Ruling", target="#games")
        tap("link", "Undo")
        tap("button", "Undo")
        ann.hear("is undone", target="#games")

        tap("link", "Channels")
        tap("link", "Settings, schedule and bans")
        page.get_by_label("language", exact=True).select_option("it")
        tap("button", "Save the settings")
        expect(page.get_by_role("status")).to_contain_text("1 change saved")
        assert site.bot.read("channels")[0]["settings"]["language"] == "it"

        site.op.send("MODE #games -o op")
        ann.expect("MODE")
        ann.say("#games", "!schedule")
        ann.hear("#games")
        page.goto(f"{site.address}/console")
        expect(page.get_by_role("alert")).to_contain_text("since your rights on IRC have")

    logs = site.proxy.access_log + site.web.output + site.bot.output
    assert "POST /quiz/login" in logs
    assert link.partition("#")[2] not in logs
    assert cookie["value"].partition(".")[2] not in logs


def test_20_disputes_are_settled_by_keyboard_alone(browser, service, world, tmp_path):
    dispute(world(trivia=bank(tmp_path)), 20)
    site = service()
    with tab(browser, site, ignore_https_errors=True) as page:

        def press(key):
            with page.expect_navigation():
                page.keyboard.press(key)

        page.goto(link_from_irc(site.op))
        press("Enter")
        press("n")
        press("v")
        press("Escape")
        for number in range(20):
            expect(page.get_by_label("Settle this round")).to_contain_text(f"d{number}:")
            press("adv"[number % 3])
            expect(page.get_by_label("Reason")).to_be_focused()
            page.keyboard.type("a due verdict")
            press("Enter")
        expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    kinds = [each["kind"] for each in site.bot.read("rulings")]
    assert kinds == (["award", "dismiss", "void"] * 7)[:20]
    assert site.bot.read("verify")["ok"]


def test_the_operator_logs_in_without_scripts_and_is_told_when_the_bot_is_down(browser, service):
    site = service()
    link = run([*QUIZLOG, "web", "--login"], site.bot.folder).strip()
    options = {"may_fail_to_load": True, "ignore_https_errors": True, "java_script_enabled": False}
    with tab(browser, site, **options) as page:
        assert page.goto(f"{site.address}/").status == 403
        page.goto(link)
        page.get_by_label("Your link").fill(link)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Status").click()
        expect(page.get_by_text("1 of 1 joined")).to_be_visible()
        assert site.bot.stop() == 0
        assert page.reload().status == 503
        expect(page.get_by_role("alert")).to_contain_text("The bot is not running")
    refused = attempt([*QUIZLOG, "web", "--login"], site.bot.folder)
    assert (refused.returncode, "no bot is running" in refused.stderr) == (1, True)
