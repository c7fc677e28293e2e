"""`matches` and `replay`, beside a bot that holds the log open."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def played(world):
    """A finished match in #games, and a day later a live round in #quiz."""
    world = world(network={"channels": ["#games", "#quiz"]}, hint={"winning_score": 2})
    for puzzle, wrong, right in (
        ("Paris : Capital", "lyon", "paris"),
        ("Rome : City", "мир", "rome"),
    ):
        world.tell("host", f"!hint #games {puzzle}")
        world.wait(2)
        world.say("bob", f"{wrong}\x1b[2J")
        world.wait(20)
        world.say("ann", right)
    world.wall_offset += 86_400
    world.net.join("host", "#quiz")
    world.tell("host", "!hint #quiz Zanzibar : Island")
    world.tell("host", "!hint #quiz Timbuktu : Waiting")
    world.say("cyd", "madagascar", "#quiz")
    return world


@pytest.fixture
def finished(played):
    return played.matches()[1].id


def test_matches_are_newest_first_in_every_form(quizlog, finished):
    live, over = json.loads(quizlog("matches --json").stdout)
    assert (live["status"], live["ended_at"], live["winners"]) == ("running", None, [])
    assert (
        over.items()
        >= {
            "id": finished,
            "network": "home",
            "channel": "#games",
            "game": "hint",
            "status": "finished",
            "started_at": "2027-01-15T08:00:00.000Z",
            "ended_at": "2027-01-15T08:00:44.000Z",
            "winners": ["ann"],
        }.items()
    )
    rows = list(csv.DictReader(quizlog("matches --csv").stdout.splitlines()))
    assert [(row["id"], row["winners"]) for row in rows] == [(live["id"], ""), (finished, "ann")]
    table = quizlog("matches").stdout.splitlines()
    assert (
        " ".join(table[2].split()) == f"{finished} 2027-01-15 08:00 home #games hint finished ann"
    )


def test_filters(quizlog, played):
    expected = {
        "--channel #GAMES": ["#games"],
        "--network other": [],
        "--network HOME --game Hint": ["#quiz", "#games"],
        "--player ANN": ["#games"],
        "--since 2027-01-16": ["#quiz"],
        "--until 2027-01-15": ["#games"],
        f"--until 9999-12-31 --limit {10**30}": ["#quiz", "#games"],
        "--limit 1": ["#quiz"],
        "--db quizlog.db --db ./quizlog.db": ["#quiz", "#games"],
    }
    for options, channels in expected.items():
        listed = json.loads(quizlog(f"matches --json {options}").stdout)
        assert [match["channel"] for match in listed] == channels, options


def test_the_config_names_the_log_and_the_time_zone(quizlog, played):
    Path("etc").mkdir()
    Path("etc/q.toml").write_text('database = "../quizlog.db"\ntimezone = "Asia/Tokyo"')
    assert "2027-01-15 17:00" in quizlog("matches -c etc/q.toml").stdout


def test_a_replay_shows_each_attempt_with_its_time_and_verdict(quizlog, finished):
    shown = quizlog(f"replay {finished.upper()}").stdout
    attempts = [line.split() for line in shown.splitlines() if "<" in line]
    assert [words[1:3] for words in attempts] == [
        ["0:02.000", "<bob>"],
        ["0:22.000", "<ann>"],
        ["0:24.000", "<bob>"],
        ["0:44.000", "<ann>"],
    ]
    assert ["wrong" in " ".join(words) for words in attempts] == [True, False, True, False]
    assert "\x1b" not in shown


def test_one_round(quizlog, finished):
    shown = quizlog(f"replay {finished} --round 2").stdout
    assert "мир" in shown
    assert "lyon" not in shown


def test_the_state_after_an_event(quizlog, finished):
    events = json.loads(quizlog(f"replay {finished} --json").stdout)["events"]
    seq = next(event["seq"] for event in events if event["type"] == "points.won")
    story, state = quizlog(f"replay {finished} --at {seq}").stdout.split(f"State after event {seq}")
    assert "Rome" not in story
    assert "board: ann 1" in state


def test_speed_scales_the_pauses_and_caps_them(quizlog, finished, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    assert quizlog(f"replay {finished} --speed 0.5").stdout == quizlog(f"replay {finished}").stdout
    assert [pause for pause in pauses if pause] == [4, 10, 4, 10]


@pytest.mark.parametrize("options", ["", "--json", "--round 1", "--round 1 --json"])
def test_a_live_rounds_secrets_are_hidden_until_it_is_over(quizlog, played, options):
    live = quizlog(f"replay last {options}").stdout.lower()
    assert "island" in live
    assert [word for word in ("zanzibar", "timbuktu", "wrong") if word in live] == []
    played.wait(61)
    revealed = quizlog(f"replay last {options}").stdout.lower()
    assert [word for word in ("zanzibar", "timbuktu", "wrong") if word not in revealed] == [
        "timbuktu"
    ]


def test_exit_statuses(quizlog, played):
    expected = {
        "replay nothing": (1, "there is no match nothing"),
        "replay last --round 9": (1, "round"),
        "replay last --at 1": (1, "event"),
        "replay last --db none.db": (1, "none.db: no such file"),
        "replay last --speed nan": (2, "--speed"),
        "replay last --round 0": (2, "--round"),
        "replay last --json --speed 2": (2, "not both"),
        "replay last -c none.toml": (2, "none.toml: no such file"),
        "matches --game chess": (2, "choose from"),
        "matches --json --csv": (2, "not both"),
    }
    for command, (status, said) in expected.items():
        assert said in quizlog(command, status).stderr, command


def test_with_no_log_it_says_what_to_give(quizlog):
    assert "give -c FILE or --db FILE" in quizlog("matches", status=2).stderr


@pytest.mark.parametrize("command", ["matches", "replay"])
def test_readers_import_no_twisted_and_print_to_any_terminal(finished, tmp_path, command):
    arguments = [command, finished] if command == "replay" else [command]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "quizlog", *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "latin-1"},
        capture_output=True,
        text=True,
        encoding="latin-1",
    )
    assert done.returncode == 0, done.stderr[-500:]
    assert finished in done.stdout
    assert "quizlog.history" in done.stderr
    assert "twisted" not in done.stderr
    assert "quizlog.remote" not in done.stderr
