"""Pages and JSON, as a moderator sees them."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from quizlog.games.engine.scoring import POINTS
from quizlog.history.overview import PlayedMatch
from quizlog.web.drawing import career_chart
from quizlog.web.panels import Panels
from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round
from tests.support.nights import friday
from tests.support.world import World


@pytest.fixture
def played(world, tmp_path):
    """Challenger, then Hint with a disputed race, then Hint with a live round in #staff."""
    world = world(
        network={"channels": ["#games", "#staff"]},
        hint={"winning_score": 2},
        challenger=challenger_bank(tmp_path, 2),
    )
    finish_challenge(challenge(world), ann=7, bob=3)
    world.wait(10)
    world.tell("host", "hint #games Rome : City")
    world.wait(2)
    world.say("bob", "milan")
    world.say("ann", "rome")
    world.wait(0.04)
    world.say("bob", "rome")
    world.say("bob", "!dispute I lagged")
    hint_round(world, "ann")
    world.wait(10)
    world.net.join("host", "#staff")
    world.tell("host", "hint #staff Zanzibar : Island")
    world.live, world.hint, world.challenger = (each.id for each in world.matches())
    return world


def ids(answer):
    return [match["id"] for match in answer["matches"]]


def test_every_link_leads_somewhere(played, visitor):
    found = visitor().crawl("/")
    assert {f"/matches/{played.hint}/rounds/1", f"/api/matches/{played.live}"} <= found.keys()
    assert any(target.startswith("/api/players/") for target in found)
    assert not any("Zanzibar" in page for page in found.values())


def test_matches_are_filtered(played, visitor):
    everything = [played.live, played.hint, played.challenger]
    for query, expected in {
        "game=&player=": everything,
        "game=challenger": [played.challenger],
        "channel=%23STAFF": [played.live],
        "network=elsewhere": [],
        "player=Bob&game=hint": [played.hint],
        "since=2027-01-15&until=2027-01-15": everything,
        "since=2027-01-16": [],
        "since=0001-01-01&until=9999-12-31": everything,
    }.items():
        assert ids(visitor().json(f"/api/matches?{query}")) == expected
        page = visitor().page(f"/matches?{query}")
        assert re.findall(r"<code>(\w+)</code>", page) == expected
    far_west = visitor(config=None, timezone=ZoneInfo("Pacific/Honolulu"))
    assert ids(far_west.json("/api/matches?until=2027-01-14")) == everything
    assert "14 Jan 2027, 22:00" in far_west.text("/")


def test_a_new_match_does_not_shift_the_pages(played, visitor):
    first = visitor().json("/api/matches?limit=2")
    hint_round(played, "ann")
    second = visitor().json("/api/matches" + first["next"])
    assert (ids(second), second["next"]) == ([played.challenger], None)


def test_pages_of_events_add_up_to_the_replay(played, visitor):
    events, query = [], "?limit=7"
    while query:
        answer = visitor().json(f"/api/matches/{played.hint}{query}")
        events, query = events + answer["events"], answer["next"]
    assert [each["seq"] for each in events] == [
        each["seq"] for each in played.replay(played.hint)["events"]
    ]


def test_what_is_running_or_disputed_stands_out_until_it_is_settled(played, visitor):
    front = visitor().text("/")
    assert "Hint Live #staff on home" in front
    assert f"Round 1 of {played.hint} in #games on home, by bob: I lagged" in front
    assert "Disputed" in visitor().text(f"/matches/{played.hint}")
    motion = {"kind": "award", "match": played.hint, "round": 1, "player": "bob"}
    played.request("rule", motion | {"by": "ada", "reason": "lag"})
    assert "dispute" not in visitor().text("/")
    settled = visitor().text(f"/matches/{played.hint}/rounds/1")
    assert "Disputed" not in settled
    for part in ("Won by bob", "awarded to bob, by ada: lag", "Points that stand bob +1"):
        assert part in settled


def test_links_from_the_last_match_name_it(played, visitor):
    links = re.findall(r'href="([^"]*)\?at=', visitor().page("/matches/last?at=1"))
    assert set(links) == {f"../matches/{played.live}"}


def test_a_close_race_is_magnified(played, visitor):
    target = f"/matches/{played.hint}/rounds/1"
    assert "ann was 40 ms ahead of bob" in visitor().text(target)
    assert '<line x1="30.0%" x2="70.0%"' in visitor().page(target)
    assert visitor().json("/api" + target)["race"]["gap_ms"] == 40


def test_leaderboards_and_a_players_history(played, visitor):
    assert "1 ann home 7 of 10 70% 2 bob" in visitor().text("/top?game=challenger&period=day")
    assert "Nobody has scored" in visitor().text("/top?game=hint&until=2020-01-01")
    second = visitor().json("/api/top?game=challenger&limit=1&page=2")
    assert [(each["rank"], each["player"]) for each in second["standings"]] == [(2, "bob")]
    (ann,) = visitor().json("/api/players/ANN")["players"]
    assert [(each["points"], each["won"]) for each in ann["history"]["hint"]] == [(2, True)]
    assert "in #games: 70%" in visitor().text("/players?name=ann")


def test_pages_of_a_leaderboard_show_each_tied_player_once(world, visitor):
    world, nicks = world(), ["Åke", "Émil", "fred", "Gus"]
    for nick in nicks:
        hint_round(world, nick)
    pages = (visitor().json(f"/api/top?game=hint&limit=1&page={n}") for n in (1, 2, 3, 4))
    assert [page["standings"][0]["player"] for page in pages] == nicks


