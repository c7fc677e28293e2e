"""Runs a `quizlog` command beside the bot of a `World`."""

from unittest.mock import patch

from click.testing import CliRunner

from quizlog import remote
from quizlog.cli.main import main


def run_beside(world, *words):
    with patch.object(
        remote, "ask", lambda _, name, given=None: given and world.request(name, given)
    ):
        return CliRunner().invoke(main, [*words, "--db", str(world.config.database)])
