"""The sample log of format 2 is complete, reads as it was played, and a bot can go on with it."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released import declarations, format_2, outputs
from tests.released.comparing import as_json, differences
from tests.released.format_2 import from_away, rows
from tests.support.cheating import race

EVENTS = json.loads(format_2.EVENTS.read_text("utf-8"))
RULINGS = {
    *("accept", "adjust", "approve", "award", "ban", "clear", "dismiss", "disqualify"),
    *("edit", "import", "merge", "reject", "retire", "unban", "undo", "void"),
}
# The oldest first. The twelve that version 0.1.0 ended come before these.
MATCHES = [
    ("one_vs_100", "finished", ["Robert"]),
    ("challenger", "stopped", []),
    ("hint", "finished", ["jo"]),
    ("trivia", "finished", ["kim"]),
    ("trivia", "finished", ["Robert"]),
    ("trivia", "finished", ["cat"]),
    ("trivia", "finished", ["ann"]),
    ("trivia", "finished", ["kim"]),
    ("trivia", "stopped", []),
    ("quiz_night", "finished", ["ann", "Robert"]),
    ("quiz_night", "stopped", []),
    ("one_vs_100", "finished", ["mia", "ned"]),
    *(
        (game, "running", [])
        for game in ("one_vs_100", "quiz_night", "challenger", "hint", "trivia")
    ),
]
STANDINGS = {
    "hint": {"jo": 6, "ann": 4, "Robert": 2, "anonymous": 1, "away/ann": 1, "away/eve": 1},
    "one_vs_100": {"ann": 1, "mia": 1, "ned": 1, "Robert": 1},
    "challenger": {"Robert": 80, "ann": 60},
    "trivia": {"ann": 52, "Robert": 32, "gus": 25, "cat": 18, "kim": 10},
    "quiz_night": {"ann": 1, "Robert": 1},
}
RATINGS = {
    "hint": {"ann": 1506, "anonymous": 1506, "Robert": 1506, "cat": 1481}
    | {"away/ann": 1500, "away/eve": 1500},
    "one_vs_100": {"ann": 1560, "mia": 1553, "Robert": 1529, "lea": 1447, "cat": 1411},
    "challenger": {"Robert": 1553, "ann": 1447},
    "trivia": {"Robert": 1593, "ann": 1407},
    "quiz_night": {"ann": 1546, "Robert": 1546, "away/xavi": 1512, "away/yara": 1512, "cat": 1442},
}


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    """A copy, in the current folder."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copyfile(format_2.LOG, "quizlog.db"))


@pytest.fixture
def bot(world, log, tmp_path):
    log.unlink()
    # With a seed that the log was played on, new players would get the ids of old ones.
    bot = world(seed=3, **format_2.world_options(tmp_path))
    format_2.start_on(bot, format_2.LOG)
    return bot


def printed(line):
    answer = outputs.command(f"{line} --db quizlog.db --json")
    assert answer["status"] == 0, answer
    return answer["printed"]


def matches():
    return printed("matches --limit 100")[::-1]


def outcomes():
    return [(each["game"], each["status"], each["winners"]) for each in matches()[12:]]


def by_player(listed, key):
    return {
        f"{each['network']}/{each['player']}".removeprefix("home/"): each[key] for each in listed
    }


def test_todays_events_have_its_types_versions_fields_and_defaults():
    assert differences(EVENTS, as_json(declarations.events())) == []


def test_it_has_every_event_type_and_kind_of_ruling_and_of_stream(log):
    assert rows(log, "PRAGMA user_version") == [(2,)]
    assert format_2.event_types(log) == {name for name in EVENTS if ":" not in name}
    assert format_2.ruling_kinds(log) == RULINGS
    streams = {"match", "ledger", "channel", "questions", "seasons", "bans"}
    assert format_2.stream_kinds(log) == streams


def test_it_holds_no_path_and_nothing_of_the_player_who_was_erased(log):
    files = rows(log, "SELECT json_extract(data, '$.file') FROM events")
    assert set(files) == {(None,), ("trivia.txt",)}
    for text in (b"/tmp", b"una.test", b"Una Secret"):
        assert text not in log.read_bytes()


def test_once_opened_it_has_the_tables_and_views_of_a_new_log(world, log):
    """A change to a released migration would reach new logs only."""
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    printed("rebuild")
    opened = rows(log, schema)
    for path in Path().glob("quizlog.db*"):
        path.unlink()
    world().stop()
    assert opened == rows(log, schema)


def test_it_verifies_and_a_rebuild_changes_nothing(log):
    names = [name for (name,) in rows(log, "SELECT name FROM sqlite_master WHERE type = 'view'")]
    hashes = "SELECT seq, hash FROM events ORDER BY seq"
    views, chain = {name: outputs.view(name) for name in names}, rows(log, hashes)
    assert [name for name, view in views.items() if not view["rows"]] == []
    assert printed("verify")["ok"]
    printed("rebuild")
    assert differences(views, {name: outputs.view(name) for name in names}) == []
    assert rows(log, hashes) == chain
    assert printed("verify")["ok"]


