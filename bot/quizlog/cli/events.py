"""`quizlog events`."""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path

import click

from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.errors import Misused
from quizlog.cli.options import (
    config_option,
    logs_option,
)

_FOLLOW_SECONDS = 0.2


@click.command()
@click.option("--since", "cursor", metavar="CURSOR", help="Go on after the event that had it.")
@click.option("--follow", is_flag=True, help="Wait for more, until Ctrl-C.")
@config_option
@logs_option
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def events(
    cursor: str | None, follow: bool, config: Path | None, databases: tuple[Path, ...]
) -> None:
    """Print revealed events as JSON Lines. None is missed or repeated, however late its reveal."""
    from quizlog.history.feed import BadCursor, Feed

    with open_logs(config, databases) as (readers, _):
        try:
            feed = Feed(readers, cursor)
        except BadCursor as error:
            raise Misused(str(error)) from error
        try:
            while True:
                sys.stdout.writelines(json.dumps(event) + "\n" for event in feed.news())
                sys.stdout.flush()
                if not follow:
                    return
                time.sleep(_FOLLOW_SECONDS)
        except KeyboardInterrupt:
            if not follow:
                raise
