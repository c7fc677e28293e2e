"""With --public, what is not for the public changes no byte of any response."""

import re

import pytest

from quizlog.games.engine.events import Place
from quizlog.history.public_view import PublicReader
from quizlog.history.views import VIEWS
from tests.support.banks import trivia_bank, wall_banks
from tests.support.matches import hint_round, wall_round
from tests.support.world import World
from tests.web.visitor import CONFIG, Visitor

pytestmark = pytest.mark.slow

CHANNELS = {"channels": ["#games", "#staff"]}
SEARCHES = ("/players?name", "/?player", "/top?game=hint&player")
PROBES = [
    *(f"{api}/players/{name}" for api in ("", "/api") for name in ("spy", "alpine", "bridge")),
    *(f"/api/matches?{query}" for query in ("player=spy", "player=ann", "channel=%23staff")),
    *(f"/top?game=hint&{query}" for query in ("channel=%23staff", "period=day", "network=home")),
    *(f"{page}={name}" for page in SEARCHES for name in ("spy", "spi", "ann", "alpin", "bridg")),
    "/api/matches/last",
]


def public_site(folder, word, staff_rounds):
    """`word` is every text that must stay out."""
    folder.mkdir()
    wall_banks(folder)
    world = World(folder, network=CHANNELS, trivia=trivia_bank(folder, "KAOS: Towns*Oslo*Bern"))
    world.net.join("ann", account=word, address=f"{word}@{word}.test")
    wall_round(world)
    world.tell("bob", "!say A)" if staff_rounds else "a")
    world.tell("cat", f"!say {word}")
    world.say("cat", f"!say {word}")
    world.until("contestant")
    world.say("ann", "!say b")
    world.tell("host", "hint #games Rome : City")
    world.say("bob", word)
    world.tell("bob", f"say #games {word}")
    world.say("ann", "ROME!")
    world.say("bob", f"!dispute {word}")
    world.say("bob", f"!report {word}")
    motion = {"kind": "adjust", "match": "last", "player": "bob", "points": 2}
    world.request("rule", motion | {"by": word, "reason": word})
    world.wait(5)
    moderator = "bob" if staff_rounds else "ann"
    world.net.join("ada", status="@")
    for nick in ("ann", "bob"):
        world.net.join(nick, status="@")
    world.say(moderator, f"!void 1 {word}")
    world.say("ada", "!stop")
    world.wait(5)
    world.say("ann", "!trivia")
    # Ids are drawn from one source, which the other channel must not move on.
    drawn = world.random.getstate()
    world.random.seed(9)
    for nick in ("host", "ann", "spy"):
        world.net.join(nick, "#staff")
    for nick in ("ann", "spy") * staff_rounds:
        hint_round(world, nick, channel="#staff")
    world.say("spy", "!dispute hush", "#staff")
    world.random.setstate(drawn)
    world.say("bob", word)
    # A list stays live after a right answer.
    world.say("cat", "oslo" if staff_rounds else word)
    world.say("ann", word)
    # A seal covers the texts, behind salts that are never shown.
    seals = "|".join(each.seal for each in world.matches() if each.seal)
    world.kill()
    guest = Visitor(folder, public=True)
    found = guest.crawl("/") | {target: str(guest.ask(target)) for target in PROBES}
    return {target: re.sub(seals, "", page) for target, page in found.items()}


def test_nothing_that_is_not_public_changes_a_response(tmp_path):
    quiet = public_site(tmp_path / "quiet", "alpine", 0)
    busy = public_site(tmp_path / "busy", "bridge", 2)
    assert quiet.keys() == busy.keys()
    for target, page in quiet.items():
        assert page == busy[target], target
    shown = "\n".join(quiet.values())
    assert all(part in shown for part in ("<q>ROME!</q>", "picks A", "<q>b</q>", "+2 for bob"))
    assert all(part in shown for part in ("round 1 is void", "<b>cat</b> <i>hidden</i>"))
    moderators = "\n".join(Visitor(tmp_path / "busy").crawl("/").values())
    assert all(part in moderators for part in ("bridge", "spy", "hush", "A)"))
    assert "bridge.test" not in moderators


@pytest.fixture
def played(world):
    world = world(network=CHANNELS)
    hint_round(world, "ann")
    for nick in ("host", "spy"):
        world.net.join(nick, "#staff")
    hint_round(world, "spy", channel="#staff")
    return world


