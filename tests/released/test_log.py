"""The log of version 0.1.0 is complete, and a bot of today can go on with it."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.released import outputs, sample
from tests.released.comparing import changes, expected

MATCHES = expected("commands")["matches --json"]["printed"]
RUNNING = {each["game"]: each["id"] for each in MATCHES if each["status"] == "running"}
PRESENT = {
    "#games": ("ann", "bob", "cat"),
    "#quiz": ("hal", "ivy"),
    "#hint": ("jo", "host"),
    "#trivia": ("kim",),
}


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bot(world, tmp_path):
    """Started on a copy, a few seconds after the log's own bot was stopped."""
    bot = world(**sample.world_options(tmp_path))
    bot.kill()
    for path in tmp_path.glob("quizlog.db*"):
        path.unlink()
    sample.copy_to(tmp_path)
    for channel, nicks in PRESENT.items():
        for nick in nicks:
            bot.net.join(nick, channel, account="ann" if nick == "ann" else None)
    bot.wall_offset = sample.NOW.timestamp()
    bot.start()
    return bot


def printed(line):
    answer = outputs.command(f"{line} --json")
    assert answer["status"] == 0, answer
    return answer["printed"]


def outcome(game):
    match = printed(f"replay {RUNNING[game]}")["match"]
    return match["status"], match["winners"]


def test_it_has_every_released_event_type_and_kind_of_ruling(tmp_path):
    with closing(sqlite3.connect(sample.copy_to(tmp_path))) as log:
        stored = {f"{name} v{n}" for name, n in log.execute("SELECT type, version FROM events")}
        kinds = {json.dumps(kind) for (kind,) in log.execute("SELECT kind FROM rulings_v1")}
    released = expected("events")
    assert stored == {name for name in released if ":" not in name}
    assert kinds == set(released["ruling.made v1: kind"]["type"])
    assert (len(stored), len(kinds)) == (51, 9)


def test_the_views_of_a_new_log_give_the_released_rows(world, tmp_path):
    """A log stores its views, so the old one alone would not show a change in today's."""
    world().stop()
    with closing(sqlite3.connect("quizlog.db")) as new:
        views = dict(new.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'"))
    for path in tmp_path.glob("quizlog.db*"):
        path.unlink()
    sample.copy_to(tmp_path)
    # This brings the tables to today's format.
    printed("rebuild")
    with closing(sqlite3.connect("quizlog.db")) as old:
        for name in {*expected("views"), *views}:
            old.execute(f"DROP VIEW IF EXISTS {name}")
        old.executescript(";".join(views.values()))
    assert changes("views", outputs.view) == []


def test_its_seals_verify_once_a_bot_has_written_to_it(bot):
    bot.stop()
    seals = {each["id"]: each["seal"] for each in MATCHES if each["seal"]}
    assert len(seals) == 12
    for match, seal in seals.items():
        assert printed(f"verify {match} --seal {seal}")["sealed_match"] == match
    assert printed("verify")["ok"]


def test_its_four_running_matches_are_played_to_their_end(bot):
    said = "\n".join(bot.heard())
    for asked_again in ("Closed ", "Level ", "[hint]: City"):
        assert asked_again in said

    # A raced question is replaced. Green was found before the stop, and that point stays.
    assert "The open question is void. The answer was: red, green, blue." in said
    bot.until("question", "#trivia")
    for answer in bot.runner("#trivia").state.round.question.answers:
        bot.say("kim", answer, "#trivia")
    assert outcome("trivia") == ("finished", ["kim"])

    # Jo has a point, Madrid is queued, and four points win.
    bot.say("jo", "lisbon", "#hint")
    bot.say("jo", "madrid", "#hint")
    bot.tell("host", "!hint #hint Oslo : City")
    bot.say("jo", "oslo", "#hint")
    assert outcome("hint") == ("finished", ["jo"])

    # The right picks of bob and hal were locked in, so their new ones change nothing.
    for nick, pick in (("bob", "b"), ("cat", "b"), ("hal", "2"), ("ivy", "2")):
        bot.tell(nick, f"!say {pick}")
    bot.say("ann", "!say b")
    assert outcome("one_vs_100") == ("finished", ["Robert"])

    for _ in range(9):
        bot.wait(4)
        bot.tell("hal", "!say 2")
        bot.tell("ivy", "!say 2")
    assert outcome("challenger") == ("finished", ["hal"])
    assert printed("verify")["ok"]
