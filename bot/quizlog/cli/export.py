"""`quizlog export`."""

from __future__ import annotations

from collections import deque
from pathlib import Path

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.options import (
    config_option,
    logs_option,
)
from quizlog.cli.progress import with_progress
from quizlog.cli.unfinished_imports import warn_of_unfinished_imports


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@config_option
@logs_option
def export(file: Path, config: Path | None, databases: tuple[Path, ...]) -> None:
    """Write the views to a new SQLite file. It holds no live answer and no host.

    Metadata for Datasette is written beside it, as stats.metadata.json for stats.db.
    """
    from quizlog.history import export as exporting
    from quizlog.history.matches import count_matches

    with open_logs(config, databases) as (readers, _):
        warn_of_unfinished_imports(readers)
        total = count_matches(readers)
        deque(with_progress(exporting.export(readers, file), "Matches", total), 0)
    output.print_message(f"Wrote {file}, with {total:,} match{'es' * (total != 1)}.")
    if not exporting.describe(file):
        output.print_message(
            f"{exporting.metadata_of(file)} is already there, and is left as it is."
        )
