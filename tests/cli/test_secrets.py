"""Changing a live round's secret changes no reader's output."""

import sqlite3
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from quizlog.cli.main import main
from quizlog.games.registry import GAMES
from quizlog.history.views import VIEWS
from tests.support.banks import trivia_bank
from tests.support.matches import challenge, wall_round
from tests.support.nights import friday
from tests.support.world import World

COMMANDS = [
    "matches --json",
    "replay last",
    "replay last --json",
    *(f"{command} last --round {n} --json" for command in ("audit", "replay") for n in (1, 2)),
    *(f"top --game {game} --json" for game in GAMES),
    *(f"ratings --game {game} --json" for game in GAMES),
    "player bob --json",
    "questions stats --json",
    "disputes --json",
    "reports --all --json",
    "rulings --json",
    "events",
    "verify --json",
    "export out.db",
]
WORDS = ["alpine", "bridge", "castle", "donkey"]
GROUNDS = {"by": "ada", "reason": "fair", "match": "last"}
words = st.sampled_from(WORDS)
picks = st.sampled_from("abc")


def hint(folder, answer, private, _):
    world = World(folder)
    world.tell("host", f"hint {answer} : Clue")
    world.tell("host", f"hint {private} : Waiting")
    world.tell("bob", f"say {private}")
    for word in WORDS:
        world.say("host", word)
    return world, [world.match.play.scramble]


def selection(folder, answer, private, _):
    (folder / "questions_selection.txt").write_text(f"Open?#{answer}\n")
    world = World(folder)
    for nick, text in (("ann", "!1vs100"), ("ann", "!play"), ("bob", "!play")):
        world.say(nick, text)
    world.until("selection")
    world.tell("bob", f"say {private}")
    for word in WORDS:
        world.say("onlooker", word)
    return world, []


def wall(folder, _, __, letters):
    right, *said = letters
    (folder / "questions_selection.txt").write_text("Open?#go\n")
    (folder / "questions.txt").write_text(f"Closed?#red#green#blue#{right}\n")
    world = wall_round(World(folder))
    world.say("bob", "!say a")
    for nick, pick in zip(("bob", "cat"), said, strict=True):
        world.tell(nick, pick)
    return world, []


def challenger(folder, _, __, letters):
    right, first, second = letters
    lines = (f"Level {level}?#red#green#blue#pink#{right}#{level}\n" for level in range(1, 6))
    (folder / "levels.txt").write_text("".join(lines))
    world = challenge(World(folder, challenger={"questions": "levels.txt"}))
    world.tell("bob", first)
    world.tell("bob", second)
    return world, []


def trivia(folder, answer, private, _):
    world = World(folder, trivia=trivia_bank(folder, f"Open?*{answer}"))
    world.say("ann", "!trivia")
    world.tell("bob", f"say {private}")
    world.wait(40)
    world.heard()
    return world, []


def trivia_list(folder, answer, _, letters):
    items = ["meadow", answer] if letters[0] == "a" else [answer, "meadow"]
    world = World(folder, trivia=trivia_bank(folder, f"KAOS: Words*{'*'.join(items)}"))
    world.say("ann", "!trivia")
    world.say("bob", "meadow")
    world.wait(40)
    world.heard()
    return world, []


def quiz_night(folder, answer, private, _):
    world = World(folder, **friday(folder, f"Question,Answer\nOpen?,{answer}\nLater?,{private}\n"))
    for nick, text in ("ann", "!quiznight friday"), ("ann", "!play"), ("bob", "!team A"):
        world.say(nick, text)
    world.until("answer")
    world.tell("bob", f"say {private}")
    world.request("rule", {"kind": "accept", "answer": "bridge", "round": 1} | GROUNDS)
    return world, []


def reported(folder, answer, private, letters):
    """Even the question's line is a secret, and so is whether an added answer is a new one."""
    blank_lines = "\n" * "abc".index(letters[0])
    world = World(folder, trivia=trivia_bank(folder, f"{blank_lines}Open?*{answer}"))
    world.say("ann", "!trivia")
    world.tell("bob", f"report it is {private}")
    grounds = {"by": "ada", "reason": private, "match": "last", "round": 1}
    world.request("rule", grounds | {"kind": "accept", "answer": private})
    return world, []


def everything_readable(play, secret):
    with TemporaryDirectory() as name, chdir(name):
        world, shown_in_channel = play(Path(name), *secret)
        assert world.match.live_round
        outputs = [CliRunner().invoke(main, command.split()).output for command in COMMANDS]
        outputs += (str(world.reader.query(f"SELECT * FROM {view}")) for view in VIEWS)
        outputs += (str(world.say("op", f"!audit {n}", status="@")) for n in (1, 2))
        outputs.append(str(world.say("op", "!reports")))
        with closing(sqlite3.connect("out.db")) as export:
            outputs += export.iterdump()
        world.kill()
    text = "\n".join(outputs)
    assert "a fault in" not in text
    for shown in shown_in_channel:
        text = text.replace(shown, "(shown)")
    return text.splitlines()


secrets = st.tuples(words, words, st.tuples(picks, picks, picks))


@pytest.mark.parametrize(
    "play", [hint, selection, wall, challenger, trivia, trivia_list, quiz_night, reported]
)
def test_no_reader_can_tell_two_secrets_apart(play):
    usual = everything_readable(play, ("alpine", "alpine", "aaa"))

    # Nested, since pytest-twisted cannot run a Hypothesis test for several parameters.
    @settings(max_examples=12, derandomize=True, deadline=None)
    @given(secrets)
    def looks_the_same(secret):
        assert everything_readable(play, secret) == usual

    looks_the_same()


def test_the_finds_and_points_of_a_list_wait_for_its_close():
    text = "\n".join(everything_readable(trivia_list, ("alpine", "alpine", "aaa")))
    assert "trivia.masked" in text
    assert [kind for kind in ("points.won", "item_found", "trivia.clue") if kind in text] == []


def test_the_numbers_of_a_live_round_do_not_show_that_a_guess_scored(tmp_path):
    def numbers(item):
        (folder := tmp_path / item).mkdir()
        world = World(folder, trivia=trivia_bank(folder, f"KAOS: Words*{item}*castle"))
        world.say("ann", "!trivia")
        world.say("bob", "meadow")
        world.say("cat", "donkey")
        live = [event["seq"] for event in world.replay()["events"]]
        world.say("op", "!stop", status="@")
        revealed = [event["seq"] for event in world.replay()["events"]]
        assert revealed == [row.seq for row in world.reader.rows(world.matches()[0].id)]
        world.kill()
        return live

    assert numbers("meadow") == numbers("alpine")
