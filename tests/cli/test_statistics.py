"""`top`, `player`, `questions stats`, `events` and `export`, beside a bot."""

import json
import shutil
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlite_utils import Database

from quizlog.api import History
from quizlog.history.feed import Feed
from quizlog.history.periods import Span
from quizlog.history.views import VIEWS
from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round
from tests.support.world import World


@pytest.fixture
def played(world, tmp_path):
    """All games on 15 January 2027 from 08:00 UTC, and more of Hint at 23:30."""
    wall_banks(tmp_path)
    world = world(network={"channels": ["#games", "#other"]}, challenger=challenger_bank(tmp_path))
    world.net.join("ann", account="Ann")
    finish_challenge(challenge(world), ann=7, bob=3)
    wall_round(world, ["bob"])
    world.tell("bob", "my password")
    world.tell("bob", "a")
    world.say("ann", "!say c")
    hint_round(world, "ann", 2)
    hint_round(world, "bob", 2)
    world.wall_offset += 15.5 * 3600 - world.time.seconds()
    world.net.join("host", "#other")
    hint_round(world, "cat", 3, "#other")
    return world


@pytest.fixture
def listed(quizlog):
    return lambda command: json.loads(quizlog(f"{command} --json").stdout)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--game hint", [(1, "cat", 3), (2, "ann", 2), (2, "bob", 2)]),
        ("--game hint --channel #GAMES --limit 1", [(1, "ann", 2)]),
        ("--game hint --network away", []),
        ("--game hint --since 2027-01-16", []),
        ("--game one_vs_100", [(1, "bob", 1)]),
        ("--game 1vs100 --since 2027-01-15 --until 2027-01-15", [(1, "bob", 1)]),
        ("--game challenger", [(1, "ann", 70), (2, "bob", 30)]),
        ("--game challenger --until 2027-01-15", [(1, "ann", 70), (2, "bob", 30)]),
        ("--game challenger --until 2027-01-14", []),
    ],
)
def test_top(played, listed, options, expected):
    found = listed(f"top {options}")
    assert [(each["rank"], each["player"], each["score"]) for each in found] == expected
    assert all(each["network"] == "home" for each in found)


def test_days_begin_in_the_configured_time_zone(played, listed, tmp_path):
    (tmp_path / "quizlog.toml").write_text('timezone = "Europe/Rome"')
    assert [each["player"] for each in listed("top --game hint --since 2027-01-16")] == ["cat"]


@pytest.mark.parametrize(
    ("period", "first"),
    [("day", "03-29T22"), ("week", "03-28T22"), ("month", "02-28T23"), ("year", "12-31T23")],
)
def test_a_period_begins_at_local_midnight_across_a_change_of_the_clocks(period, first):
    span = Span.of_period(period, datetime(2027, 3, 30, 0, 30, tzinfo=ZoneInfo("Europe/Rome")))
    assert f"{datetime.fromtimestamp(span.since / 1000, UTC):%m-%dT%H}" == first


def test_top_in_the_channel_takes_a_game_and_a_period(played):
    played.wall_offset += 3600
    hint_round(played, "bob")
    played.play("""
        <ann> !top
        <quiz> Top of Hint, all time: [1. bob - 3] [2. ann - 2]
        <ann> !top day
        <quiz> Top of Hint, today: [1. bob - 1]
        <ann> !top challenger WEEK
        <quiz> Top of Challenger, this week: [1. ann - 70%] [2. bob - 30%]
        <ann> !top 1 vs 100 day
        <quiz> Top of 1 vs 100, today: nobody yet. !1vs100 starts a game.
        <ann> !top chess
        <quiz> For ann: Type !top, then a game *
    """)


def test_a_players_record(played, listed, quizlog):
    (ann,) = listed("player ANN")
    assert (ann["player"], ann["account"]) == ("ann", "ann")
    assert {each["game"]: (each["score"], each["wins"]) for each in ann["careers"]} == {
        "one_vs_100": (0, 0),
        "hint": (2, 0),
        "challenger": (70, 1),
    }
    assert listed("player ann --since 2027-01-16")[0]["careers"] == []
    assert "no player zed" in quizlog("player zed", status=1).stderr


