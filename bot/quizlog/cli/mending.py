"""`quizlog questions submissions`, `edits`, `suggestions` and `accept`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizlog.cli import output
from quizlog.cli.client import carry_out
from quizlog.cli.config_and_logs import open_logs, settings_in_use
from quizlog.cli.errors import Refused
from quizlog.cli.options import (
    by_option,
    config_option,
    form_options,
    json_option,
    limit_option,
    logs_option,
    place_options,
    written_log_options,
)

if TYPE_CHECKING:
    from quizlog.history.suggestions import Suggestion

_HIDDEN = "(hidden while it is asked)"
_PARTS = ("text", "answers", "choices", "category", "level")

_players_option = click.option(
    "--players",
    type=click.IntRange(2, 1_000_000),
    default=3,
    show_default=True,
    metavar="N",
    help="So many must have typed a guess.",
)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Settled and erased ones too.")
@place_options
@config_option
@logs_option
@form_options
def submissions(
    everything: bool,
    network: str | None,
    channel: str | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """List the questions that players have submitted, oldest first.

    `quizlog rule approve` or `reject` settles one, and `rule edit` mends it.
    """
    from quizlog.history import submissions as stored

    with open_logs(config, databases) as (readers, timezone):
        lists = (stored.submissions(reader, network, channel, everything) for reader in readers)
        records = [each._asdict() for found in lists for each in found]
    for record in records if form == "table" else ():
        record["question"] = record["question"] or _HIDDEN * (record["status"] != "erased")
    _print(form, stored.Submission._fields, records, timezone)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Undone ones too.")
@config_option
@logs_option
@form_options
def edits(
    everything: bool, config: Path | None, databases: tuple[Path, ...], form: output.Form
) -> None:
    """List the edits, oldest first. With a config, it says which are stale."""
    from quizlog.channels import edit_checks
    from quizlog.history import edits as stored
    from quizlog.history.live_questions import LiveQuestions
    from quizlog.questions.bank import Library

    settings, library, records = settings_in_use(config, bool(databases)), Library(), []
    with open_logs(config, databases) as (readers, timezone):
        for reader in readers:
            found = stored.stored_edits(reader, everything)
            statuses = edit_checks.statuses(reader, found, settings, library) if settings else {}
            live = LiveQuestions(*readers)
            for each in found:
                status = "undone" if each.ruling.undone_by else statuses.get(each.ruling.ruled.id)
                records.append(stored.listed(each, status, live)._asdict())
    if form == "table":
        keys = "at", "ruling", "status", "channel", "id", "question", "change"
        _print(form, keys, [each | {"change": _change(each)} for each in records], timezone)
    else:
        _print(form, stored.ListedEdit._fields, records, timezone)
    if records and not settings:
        output.print_message("Give -c FILE to learn which edits are stale.")


@click.command()
@_players_option
@place_options
@limit_option
@config_option
@logs_option
@form_options
def suggestions(
    players: int,
    network: str | None,
    channel: str | None,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """List what the log has learnt about the questions.

    Guesses that may be right, questions that nobody solves, and doubtful levels.
    `quizlog questions accept ID` acts on one.
    """
    from quizlog.history import suggestions as learnt

    with open_logs(config, databases) as (readers, _):
        lists = (learnt.suggestions(reader, network, channel, players) for reader in readers)
        records = [each._asdict() for found in lists for each in found]
    shown = "id", "kind", "value", "evidence", "answer", "question"
    keys = shown if form == "table" else learnt.Suggestion._fields
    output.print_records(form, keys, records, limit=limit)


@click.command()
@click.argument("suggestion", metavar="ID")
@click.option("--reason", metavar="TEXT", help="[default: the suggestion's evidence]")
@by_option
@_players_option
@place_options
@written_log_options
@json_option
def accept(
    suggestion: str,
    reason: str | None,
    by: str,
    players: int,
    network: str | None,
    channel: str | None,
    log: Path,
    as_json: bool,
) -> None:
    """Act on a suggestion.

    That adds the answer, retires the question or sets its level.
    Give the options that it was listed with. With --channel, the ruling holds only there.
    """
    from quizlog.history import suggestions as learnt

    with open_logs(None, (log,)) as ((reader,), _):
        found = learnt.suggestions(reader, network, channel, players)
    if not (chosen := next((each for each in found if each.id == suggestion.lower()), None)):
        raise Refused(f"there is no suggestion {suggestion[:64]}, or its question is being asked")
    where = {"match": chosen.match, "round": chosen.round, "locally": channel is not None}
    grounds = {"by": by, "reason": chosen.evidence if reason is None else reason}
    made = carry_out(log, "rule", _terms(chosen) | where | grounds)
    if as_json:
        output.print_json(made)
    else:
        output.print_line(made["line"])


def _terms(suggestion: Suggestion) -> dict[str, Any]:
    if suggestion.kind == "answer":
        return {"kind": "accept", "answer": suggestion.value}
    if suggestion.kind == "level":
        return {"kind": "edit", "level": str(suggestion.value)}
    return {"kind": "retire"}


def _change(edit: Mapping[str, Any]) -> str:
    parts = (f"{key}: {_joined(edit[key]) or '-'}" for key in _PARTS if edit[key] is not None)
    return _HIDDEN if edit["live"] else "; ".join(parts)


def _joined(value: object) -> object:
    return " | ".join(value) if isinstance(value, list) else value


def _print(
    form: output.Form, keys: Sequence[str], records: Sequence[Mapping[str, Any]], timezone: tzinfo
) -> None:
    if form != "json":
        records = [{key: _joined(value) for key, value in each.items()} for each in records]
    output.print_records(form, keys, records, timezone)
