"""`quizlog ratings` and `seasons`."""

import json
from pathlib import Path

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.options import (
    config_option,
    form_options,
    known_game,
    limit_option,
    logs_option,
    place_options,
)
from quizlog.cli.unknown_names import doubt_place


@click.command()
@click.option("--game", required=True, metavar="NAME")
@click.option("--network", metavar="NAME")
@limit_option
@config_option
@logs_option
@form_options
def ratings(
    game: str,
    network: str | None,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show ratings, which follow who beat whom."""
    from quizlog.history.ratings import listing

    name = known_game(game).name
    with open_logs(config, databases) as (readers, _):
        found = listing.table(listing.up_to_date(readers), name, network)
        if not found:
            doubt_place(readers, network, None)
    keys = ("rank", "player", "network", "rating", "matches", "provisional")
    output.print_records(form, keys, (each._asdict() for each in found), limit=limit)


@click.command()
@click.option("--game", metavar="NAME")
@place_options
@limit_option
@config_option
@logs_option
@form_options
def seasons(
    game: str | None,
    network: str | None,
    channel: str | None,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show the champions of past seasons, the latest first."""
    from quizlog.history.seasons import championships

    name = known_game(game).name if game else None
    with open_logs(config, databases) as (readers, _):
        found = championships(readers, name, network, channel)
        if not found:
            doubt_place(readers, network, channel)
    keys = ("network", "channel", "game", "season", "champions", "teams", "score", "corrected")
    records = [each.as_json() for each in found]
    for record in records if form == "csv" else ():
        # A team's name may have spaces, which part the items of other lists.
        record["teams"] = record["teams"] and json.dumps(record["teams"], ensure_ascii=False)
    output.print_records(form, keys, records, limit=limit)
