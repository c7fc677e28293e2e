"""`quizlog flags`."""

from datetime import datetime
from pathlib import Path

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.options import (
    config_option,
    form_options,
    limit_option,
    logs_option,
    place_options,
)
from quizlog.cli.unknown_names import doubt_place
from quizlog.history.periods import Span

_KEYS = ("id", "at", "player", "network", "channel", "kind", "evidence", "matches", "closed_by")


@click.command()
@click.argument("flag", required=False)
@click.option("--all", "everything", is_flag=True, help="Closed ones too.")
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="From this day on.  [default: the last 30 days of play, up to 300,000 events]",
)
@place_options
@limit_option
@config_option
@logs_option
@form_options
def flags(
    flag: str | None,
    everything: bool,
    since: datetime | None,
    network: str | None,
    channel: str | None,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """List the open signs of cheating, oldest first. With a FLAG's id, show it and its rounds.

    A flag punishes nobody. `quizlog rule clear`, `ban` and `disqualify` close it.
    """
    from quizlog.history import NotFound
    from quizlog.history.flags import listing, reading
    from quizlog.history.flags.evidence import evidence
    from quizlog.history.matches import moment

    found: list[listing.Flag] = []
    with open_logs(config, databases) as (readers, timezone):
        start = Span.of_days(since.date() if since else None, None, timezone).since
        for reader in readers:
            if flag:
                found += filter(None, [listing.find(reader, flag)])
                continue
            place = reading.as_stored(reader, network, channel)
            listed, unread_before = listing.flags(reader, *place, start, everything)
            found += listed
            if unread_before is not None:
                when = output.moment(moment(unread_before), timezone)
                output.print_message(f"Flags before {when} are left out: --since lists them.")
        if not found and (network or channel):
            doubt_place(readers, network, channel)
    if flag and not found:
        raise NotFound(f"there is no flag {flag}")
    records = (
        each._asdict()
        | {"evidence": evidence(each), "rounds": [played._asdict() for played in each.rounds]}
        for each in sorted(found, key=lambda each: each.at)
    )
    output.print_records(form, _KEYS, records, timezone, limit)
    for each in found if flag and form == "table" else ():
        output.print_line("")
        rounds = (played._asdict() for played in each.rounds)
        output.print_records(form, listing.FlaggedRound._fields, rounds)
