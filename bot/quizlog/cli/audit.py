"""`quizlog audit`, `disputes`, `reports` and `rulings`."""

from __future__ import annotations

from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.options import config_option, form_options, logs_option, round_option
from quizlog.history.periods import time_of_day

if TYPE_CHECKING:
    from quizlog.history.audit import Attempt, Audit
    from quizlog.history.disputes import Dispute
    from quizlog.history.reports import Report


@click.command()
@click.argument("match")
@round_option
@config_option
@logs_option
@form_options
def audit(
    match: str,
    number: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show every attempt of a round in arrival order. MATCH is its id, or `last`.

    The id of a dispute or report stands for MATCH and --round. A live round stays hidden.
    """
    from quizlog.cli import complaint_ids
    from quizlog.history import audit as auditing
    from quizlog.history import complaints
    from quizlog.history.matches import find

    if not complaints.is_id(match):
        complaint_ids.refuse_other_ids(match)
        complaint_ids.require_round(number)
    with open_logs(config, databases) as (readers, timezone):
        if named := complaint_ids.target(readers, match, number):
            match, number = named.match, named.round
        found = auditing.audit(find(readers, match), complaint_ids.require_round(number))
    if form == "json":
        output.print_json(found.as_json())
    elif form == "csv":
        output.print_csv(auditing.Attempt._fields, found.attempts)
    else:
        _print_audit(found, timezone)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Closed ones too.")
@config_option
@logs_option
@form_options
def disputes(
    everything: bool, config: Path | None, databases: tuple[Path, ...], form: output.Form
) -> None:
    """List the open disputes, oldest first. A ruling on its round closes one."""
    from quizlog.history import disputes as flagged

    with open_logs(config, databases) as (readers, timezone):
        found = (each for reader in readers for each in flagged.with_ids(reader, everything))
        records = (each._asdict() | {"id": id_} for id_, each in sorted(found, key=_by_time))
        output.print_records(form, (*flagged.Dispute._fields, "id"), records, timezone)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Closed ones too.")
@config_option
@logs_option
@form_options
def reports(
    everything: bool, config: Path | None, databases: tuple[Path, ...], form: output.Form
) -> None:
    """List reported questions, oldest first, with file and line.

    `quizlog rule retire`, `accept` or `dismiss` closes a report.
    """
    from quizlog.history import reports as reported

    with open_logs(config, databases) as (readers, timezone):
        of_all = (each for reader in readers for each in reported.with_ids(reader, everything))
        found = sorted(of_all, key=_by_time)
    records = [each._asdict() | {"id": id_} for id_, each in found]
    if form == "json":
        output.print_json_list(records)
    elif form == "csv":
        rows = (each | {"answers": " | ".join(each["answers"] or ())} for each in records)
        output.print_records(form, (*reported.Report._fields, "id"), rows)
    else:
        for id_, each in found:
            _print_report(id_, each, timezone)
        if not found:
            output.print_message(f"There are no {'open ' * (not everything)}reports.")


@click.command()
@config_option
@logs_option
@form_options
def rulings(config: Path | None, databases: tuple[Path, ...], form: output.Form) -> None:
    """List the rulings, oldest first."""
    from quizlog.history import stored_rulings

    with open_logs(config, databases) as (readers, timezone):
        records = (each._asdict() for each in stored_rulings.listed(readers))
        keys = stored_rulings.ListedRuling._fields
        output.print_records(form, keys[:5] if form == "table" else keys, records, timezone)


def _by_time(found: tuple[str, Dispute | Report]) -> str:
    return found[1].at


def _print_report(id_: str, report: Report, timezone: tzinfo) -> None:
    at = output.moment(datetime.fromisoformat(report.at), timezone)
    output.print_line(
        f"Match {report.match}, round {report.round}: {report.channel} on {report.network}, {at}"
    )
    withheld = "(hidden while the round is live)" if report.live else "(erased)"
    _print_facts(
        {
            "Question": report.question,
            "Accepted": " / ".join(report.answers or ()),
            "File": report.file and f"{report.file}:{report.line}",
            "Report": f"<{report.player}> {report.reason or withheld}",
            "Closed by": report.closed_by,
            "Id": id_,
        }
    )


def _print_facts(facts: dict[str, str | None]) -> None:
    for label, text in facts.items():
        if text:
            output.print_line(f"{label + ':':<11}{text}")
    output.print_line("")


def _print_audit(found: Audit, timezone: tzinfo) -> None:
    match = found.match
    output.print_line(
        f"Match {match.id}, round {found.round}: {match.game} in {match.channel} on {match.network}"
    )
    times = (output.moment(each, timezone, exact=True) for each in found.deliveries)
    facts: dict[str, str | None] = {
        "Question": found.question,
        "Choices": " ".join(f"[{label}] {choice}" for label, choice in found.choices.items()),
        "Accepted": " / ".join(found.answers),
        "Delivered": f"{', '.join(times)} ({timezone})" if found.deliveries else "never",
    }
    _print_facts(facts)
    if found.attempts:
        headings = ("ms", "Server's time", "Player", "Account", "Verdict", "Reason", "Text")
        is_linked = len(match.channels) > 1
        rows = (
            [f"{each.network}/{each.channel}"] * is_linked + _cells(each, timezone)
            for each in found.attempts
        )
        output.print_table(("Channel",) * is_linked + headings, rows)
    else:
        output.print_line("Nobody answered.")
    output.print_line("")
    if race := found.race:
        gap = race.gap_ms or "less than 1"
        output.print_line(f"{race.first} was {gap} ms ahead of {race.second}.")
    for scene in found.incidents:
        output.print_line(f"{output.moment(scene.at, timezone, exact=True)}  {scene.line}")
    points = ", ".join(f"{player} {won:+}" for player, won in found.points.items()) or "none"
    output.print_line(f"Points as they stand: {points}{'; the round is void' * found.voided}")


def _cells(attempt: Attempt, timezone: tzinfo) -> list[str]:
    nick = f" as {attempt.nick}" if attempt.nick not in (None, attempt.player) else ""
    otherwise = f" (else {attempt.otherwise})" if attempt.otherwise else ""
    text = "(erased)" if attempt.text is None else attempt.text
    return [
        str(attempt.ms),
        time_of_day(attempt.server_time, timezone) if attempt.server_time else "-",
        attempt.player + nick,
        attempt.account or "-",
        attempt.verdict + otherwise,
        attempt.reason,
        f"(privately) {text}" if attempt.private else text,
    ]
