"""The files and commands of docs/moving.md, on made-up score files in the old bots' formats."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "moving.md").read_text()

TRIVIATIME = """
    CREATE TABLE triviauserlog (username, username_canonical, channel_canonical, day, points_made);
    INSERT INTO triviauserlog VALUES
        ('Ann', 'ann', '#quiz', 1, 20),
        ('Ann', 'ann', '#quiz', 2, 10),
        ('Ann', 'ann', '#other', 2, 500),
        ('[bob]', '{bob}', '#quiz', 2, 15);
"""
BOGUSTRIVIA = """\
::N2:1600000000 0 1700000000 0 1700000000 0 1700000000 12 3
:N:Ann ann ann@ann.test 1 1 4 2 9 3 30 8 1600000000 1700000000 - -
:N:[bob] * bob@bob.test 0 0 0 0 2 1 15 4 1600000000 1700000000 - -
"""
MOXQUIZZ = """\
# A comment
#!ignore cheat
1600000000 400 : 40 15 -- Ann *!ann@ann.test
1600001000 350 : 31 15 -- [bob] *!bob@bob.test
1600002000 20 : 15 15 -- Cheat *!cheat@cheat.test
1600003000 500 : 52 15 -- Ann *!ann@ann.test
"""


@pytest.fixture
def old_bots(quizlog):
    Path("quizlog.toml").write_text('[networks.home]\nhost = "irc.test"\nchannels = ["#quiz"]\n')
    Path("t2.users").write_text(BOGUSTRIVIA)
    Path("rankallstars.data").write_text(MOXQUIZZ)
    with closing(sqlite3.connect("trivia.db")) as db:
        db.executescript(TRIVIATIME)


def example(naming):
    (found,) = (each for each in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL) if naming in each)
    return found


def shell(script):
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    subprocess.run(["sh", "-ec", script], env=os.environ | {"PATH": path}, check=True)


def top(quizlog):
    listed = json.loads(quizlog("top --game trivia --json").stdout)
    return {each["player"]: each["score"] for each in listed}


@pytest.mark.parametrize("file", ["trivia.db", "t2.users", "rankallstars.data"])
def test_each_old_bots_totals_arrive(quizlog, old_bots, file):
    assert f"`{file}`" in PAGE
    quizlog(f"import-scores {file} --game trivia")
    assert top(quizlog) == {"Ann": 30, "[bob]": 15}


def test_a_guests_points_are_imported_and_merged_into_an_account(quizlog, old_bots):
    Path("scores.csv").write_text("nick:ann,3\naccount:ann,4\n")
    shell(example("import-scores scores.csv"))
    shell(example("rule merge"))
    assert list(top(quizlog).values()) == [7]
