"""Starts a scenario's server and its bot, by means of the tests' own harness."""

import json
import os
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from sys import executable
from typing import Any

from tools.benchmark.lively import questions
from tools.benchmark.lively.client import BOT
from tools.benchmark.lively.scenarios import NGIRCD, Scenario, as_toml

_CHECKOUT = str(Path(__file__).parents[3])
_OPER_VARIABLE = "QUIZ_OPER_PASSWORD"


class Processes:
    """The server runs from the start. Closing `cleanup` ends it and the bot."""

    def __init__(self, scenario: Scenario, folder: Path, cleanup: ExitStack) -> None:
        # By name, so that mypy does not follow into the tests, which have no annotations.
        daemons = import_module("tests.servers.daemons")
        self._programs = import_module("tests.servers.programs")
        self._scenario, self._folder, self._cleanup = scenario, folder, cleanup
        (home := folder / "server").mkdir()
        if scenario.server == NGIRCD:
            self._server = daemons.Ngircd(home, cleanup, stock=True)
        else:
            self._server = daemons.Inspircd(
                home, cleanup, stock=True, fakelag=False, exempting=scenario.exempt
            )
        self.server_port: int = self._server.port

    def start_bot(self, port: int, fifo: bool) -> None:
        scenario, server = self._scenario, self._server
        paths = filter(None, [_CHECKOUT, os.environ.get("PYTHONPATH")])
        environment = {"PYTHONPATH": os.pathsep.join(paths)}
        network = server.network(
            *scenario.joined,
            port=port,
            nick=BOT,
            connections=scenario.connections,
            **scenario.settings,
        )
        if scenario.exempt:
            network["oper"] = {"name": server.oper_name, "password_env": _OPER_VARIABLE}
            environment[_OPER_VARIABLE] = server.oper_password
        questions.write_bank(self._folder / "bank.txt")
        banks = {game: {"questions": "bank.txt"} for game in ("hint", "trivia")}
        (self._folder / "quizlog.toml").write_text(
            f"defaults = {as_toml(banks)}\nnetworks.home = {as_toml(network)}\n"
        )
        command = [executable, "-m", "tools.benchmark.lively.fifo" if fifo else "quizlog", "run"]
        self._bot = self._programs.Program(command, self._folder / "bot.out", environment)
        self._cleanup.callback(self._bot.kill)

    def kill_bot(self) -> None:
        self._bot.kill()

    @property
    def bot_has_ended(self) -> bool:
        return self._bot.process.poll() is not None

    @property
    def bot_output(self) -> str:
        return str(self._bot.output)

    def status(self) -> dict[str, Any]:
        done = self._programs.attempt([*self._programs.QUIZLOG, "status", "--json"], self._folder)
        (self._folder / "status.json").write_text(done.stdout)
        if not done.stdout:
            raise OSError(f"quizlog status failed: {done.stderr}")
        return dict(json.loads(done.stdout))
