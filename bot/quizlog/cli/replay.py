"""`quizlog matches` and `quizlog replay`. They only read, so they work beside a running bot."""

import math
from pathlib import Path

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.errors import Misused
from quizlog.cli.options import (
    When,
    config_option,
    form_options,
    json_option,
    known_game,
    limit_option,
    logs_option,
    place_options,
    round_option,
    when_options,
)
from quizlog.cli.unknown_names import no_player

_TABLE_KEYS = ("id", "started_at", "network", "channel", "game", "status", "winners")


@click.command()
@place_options
@click.option("--game", metavar="NAME")
@click.option("--player", metavar="NAME", help="Also account:NAME, nick:NAME or an id.")
@when_options
@limit_option
@config_option
@logs_option
@form_options
def matches(
    network: str | None,
    channel: str | None,
    game: str | None,
    player: str | None,
    when: When,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """List matches, newest first. Days are those on which they started."""
    from quizlog.history.matches import JSON_KEYS, Filter, newest_first
    from quizlog.history.people import called

    with open_logs(config, databases) as (readers, timezone):
        if player and not any(called(reader, player, network) for reader in readers):
            raise no_player(readers, player, network)
        name = game and known_game(game).name
        wanted = Filter(None, network, channel, name, player, when.span(timezone))
        records = (each.as_json() for each in newest_first(readers, wanted))
        if form == "table":
            records = (each | {"status": "void"} if each["voided"] else each for each in records)
        keys = _TABLE_KEYS if form == "table" else JSON_KEYS
        output.print_records(form, keys, records, timezone, limit)


@click.command()
@click.argument("match")
@config_option
@logs_option
@round_option
@click.option("--at", type=int, metavar="SEQ", help="Stop after this event, and show the state.")
@click.option(
    "--speed",
    type=click.FloatRange(0, min_open=True),
    metavar="FACTOR",
    help="Let it unfold; 1 is as it was played. No pause lasts more than 10 s.",
)
@json_option
def replay(
    match: str,
    config: Path | None,
    databases: tuple[Path, ...],
    number: int | None,
    at: int | None,
    speed: float | None,
    as_json: bool,
) -> None:
    """Show a match with every attempt and verdict. MATCH is its id, or `last`.

    A live round's answer, verdicts and private picks are left out.
    """
    from quizlog.cli.transcript import print_replay
    from quizlog.history.matches import find
    from quizlog.history.replay import excerpt

    if speed and math.isnan(speed):
        raise Misused("--speed takes a number above 0")
    if as_json and speed:
        raise Misused("give --json or --speed, not both")
    with open_logs(config, databases) as (readers, timezone):
        shown = excerpt(find(readers, match), number, at)
    if as_json:
        output.print_json(shown.as_json())
    else:
        print_replay(shown, timezone, speed)