def test_a_nick_that_is_another_players_id_does_not_rename_them(played, visitor):
    (ann,) = visitor().json("/api/players/ann")["players"]
    played.wait(10)
    hint_round(played, ann["id"])
    assert visitor().json("/api/players/ann")["players"] == [ann]


def test_a_chart_of_the_latest_matches_ends_at_the_whole_score():
    played_matches = [
        PlayedMatch("m", datetime.now(UTC), "#games", n, False, None) for n in (5, -2, 7)
    ]
    chart = career_chart(played_matches, POINTS, 40)
    assert [(dot.value, dot.y) for dot in chart.dots] == [(35, 12.5), (33, 17.5), (40, 0)]


def test_several_logs_are_read_as_one(played, visitor, tmp_path):
    (tmp_path / "more").mkdir()
    other = World(tmp_path / "more", networks=("away",), seed=2)
    hint_round(other, "ann")
    other.kill()
    both = visitor(logs=("quizlog.db", "more/quizlog.db"))
    assert len(ids(both.json("/api/matches"))) == 4
    assert [each["network"] for each in both.json("/api/players/ann")["players"]] == [
        "home",
        "away",
    ]


@pytest.mark.parametrize("public", [False, True])
def test_a_changed_or_unreadable_event_is_shown_up(played, visitor, tmp_path, public):
    guest, target = visitor(public=public), f"/matches/{played.hint}"
    assert "Chain verifies" in guest.text(target)
    with closing(sqlite3.connect(tmp_path / "quizlog.db")) as db:
        db.executescript(
            "DROP TRIGGER events_are_not_changed; DROP TRIGGER events_are_only_erased;"
            f" UPDATE events SET data = '{{' WHERE match = '{played.hint}' AND type = 'attempt'"
        )
    assert "Chain does not verify" in guest.text(target)
    assert "cannot be read" in guest.text(target)
    assert guest.json("/api" + target)["verified"] is False
    with closing(sqlite3.connect(tmp_path / "quizlog.db")) as db:
        db.executescript("DROP TRIGGER events_are_not_deleted; DELETE FROM events")
    assert "events are missing" in guest.text(target, 404)


def test_bad_requests_get_a_clean_answer(played, visitor):
    guest, match = visitor(), f"/matches/{played.hint}"
    missing = ["/nope", "/matches/nope", "/matches/%00", "/matches/%ff", "/players/nobody"]
    missing += [f"{match}/rounds/{n}" for n in (0, 3, "x", "9" * 30)]
    malformed = [f"/matches?{query}" for query in ("game=chess", "since=soon", "limit=1001")]
    malformed += [f"/top?game=hint&{query}" for query in ("period=eon", "page=0", "page=²")]
    malformed += [f"{match}?at=-1", f"{match}?at={'9' * 30}", "/top?" + "a" * 3000]
    for status, targets in ((404, missing), (400, malformed)):
        for target in targets:
            assert "quizlog.db" not in guest.page(target, status)
            assert guest.json("/api" + target, status).keys() == {"error"}
    guest.page("/static/../site.py", 404)
    guest.page(f"/api/matches/{played.live}/rounds/1", 404)
    assert guest.ask("/", method="POST").status == 405


def test_a_log_that_has_gone_is_named_to_the_operator_alone(visitor, caplog):
    assert "quizlog.db" not in visitor().page("/", 503)
    assert "quizlog.db: no such file" in caplog.text


def test_a_full_wall_makes_a_small_page(world, visitor, tmp_path):
    wall_banks(tmp_path)
    wall = [f"player{n:03}" for n in range(100)]
    world = wall_round(world(), wall)
    sizes = []
    for out in range(2):
        world.until("wall")
        for nick in wall[out:]:
            world.tell(nick, "b" if nick == wall[out] else "a")
        world.until("contestant")
        world.say("ann", "!say a")
        sizes.append(len(visitor().page("/matches/last")))
    assert "Wall 98 of 100" in visitor().text("/matches/last")
    assert sizes[0] < 25_000
    assert sizes[1] - sizes[0] < 3000


def test_any_state_is_drawn_by_its_shape_and_only_changes_are_kept():
    panels = Panels(())
    for seq, points in enumerate([1, 1, 1, 2]):
        panels.note(seq, {"teams": [{"player": "red", "points": points}], "left_over": ["a", 1]})
    panels.note(4, {"teams": []})
    facts, board = panels
    assert (board.kind, board.title) == ("board", "Teams")
    assert board.entries(2) == [("red", (1, 1), [(0, (1, 1)), (3, (1, 2)), (4, None)])]
    assert facts.entries(3)[0][:2] == ("Left over", "a, 1")


def test_a_changed_timezone_holds_at_once_and_a_broken_config_closes_no_page(world, visitor):
    hint_round(world(), "ann")
    pages = visitor()
    before = pages.config.read_text()
    assert "15 Jan 2027, 08:00" in pages.text("/")
    pages.config.write_text(f'timezone = "Asia/Tokyo"\n{before}')
    assert "15 Jan 2027, 17:00" in pages.text("/")
    pages.config.write_text("timezone = ")
    assert "Times are in UTC" in pages.text("/")


def test_a_quiz_night_has_its_board_and_its_typed_answers(world, tmp_path, visitor):
    world = world(**friday(tmp_path))
    for text in ("!quiznight friday", "!team Owls", "!go"):
        world.say("ann", text)
    world.until("answer")
    world.tell("ann", "!say Milan")
    for path in (f"/matches/{world.match.id}", f"/matches/{world.match.id}/rounds/1"):
        page = visitor().page(path)
        assert "<q>Milan</q>" in page
        assert "picks " not in page
    assert "<span>Owls</span>" in visitor().page(f"/matches/{world.match.id}")
