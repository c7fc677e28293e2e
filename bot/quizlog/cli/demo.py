"""`quizlog demo`."""

import logging
import shlex
import shutil
import sys
from datetime import UTC
from pathlib import Path

import click

from quizlog.cli.config_and_logs import DEMO_DATABASE, open_logs
from quizlog.cli.errors import Refused
from quizlog.cli.options import known_game, log_option


@click.command()
@click.argument("game", default="hint")
@log_option("The log to write.", DEMO_DATABASE)
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=0,
    metavar="PORT",
    help="The practice network's port on 127.0.0.1.  [default: a free one]",
)
def demo(game: str, database: Path, port: int) -> None:
    """Play simulated rivals on a local practice network.

    GAME is the one to begin with: hint, 1vs100, challenger, trivia or quiznight.
    Without a terminal it plays a short match by itself and prints the replay.
    """
    from quizlog.cli.log_messages import log_to_stderr
    from quizlog.cli.transcript import print_replay
    from quizlog.demo.show import DemoError, run_show
    from quizlog.games.engine.page_shapes import has_teams
    from quizlog.history.matches import find
    from quizlog.history.replay import excerpt

    log_to_stderr(level=logging.WARNING)
    seated = sys.stdin.isatty() and sys.stdout.isatty()
    chosen = known_game(game)
    if seated and has_teams(chosen.shapes):
        serving = _command("web", "--db", str(database))
        click.echo(f"The live scoreboard is the page /scoreboard of:\n  {serving}")
    try:
        match_id = run_show(chosen, database, port, seated)
    except DemoError as error:
        raise Refused(str(error)) from error
    if match_id is None:
        return
    if not seated:
        click.echo()
        with open_logs(None, (database,)) as (readers, _):
            print_replay(excerpt(find(readers, match_id)), UTC)
    match = ["--db", str(database), match_id]
    click.echo(f"\nOpen this match in a browser with:\n  {_command('web', '--open', *match)}")
    click.echo(f"Replay it here with:\n  {_command('replay', *match)}")


def _command(*arguments: str) -> str:
    return shlex.join([*_program(), *arguments])


def _program() -> list[str]:
    """How to call this program again, which need not be on the PATH."""
    called = sys.argv[0]
    if Path(called).name != "quizlog":
        return [sys.executable, "-m", "quizlog"]
    return ["quizlog" if shutil.which("quizlog") == called else called]
