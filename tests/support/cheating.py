"""Plays matches with a cheat in them, and reads what rulings leave of the scores."""

import re

from click.testing import CliRunner

from quizlog.cli.main import main
from quizlog.history import standings
from quizlog.history.matches import find
from quizlog.history.replay import excerpt


def race(world, nicks, channel="#games"):
    """They all answer Trivia's next question right, in this order and 60 ms apart."""
    world.until("question", channel)
    answer = world.runner(channel).state.round.question.answers[0]
    for nick in nicks.split():
        world.wait(0.06)
        world.say(nick, answer, channel)


def trivia_match(world, *races, channel="#games"):
    world.wait(5)
    world.say("ann", f"!trivia {len(races)}", channel)
    for nicks in races:
        race(world, nicks, channel)
    return world.matches()[0].id


def rule(world, kind, **terms):
    made = world.request("rule", {"kind": kind, "by": "ada", "reason": "a script"} | terms)
    world.heard()
    return made["id"]


def quizlog(world, line, status=0):
    result = CliRunner().invoke(main, [*line.split(), "--db", str(world.config.database)])
    assert result.exit_code == status, result.output
    return result.output


def top(world, game="trivia"):
    return {
        each.player: each.score for each in standings.top([world.reader], standings.Scope(game))
    }


def board(replay):
    return {each["player"]: each["points"] for each in replay["state"]["board"]}


def lines(world, match):
    return [scene.line for scene in excerpt(find([world.reader], match)).scenes if scene.line]


def record(world):
    """Trivia's, as `!score` gives it."""
    world.wait(10)
    found = re.search(r"Record: (.*?)\.", " ".join(world.say("op", "!score")))
    return found and found[1]
