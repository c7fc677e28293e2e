"""Every route against every role. All that is asked for belongs to home's #games."""

import re

import pytest

from quizlog.history import bans, stored_rulings
from quizlog.history.flags import listing
from quizlog.web.routes import READING
from tests.support.matches import hint_round

pytestmark = pytest.mark.slow

ROLES = ("visitor", "twin", "rival", "helper", "op", "mod", "operator")
STAFF = ROLES[1:]
MODERATORS, OWNERS, NETWORK = ROLES[3:], ROLES[4:], ROLES[5:]
GAMES = "network=home&channel=%23games"
# What only those of #games may learn.
SECRETS = ("la capitale", "that is its name too", "Where is Ulm", "swindler", "rude")


def furnish(place):
    """Returns the values for the routes' variable parts."""
    world = place.world
    world.say("op", "!set season year")
    world.wait(5)
    for number in range(12):
        world.tell("host", f"!hint #games word{number} : Puzzle")
        world.wait(0.06)
        world.say("swindler", f"word{number}")
    world.say("op", "!stop")
    place.disputed_round()
    world.tell("bob", "!submit Where is Ulm? : Germany")
    world.say("op", "!ban host 1d rude")
    world.say("op", "!adjust ann +1 lag")
    world.invite("founder", "#new")
    return {
        "match": world.matches()[0].id,
        "flag": listing.flags(world.reader).flags[0].id,
        "ruling": stored_rulings.standing(world.reader, "adjust")[0].id,
        "ban": bans.in_force(world.reader, "home", world.clock.utc())[0].ruled.id,
    }


ROUND = "/matches/{match}/rounds/1"
# Each with the fields that complete it, and who may use it.
FORMS = {
    f"{ROUND}/award?player=bob": ({}, MODERATORS),
    f"{ROUND}/void": ({}, MODERATORS),
    f"{ROUND}/dismiss": ({}, MODERATORS),
    f"{ROUND}/accept": ({"answer": "Urbs"}, NETWORK),
    f"{ROUND}/edit": ({"level": "3"}, MODERATORS),
    f"{ROUND}/retire": ({}, MODERATORS),
    "/console/submissions/s-1/approve": ({}, MODERATORS),
    "/console/submissions/s-1/reject": ({}, MODERATORS),
    "/console/submissions/s-1/edit": ({"level": "3"}, MODERATORS),
    "/console/flags/{flag}/clear": ({}, MODERATORS),
    "/console/flags/{flag}/disqualify": ({}, MODERATORS),
    "/console/flags/{flag}/ban": ({}, MODERATORS),
    "/console/rulings/{ruling}/undo": ({}, MODERATORS),
    f"/console/channel/ban?{GAMES}": ({"player": "bob"}, MODERATORS),
    f"/console/channel/unban?{GAMES}&ban={{ban}}": ({}, MODERATORS),
}
CHANGES = {
    f"/console/channel/settings?{GAMES}": ({"set.language": "de"}, OWNERS),
    f"/console/channel/schedule?{GAMES}": ({"when": "fri 20:00", "start": "trivia"}, OWNERS),
    "/console/channel/invitation?network=home&channel=%23new": ({"answer": "approve"}, NETWORK),
}
PAGES = {
    "/login": ROLES,
    "/console": STAFF,
    "/console/rulings": STAFF,
    "/console/channels": STAFF,
    "/console/status": ("operator",),
    f"/console/channel?{GAMES}": MODERATORS,
    **{address: allowed for address, (_, allowed) in FORMS.items()},
}
LISTS = (
    "/",
    "/matches",
    "/disputes",
    "/top",
    "/api/matches",
    "/api/disputes",
    "/api/top?game=hint",
    *(f"{api}{path}" for api in ("", "/api") for path in ("/ratings?game=hint", "/seasons")),
)
OF_THE_CHANNEL = (
    *(
        f"{api}{path}"
        for api in ("", "/api")
        for path in ("/matches/{match}", ROUND, "/players/swindler", "/seasons/2027")
    ),
    "/api/matches/{match}/latest",
    "/players?name=swindler",
)
SCOREBOARDS = ("/scoreboard", "/matches/last/scoreboard")


