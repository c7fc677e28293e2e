"""Links, sessions, cookies and the limit on guessing."""

import logging
import pickle
from http.cookies import SimpleCookie

import pytest

from quizlog import remote
from quizlog.console_messages import SESSION_SECONDS
from quizlog.history import people
from tests.web.console.staffed import WEB_URL


def session_cookie(browser, link):
    browser.open("/login").send("POST", "/login", {"csrf": browser.csrf, "link": link})
    return SimpleCookie(browser.response.headers["Set-Cookie"])["quizlog_session"]


def test_who_gets_a_link(staffed):
    world = staffed().world
    world.net.join("guest", status="@")
    world.net.join("ann", account="ann")
    world.play(f"""
        <guest> /msg quiz !login
        -quiz to guest- Log in to this network's services first, and then type !login again.
        <ann> /msg quiz !login
        -quiz to ann- The web console is for operators and moderators. *
        <op> /msg quiz !login
        -quiz to op- Your link * works once, for 5 minutes. Give it to nobody: {WEB_URL}/login#*
        <op> !login
        -quiz to op- Your link *
    """)


def test_a_link_never_leads_to_an_address_that_an_owner_has_set(staffed):
    place = staffed(locked=[])
    assert "Done" in place.world.say("rival", "!set web_url https://rival.test", "#other")[0]
    assert place.link("mod").startswith(WEB_URL)
    del place.world.document["defaults"]["web_url"]
    place.world.reload()
    assert "has set no web_url" in place.world.tell("mod", "!login")[0]


def test_opening_a_link_spends_nothing_and_its_button_works_once(staffed):
    place = staffed()
    link = place.link("op")
    assert place.visitor().open("/login").status == 200
    assert "op on home" in place.visitor().log_in(link).text
    second = place.visitor().log_in(link)
    assert (second.status, "That link has been used" in second.text) == (403, True)


@pytest.mark.parametrize(("seconds", "status"), [(299, 200), (301, 403)])
def test_a_link_lasts_five_minutes(staffed, seconds, status):
    place = staffed()
    link = place.link("op")
    place.world.wait(seconds)
    assert place.visitor().log_in(link).status == status


def test_a_link_is_no_session(staffed):
    place = staffed()
    browser = place.visitor()
    browser.cookies["quizlog_session"] = "0." + place.link("op").partition("#")[2]
    assert browser.open("/console").status == 403


def test_logging_out_ends_the_session_for_a_copied_cookie_too(staffed):
    place = staffed()
    browser, thief = place.browser("op"), place.visitor()
    thief.cookies = dict(browser.cookies)
    assert thief.open("/console").status == 200
    assert "You are logged out" in browser.press("Log out").text
    assert browser.cookies["quizlog_session"] == ""
    assert thief.open("/console").status == 403


def test_a_session_ends_after_its_time(staffed):
    place = staffed()
    browser = place.browser("operator")
    place.world.time.advance(SESSION_SECONDS - 1)
    assert browser.open("/console").status == 200
    place.world.time.advance(2)
    assert "Your session has ended" in browser.open("/console").text


def deop(world):
    world.net.mode("#games", "-o", "op")


def leave_the_nick_to_another(world):
    world.net.quit("op")
    world.net.join("op", status="@", address="other@other.test")


def ignore(world):
    world.document["networks"]["home"]["ignore"] = ["account:op"]
    world.reload()


@pytest.mark.parametrize(
    "loss",
    [deop, leave_the_nick_to_another, ignore, lambda world: world.net.log_in("op", None)],
)
def test_a_session_ends_with_its_rights_and_a_form_that_is_open_does_nothing(staffed, loss):
    place = staffed()
    address = place.disputed_round()
    browser = place.browser("op").open(address).press("Void")
    loss(place.world)
    place.world.wait(0)
    assert "since your rights on IRC have" in browser.press("Void", reason="no").text
    assert place.world.events("ruling.made") == []
    place.world.net.log_in("op", "op")
    place.world.net.mode("#games", "+o", "op")
    assert browser.open("/console").status == 403


def test_rights_follow_the_account_to_a_new_nick_and_a_listed_account_needs_no_client(staffed):
    place = staffed()
    browsers = [place.browser(nick) for nick in ("op", "mod", "helper")]
    place.world.net.rename("op", "op_away")
    place.world.net.quit("mod")
    place.world.net.quit("helper")
    place.world.wait(0)
    assert [each.open("/console").status for each in browsers] == [200, 200, 200]


def test_a_session_and_what_was_typed_outlast_the_bots_loss_of_its_link(staffed):
    place = staffed()
    world, address = place.world, place.disputed_round()
    browser = place.browser("op").open(address).press("Void")
    world.net.drop()
    assert "cannot see your rights" in browser.press("Void", reason="unclear").text
    assert browser.status == 503
    world.wait(120)
    assert "say something there" in browser.press("Send it again").text
    world.say("op", "hello")
    assert "round 1 is void, by op: unclear" in browser.press("Send it again").text