def test_a_hidden_match_or_player_is_like_none(played, visitor):
    guest, hidden = visitor(public=True), played.matches()[0].id
    for form in ("/matches/{}", "/api/matches/{}/latest", "/api/matches/{}/rounds/1", "/?after={}"):
        assert guest.page(form.format(hidden), 404) == guest.page(form.format("nonesuch"), 404)
    (spy,) = visitor().json("/api/players/spy")["players"]
    unknown = guest.page("/players/nonesuch", 404)
    assert guest.page(f"/players/{spy['id']}", 404) == unknown.replace("nonesuch", spy["id"])


def test_a_disputer_who_made_no_move_is_named(played, visitor):
    played.net.join("eve", account="secret")
    played.say("eve", "!dispute unfair")
    guest = visitor(public=True)
    assert "eve disputes" in guest.text(f"/matches/{played.matches()[1].id}/rounds/1")
    assert "by eve" in guest.text("/disputes")
    assert "secret" not in "".join(guest.crawl("/players/eve").values())


def test_a_reporter_who_made_no_move_is_named_once_the_round_is_revealed(world, visitor, tmp_path):
    world = world(trivia=trivia_bank(tmp_path, "City?*Rome"))
    world.say("ann", "!trivia 1")
    world.say("eve", "!report unfair")
    guest = visitor(public=True)
    guest.page("/players/eve", 404)
    world.say("ann", "rome")
    assert "eve reports the question" in guest.text("/matches/last/rounds/1")


def test_an_imported_account_has_no_name_until_a_nick_is_known(played, visitor):
    def board():
        return [each["player"] for each in guest.json("/api/top?game=hint")["standings"]]

    grounds = {"by": "ada", "reason": "moved"}
    scores = [["account:hidden1", 30], ["account:hidden2", 20], ["nick:old", 10]]
    where = {"game": "hint", "network": "home", "channel": "#games"}
    played.request("rule", {"kind": "import", "scores": scores, **where, **grounds})
    guest = visitor(public=True)
    assert board() == ["anonymous", "anonymous", "old", "ann"]
    pages = [*guest.crawl("/top?game=hint").values(), guest.page("/players/hiden1", 404)]
    assert not re.search("hidden[12]", "".join(pages))
    assert guest.ask("/players/hidden1").status == 404
    assert "hidden1" in visitor().text("/top?game=hint")

    played.net.join("zed", account="hidden1")
    hint_round(played, "zed")
    merge = {"kind": "merge", "player": "nick:ann", "into": "account:hidden2"}
    played.request("rule", merge | grounds)
    assert board() == ["zed", "ann", "old"]


def test_the_config_counts_as_it_is_now(played, visitor):
    def channels():
        return [match["channel"] for match in guest.json("/api/matches")["matches"]]

    guest = visitor(public=True)
    assert channels() == ["#games"]
    guest.config.write_text(CONFIG.replace('overrides."#games"', 'overrides."#staff"'))
    assert channels() == ["#staff"]
    guest.config.write_text(CONFIG.replace("networks.home", "networks.away"))
    assert channels() == []
    guest.config.write_text(CONFIG + "oops")
    guest.page("/api/matches", 503)
    guest = visitor(public=True, config=None)
    assert channels() == []


def test_a_table_with_no_rule_is_empty(played):
    reader = PublicReader(played.config.database, [Place("home", "#games")])
    assert played.reader.query("SELECT * FROM attempts_v1")
    assert not any(reader.query(f"SELECT * FROM {name}") for name in (*VIEWS, "heartbeat"))
    reader.close()


def test_only_known_host_names_are_answered(played, visitor):
    def answered(guest):
        return [host for host in hosts if guest.ask("/", host).status == 200]

    local = ["localhost", "LOCALHOST:9", "127.0.0.1:80", "[::1]:8040"]
    others = ["", "other.test", "localhost.other.test", "localhost:80@other.test", "localhost a"]
    hosts = [*local, *others, "quiz.example.net", "proxy.test"]
    assert answered(visitor()) == local
    assert answered(visitor(public=True)) == [*local, "quiz.example.net"]
    assert answered(visitor(hosts={"proxy.test"})) == [*local, "proxy.test"]