def browser_of(place, role):
    return place.visitor().open("/login") if role == "visitor" else place.browser(role)


def rulings_and_changes(world):
    kinds = "'ruling.made', 'channel.setting_changed', 'schedule.changed', 'channel.status_changed'"
    return world.reader.value(f"SELECT count(*) FROM events WHERE type IN ({kinds})")


def confirm(browser, address, fields, csrf, **headers):
    """As one who skips the page, and sends back whatever preview there is."""
    fields = {"csrf": csrf, "reason": "checked", **fields}
    browser.send("POST", address, fields, **headers)
    if previewed := re.search(r'name="previewed" value="(\w+)"', browser.html):
        browser.send("POST", address, fields | {"previewed": previewed[1]}, **headers)
    return browser.status


def test_these_tables_have_every_route(staffed):
    site = staffed().site
    tried = {
        "GET": [*SCOREBOARDS, *PAGES, *LISTS, *OF_THE_CHANNEL],
        "POST": [*FORMS, *CHANGES, "/login", "/logout"],
    }
    for rule in site.routes.rules:
        pattern = re.sub("<[^>]*>", "[^/]+", rule.rule) + r"(\?.*)?"
        (method,) = rule.methods - {"HEAD"}
        assert any(re.fullmatch(pattern, each) for each in tried[method]), (method, rule.rule)
    assert len(site.routes.rules) > len(READING)


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("role", ROLES)
def test_what_each_role_can_read(staffed, role, public):
    place = staffed(public=public)
    parts, browser = furnish(place), browser_of(place, role)
    before, seen = place.world.reader.last_seq(), ""
    allowed = PAGES | dict.fromkeys(OF_THE_CHANNEL, MODERATORS)
    for address, roles in (allowed | dict.fromkeys(LISTS, ROLES if public else STAFF)).items():
        browser.open(address.format(**parts))
        assert browser.status in ((200,) if role in roles else (403, 404)), address
        # A search that finds nobody repeats the name.
        seen += browser.html if "swindler" not in address else ""
    told = [secret for secret in (*SECRETS, parts["match"]) if secret in seen]
    assert told == ([*SECRETS, parts["match"]] if role in MODERATORS else [])
    assert ("#new" in seen) == (role in NETWORK)
    assert "bob.test" not in seen
    assert place.world.reader.last_seq() == before


@pytest.mark.parametrize("role", ROLES)
def test_who_sees_a_scoreboard(staffed, role):
    place = staffed(public=True)
    place.world.say("ann", "!quiznight")
    place.world.say("ann", "!team Owls")
    browser = browser_of(place, role)
    assert ["Owls" in browser.open(each).html for each in SCOREBOARDS] == [role in MODERATORS] * 2


@pytest.mark.parametrize("address", [*FORMS, *CHANGES])
def test_what_each_role_can_change(staffed, address):
    place = staffed()
    world, (fields, allowed) = place.world, (FORMS | CHANGES)[address]
    address = address.format(**furnish(place))
    before = rulings_and_changes(world)
    for role in ROLES[: ROLES.index(allowed[0])]:
        browser = browser_of(place, role)
        assert confirm(browser, address, fields, browser.csrf) in (403, 404), role
    for role in allowed:
        browser, other = browser_of(place, role), browser_of(place, "rival")
        own = browser.csrf
        assert confirm(browser, address, fields, "") == 403
        assert confirm(browser, address, fields, other.csrf) == 403
        assert confirm(browser, address, fields, own, **{"Sec-Fetch-Site": "same-site"}) == 403
        world.wait(30)
    assert rulings_and_changes(world) == before


@pytest.mark.parametrize(
    ("address", "role"),
    [(address, role) for address, (_, roles) in (FORMS | CHANGES).items() for role in roles],
)
def test_those_who_may_can_make_each_change(staffed, address, role):
    place = staffed()
    fields, address = (FORMS | CHANGES)[address][0], address.format(**furnish(place))
    before, browser = rulings_and_changes(place.world), place.browser(role)
    assert confirm(browser, address, fields, browser.csrf) == 303, browser.text
    assert rulings_and_changes(place.world) == before + 1