def test_figures_for_each_question(played, listed):
    for wait in (1, 9, 61):
        played.tell("host", "hint #games Rome : City")
        played.wait(wait)
        played.say("ann", "rome")
    figures = {each.pop("question"): each for each in listed("questions stats --game hint")}
    assert figures["City"].pop("id") == "q-33c79be7810f4aff"
    assert figures["City"].pop("difficulty") == 0.43
    assert figures["City"] == {"answer": "Rome", "asked": 3, "solved": 2, "median_ms": 5000}


def test_a_backup_beside_its_log_counts_once_and_is_still_verified(played, listed, quizlog):
    quizlog("backup old.db --db quizlog.db")
    hint_round(played, "ann")
    both = "--db old.db --db quizlog.db"
    for command in ("top --game hint", "player ann", "matches", "questions stats"):
        assert listed(f"{command} {both}") == listed(f"{command} --db quizlog.db")
    with History("old.db", "quizlog.db") as history:
        assert [each.as_json() for each in history.top("hint")] == listed("top --game hint")
    assert quizlog(f"verify {both}").stdout.count("verified") == 2


def test_several_logs_are_read_as_one(played, listed, quizlog, tmp_path):
    (tmp_path / "away").mkdir()
    away = World(tmp_path / "away", networks=("away",), seed=2)
    hint_round(away, "ann", 5)
    both = "--db quizlog.db --db away/quizlog.db"
    assert [(e["network"], e["score"]) for e in listed(f"top --game hint {both}")][:2] == [
        ("away", 5),
        ("home", 3),
    ]
    assert len(listed(f"player ann {both}")) == 2
    cursor = json.loads(quizlog(f"events {both}").stdout.splitlines()[-1])["cursor"]
    hint_round(played, "ann")
    news = quizlog(f"events {both} --since {cursor}").stdout.splitlines()
    assert {json.loads(line)["match"] for line in news} == {played.match.id}
    assert "is for 2 logs" in quizlog(f"events --since {cursor}", status=2).stderr
    away.kill()


def test_no_event_is_missed_or_repeated_wherever_a_reader_stops(world):
    world = world(network={"channels": ["#games", "#other"]})
    world.net.join("host", "#other")
    seen = []

    def read_one_at_a_time():
        while event := next(
            Feed([world.reader], seen[-1]["cursor"] if seen else None).news(), None
        ):
            seen.append(event)

    world.tell("host", "hint #games Zanzibar : Slow")
    world.say("bob", "madagascar")
    hint_round(world, "ann", 2, "#other")
    read_one_at_a_time()
    assert "Slow" not in str(seen)
    assert [event["player"] for event in seen if event["type"] == "points.won"] == ["ann", "ann"]
    world.tell("host", "hint #other Oslo : Never solved")
    world.say("bob", "zanzibar")
    read_one_at_a_time()
    world.say("op", "!stop", "#other", status="@")
    read_one_at_a_time()
    assert sorted(event["seq"] for event in seen) == list(range(1, world.reader.last_seq() + 1))
    assert seen == list(Feed([world.reader]).news())
    for match in world.matches():
        own = [event["seq"] for event in seen if event["match"] == match.id]
        assert own == sorted(own)


@pytest.mark.parametrize("cursor", ["x", "-1", "1.2.3", "99999"])
def test_a_bad_cursor_is_refused(played, quizlog, cursor):
    assert "cursor" in quizlog(f"events --since {cursor}", status=2).stderr


def test_an_export_stands_alone_and_equals_the_views(played, quizlog, tmp_path):
    played.say("op", "!adjust bob +1 style", status="@")
    played.say("bob", "!dispute lag")
    played.wait(5)
    played.tell("host", "hint #games Zanzibar : Island")
    quizlog("export out.db")
    (tmp_path / "alone").mkdir()
    db = Database(shutil.copy(tmp_path / "out.db", tmp_path / "alone"))
    assert set(db.table_names()) == set(VIEWS)
    for view in VIEWS:
        columns = [name for _, name, *_ in played.reader.query(f"PRAGMA table_info({view})")]
        assert list(db[view].columns_dict) == columns
        assert set(db.execute(f"SELECT * FROM {view}")) == set(
            played.reader.query(f"SELECT * FROM {view}")
        )
        assert db[view].count or view in ("reports_v1", "seasons_v1", "teams_v1")
    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    db.close()
    raw = (tmp_path / "out.db").read_bytes()
    assert [secret for secret in (b"Zanzibar", b"ann.test", b"password") if secret in raw] == []
    assert "already there" in quizlog("export out.db", status=1).stderr
    assert "out.db is an export" in quizlog("matches --db out.db", status=1).stderr
