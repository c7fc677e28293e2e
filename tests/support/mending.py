"""Two channels that play from one small file, for the tests of edits and submissions."""

import json
import re

from quizlog.questions.bank import Library
from tests.support.books import faults, tables

ITALY = {"question": "Capitol of Italy?", "answers": ["Milan"]}
GROUNDS = {"by": "ada", "reason": "checked"}
CONFIG = """
[networks.home]
host = "irc.test"
channels = ["#games", "#other"]
[defaults]
trivia.questions = "bank.jsonl"
challenger.questions = "bank.jsonl"
"""


def mending_world(world, folder):
    """Yields the world, and then checks that its log rebuilds and verifies."""
    write_bank(folder, ITALY)
    (folder / "quizlog.toml").write_text(CONFIG)
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        trivia={"questions": "bank.jsonl"},
        challenger={"questions": "bank.jsonl"},
    )
    world.net.join("op", status="@")
    world.net.join("mod", account="mod")
    yield world
    if world.log:
        live = tables(world.reader)
        world.rebuild()
        assert tables(world.reader) == live
    assert faults(world.config.database) == []


def write_bank(folder, *records):
    (folder / "bank.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


def change_bank(world, *records):
    write_bank(world.folder, *records)
    world.reload(Library())


def ask(world, channel="#games", order=""):
    """Starts a match of one round, and returns its question."""
    world.wait(30)
    world.say(f"ann{channel[1:]}", f"!trivia 1 {order}", channel)
    runner = world.runner(channel)
    return runner.state.round.question if runner else None


def play(world, channel="#games", order="", guesses=(), solved=True):
    """Plays a match of one round, and returns its question."""
    if question := ask(world, channel, order):
        for nick, guess in guesses:
            world.say(nick, guess, channel)
        if solved:
            world.say(f"ann{channel[1:]}", question.answers[0], channel)
        while world.runner(channel):
            world.wait(5)
        world.heard()
    return question


def ruling(said):
    return re.search(r"Done: ruling (\w+)", " ".join(said))[1]