def test_every_match_replays_with_nothing_skipped():
    assert outcomes() == MATCHES
    replays = ""
    for match in matches():
        result = outputs.invoke(f"replay {match['id']} --db quizlog.db")
        assert (result.exit_code, result.stderr) == (0, "")
        replays += result.stdout
    assert "Skipped: event" not in replays
    assert "max is disqualified" in replays


def test_its_linked_night_has_its_teams():
    night = matches()[12 + MATCHES.index(("quiz_night", "finished", ["ann", "Robert"]))]
    teams = printed(f"replay {night['id']}")["match"]["teams"]
    assert [(t["name"], t["network"], t["members"], t["points"]) for t in teams] == [
        ("Owls", "home", ["ann", "Robert"], 3),
        ("Füchse", "away", ["xavi", "yara"], 2),
        ("cat", "home", ["cat"], 1),
    ]


@pytest.mark.parametrize("game", STANDINGS)
def test_its_standings_and_ratings(log, game):
    assert by_player(printed(f"top --game {game}"), "score") == STANDINGS[game]
    assert by_player(printed(f"ratings --game {game}"), "rating") == RATINGS[game]
    stored = outputs.view("ratings_v1")
    listed = [dict(zip(stored["columns"], row, strict=True)) for row in stored["rows"]]
    assert by_player([each for each in listed if each["game"] == game], "rating") == RATINGS[game]


def test_its_champions():
    keys = ("season", "network", "game", "champions", "teams", "score", "corrected")
    assert sorted(tuple(map(each.get, keys)) for each in printed("seasons")) == [
        ("2026-W10", "away", "quiz_night", ["xavi", "yara"], ["Füchse"], 0, False),
        ("2026-W10", "home", "one_vs_100", ["Robert"], [], 1, False),
        ("2026-W10", "home", "quiz_night", ["ann", "Robert"], ["Owls"], 1, False),
        ("2026-W10", "home", "trivia", ["Robert"], [], 21, True),
    ]


def test_a_bot_keeps_its_channels_settings_bans_and_submissions(bot):
    assert bot.net.joined == {"#games", "#hint", "#quiz", "#trivia", "#film"}
    assert bot.channel(network="away").settings.language == "de"
    assert "is over" not in " ".join(bot.heard())
    assert bot.say("spambot", "!help") == []
    for command, has, lacks in (
        ("!schedule", "fri 20:00: trivia 5", "mon"),
        ("!link", "away/#games", "asked"),
        ("!bans", "max", "ned"),
        ("!submissions", "cat: Capital of Chile? : Santiago", "s-2"),
    ):
        bot.wait(2)
        said = " ".join(bot.say("op", command))
        assert (has in said, lacks in said) == (True, False), said


def test_its_five_running_matches_are_played_to_their_end(bot):
    # The right picks of bob, mia and ivy were locked in, so their new ones change nothing.
    for nick, pick in (("ann", "Thames"), ("cat", "Nile"), ("mia", "b"), ("ned", "b")):
        bot.tell(nick, f"!say {pick}")
    for nick in ("ivy", "hal"):
        bot.tell(nick, "!say 2")
    from_away(bot, "xavi", "!say Nile", "quiz")
    bot.say("lea", "!say b", "#film")

    # Jo has two points, Madrid is queued, and four points win.
    bot.say("jo", "lisbon", "#hint")
    bot.say("jo", "madrid", "#hint")

    # Kim has won the first of two rounds, and the raced second is replaced.
    race(bot, "kim", "#trivia")

    # The Owls lead by 2 to 1, and nobody knows the rest.
    for _ in range(2):
        bot.until("answer")
        for nick in ("ann", "cat"):
            bot.tell(nick, "!say five")
        from_away(bot, "xavi", "!say five", "quiz")
    for _ in range(9):
        bot.until("answer", "#quiz")
        for nick in ("ivy", "hal"):
            bot.tell(nick, "!say 2")

    assert outcomes()[-5:] == [
        ("one_vs_100", "finished", ["mia"]),
        ("quiz_night", "finished", ["ann", "Robert"]),
        ("challenger", "finished", ["ivy"]),
        ("hint", "finished", ["jo"]),
        ("trivia", "finished", ["kim"]),
    ]
    assert by_player(printed("top --game trivia"), "score")["kim"] == 13
    teams = printed(f"replay {matches()[-4]['id']}")["match"]["teams"]
    assert [each["points"] for each in teams] == [2, 1, 1]
    bot.stop()
    assert printed("verify")["ok"]