@pytest.mark.parametrize("address", ["/login", "/logout"])
def test_logging_in_and_out_have_the_csrf_check_too(staffed, address):
    place = staffed()
    browser, link = place.browser("op"), place.link("mod")
    assert browser.send("POST", address, {"link": link}).status == 403
    assert "op on home" in browser.open("/console").text
    assert browser.open("/logout").status == 405


def ruling(kind, **terms):
    return "rule", {"kind": kind, "reason": "x", **terms}


@pytest.mark.parametrize(
    ("role", "channel", "request_"),
    [
        ("rival", "#other", ruling("void", match="{match}")),
        ("rival", "#games", ruling("void", match="{match}")),
        ("twin", "#games", ruling("void", match="{match}")),
        ("twin", "#games", ruling("void", match="{match}", network="home")),
        ("twin", "#games", ruling("edit", match="{match}", round=1, level="2", locally=True)),
        ("twin", "#games", ruling("undo", undoes="{ruling}")),
        ("twin", "#games", ruling("clear", flag="{flag}")),
        ("twin", "#games", ruling("approve", submission="s-1")),
        ("rival", "#other", ruling("disqualify", player="{flag}")),
        ("rival", "#other", ("preview", ruling("void", match="{match}")[1])),
        ("op", "#games", ruling("retire", match="{match}", round=1)),
        ("op", "#games", ruling("accept", match="{match}", round=1, answer="x", locally=True)),
        ("op", "#games", ruling("ban", player="bob")),
        ("op", "#games", ruling("merge", player="bob", into="ann")),
        ("rival", "#other", ("setting", {"channel": "#games", "key": "language", "value": "de"})),
        ("rival", "#other", ("channel form", {"channel": "#games"})),
        (
            "rival",
            "#other",
            ("schedule", {"channel": "#games", "when": "fri 20:00", "start": "trivia"}),
        ),
        ("op", "#games", ("setting", {"channel": "#games", "key": "locked", "value": "none"})),
        ("op", "#games", ("membership", {"channel": "#new", "action": "approve"})),
        ("mod", "#games", ("membership", {"channel": "#mine", "action": "add"})),
        ("mod", "#games", ("status", {})),
        ("mod", "#games", ("start", {"channel": "#games", "start": "trivia"})),
        ("mod", "#games", ("login link", {"address": None, "otherwise": ""})),
        ("operator", None, ("login link", {"address": None, "otherwise": ""})),
    ],
)
def test_the_bot_refuses_what_the_pages_would_not_even_send(staffed, role, channel, request_):
    place = staffed()
    parts, (command, terms) = furnish(place), request_
    terms = {
        key: each.format(**parts) if isinstance(each, str) else each for key, each in terms.items()
    }
    token = place.browser(role).cookies["quizlog_session"].partition(".")[2]
    network, before = "away" if role == "twin" else "home", rulings_and_changes(place.world)
    call = {"token": token, "command": command, "arguments": terms}
    answer = place.world.request("console call", call | {"network": network, "channel": channel})
    is_unknown = answer["failure"] == "refused" and answer["message"].startswith(
        ("There is no", "Only")
    )
    assert answer["failure"] == "forbidden" or is_unknown, answer
    assert rulings_and_changes(place.world) == before


def test_with_public_a_visitor_gets_the_same_pages_as_without_the_console(staffed, visitor):
    place = staffed(public=True)
    address = place.disputed_round("#other")
    hint_round(place.world, "ann")
    plain = visitor(public=True, config=(place.world.folder / "quizlog.toml").read_text())
    for each in (*LISTS, address, f"/api{address}", "/matches/last", "/players/ann"):
        assert place.visitor().open(each).html == plain.page(each), each


def test_another_channels_moderator_sees_a_public_round_as_visitors_do(staffed):
    place = staffed(public=True)
    address = place.disputed_round("#other")
    browser = place.browser("op").open(address)
    assert (browser.status, "la capitale" in browser.text) == (200, False)
    assert "Void" not in browser.labels()
    assert "la capitale" in place.browser("rival").open("/matches/last/rounds/1").text
