import json
import re
import shlex
import subprocess
from collections import Counter
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.servers.programs import QUIZLOG, Program, run


@pytest.mark.parametrize("game", [(), ("1vs100",), ("challenger",), ("trivia",)])
def test_without_a_terminal_it_plays_by_itself_and_says_how_to_replay(tmp_path, game):
    printed = run([*QUIZLOG, "demo", *game], tmp_path)
    replay = run(shlex.split(printed.splitlines()[-1]), tmp_path)
    assert replay in printed
    assert ", finished, seal " in replay
    assert "wrong" in replay
    assert "right" in replay
    if not game:
        assert re.search(r"seal (\w+)", replay)[1] in opened_by(printed.splitlines()[-3], tmp_path)


def test_quiz_night_is_played_by_teams_on_two_networks(tmp_path):
    printed = run([*QUIZLOG, "demo", "quiznight"], tmp_path)
    command = [*shlex.split(printed.splitlines()[-1]), "--json"]
    state = json.loads(run(command, tmp_path))["state"]
    assert (state["status"], state["question"]) == ("finished", 20)
    assert Counter(each["network"] for each in state["teams"]) == {"practice": 4, "overseas": 2}
    assert all(each["points"] for each in state["channels"])


def opened_by(command, folder):
    """The page that the command hands to the browser, which here only prints the address."""
    web = Program([*shlex.split(command), "--port", "0"], folder / "web.out", {"BROWSER": "echo"})
    try:
        web.wait_for(r"(?m)^http\S+\n")
        with build_opener(ProxyHandler({})).open(web.output.split()[-1]) as page:
            return page.read().decode()
    finally:
        web.stop()


def test_it_ends_quietly_when_its_reader_has_gone(tmp_path):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*QUIZLOG, "demo"], cwd=tmp_path, **pipes) as demo:
        demo.stdout.readline()
        demo.stdout.close()
        assert demo.stderr.read() == b""