def test_a_moderator_who_is_not_on_irc_is_stored_under_their_account(staffed):
    place = staffed()
    address = place.disputed_round()
    browser = place.browser("mod").open(address).press("Void")
    place.world.net.quit("mod")
    place.world.wait(0)
    browser.press("Void", reason="unclear")
    assert [each.name for each in people.called(place.world.reader, "account:mod")] == ["mod"]


def test_with_the_bot_down_it_says_so_and_public_pages_go_on(staffed):
    place = staffed(public=True)
    address = place.disputed_round("#other")
    browser, link = place.browser("rival").open(address).press("Void"), place.link("op")
    place.world.stop()
    assert (
        "The bot is not running, so nothing can be changed"
        in browser.press("Void", reason="x").text
    )
    assert browser.status == 503
    assert "The bot is not running" in place.visitor().log_in(link).text
    assert "The bot is not running" in browser.open(address).text
    assert (browser.status, "Void" in browser.labels()) == (200, False)
    place.world.start()
    assert "Your session has ended" in browser.open("/console").text


def test_a_bot_that_hangs_is_not_taken_for_a_logout(staffed, monkeypatch):
    place = staffed()
    browser = place.browser("op")

    def silent(*_):
        raise remote.Denied("no answer on /srv/quizlog.db.sock")

    monkeypatch.setattr(place.world, "request", silent)
    assert "does not answer" in browser.press("Log out").text
    assert "/srv" not in browser.html
    assert browser.cookies["quizlog_session"]


@pytest.mark.parametrize(
    ("web_url", "headers", "is_secure"),
    [
        ("https://quiz.example.net", {}, True),
        ("http://quiz.example.net", {"X-Forwarded-Proto": "https"}, True),
        ("http://quiz.example.net", {}, False),
    ],
)
def test_the_cookie(staffed, web_url, headers, is_secure):
    place = staffed(web_url=web_url)
    cookie = session_cookie(place.visitor(**headers), place.link("op"))
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Lax", "")
    assert bool(cookie["secure"]) == is_secure


def test_no_token_is_kept_logged_or_shown(staffed, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    place = staffed()
    address, unused, link = place.disputed_round(), place.link("mod"), place.link("op")
    browser = place.visitor().log_in(link).open(address).press("Void").press("Void", reason="x")
    tokens = [each.partition("#")[2] for each in (unused, link)]
    tokens.append(browser.cookies["quizlog_session"].partition(".")[2])
    logins = place.world.bot.dispatcher._context(None).logins
    kept = pickle.dumps([logins.links._issued, logins.sessions._issued])
    files = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert b"mod" in kept
    assert b"ruling.made" in files
    everything = kept + files + (caplog.text + browser.html).encode()
    assert [token for token in tokens if token.encode() in everything] == []
    assert browser.response.has_secret


def test_one_account_has_only_a_few_links_and_crowds_out_nobody(staffed):
    place = staffed()
    other, links = place.link("mod"), [place.link("op") for _ in range(6)]
    statuses = [place.visitor().log_in(link).status for link in (other, *links[:2])]
    assert statuses == [200, 403, 200]


def test_guessing_is_limited_by_address_and_ends_nobodys_session(staffed):
    place = staffed()
    proxy = {"X-Forwarded-For": "203.0.113.5"}
    honest, guesser = place.visitor(**proxy).log_in(place.link("op")), place.visitor(**proxy)
    assert [guesser.log_in(f"#wrong{n}").status for n in range(11)] == [403] * 10 + [429]
    guesser.headers["X-Forwarded-For"] = "198.51.100.1, 203.0.113.5"
    guesser.cookies["quizlog_session"] = "0.wrong"
    assert guesser.open("/console").status == 429
    link = place.link("mod")
    assert guesser.log_in(link).status == 429
    assert honest.open("/console").status == 200
    assert place.visitor().log_in(place.link("rival")).status == 200
    place.world.wait(30)
    assert guesser.log_in(link).status == 200


def test_guessing_from_many_addresses_is_limited_too(staffed):
    guesser, statuses = staffed().visitor(), []
    for number in range(301):
        guesser.headers["X-Forwarded-For"] = f"2001:db8::{number}"
        guesser.cookies["quizlog_session"] = f"0.wrong{number}"
        statuses.append(guesser.open("/api/matches").status)
    assert statuses == [403] * 300 + [429]


def test_an_ended_session_is_one_guess_however_often_it_is_sent(staffed):
    place = staffed()
    browser = place.visitor()
    browser.cookies["quizlog_session"] = "0.old"
    assert {browser.open("/console").status for _ in range(20)} == {403}
    assert browser.log_in(place.link("op")).status == 200


def test_without_the_flag_nothing_can_be_sent_and_a_link_says_why(staffed, visitor):
    staffed()
    plain = visitor()
    assert "start it with --console" in plain.text("/login", 404)
    assert plain.ask("/console").status == 404
    refused = plain.ask("/login", method="POST")
    assert (refused.status, refused.headers) == (405, {"Allow": "GET, HEAD"})
