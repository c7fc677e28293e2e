"""Prints tables, JSON and CSV, escaping text that a terminal or spreadsheet would execute."""

import csv
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from itertools import islice
from typing import Any, Literal

import click

from quizlog.text import escape_controls

Form = Literal["table", "json", "csv"]

TABLE_ROWS = 30

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def print_line(text: str, colour: str | None = None) -> None:
    click.secho(escape_controls(text), fg=colour)


def print_message(text: str) -> None:
    click.echo(escape_controls(text), err=True)


def worded(value: object) -> str:
    """A JSON value as people read it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(worded, value))
    if isinstance(value, dict):
        return " ".join(map(worded, value.values()))
    return str(value)


def moment(time: datetime, timezone: tzinfo, exact: bool = False) -> str:
    return f"{time.astimezone(timezone):%Y-%m-%d %H:%M:%S.%f}"[: 23 if exact else 16]


def fetch_limit(form: Form, limit: int | None) -> int | None:
    """How many records `print_records` looks at; None for all."""
    return TABLE_ROWS + 1 if limit is None and form == "table" else min(limit or 0, 2**62) or None


def print_records(
    form: Form,
    keys: Sequence[str],
    records: Iterable[Mapping[str, Any]],
    timezone: tzinfo = UTC,
    limit: int | None = 0,
) -> None:
    """JSON has every key, and a table or CSV only `keys`. With no limit given, a table is short."""
    listed = islice(records, fetch_limit(form, limit))
    if form == "json":
        print_json_list(listed)
    elif form == "csv":
        print_csv(keys, ([record[key] for key in keys] for record in listed))
    else:
        rows = [[_shown(key, record[key], timezone) for key in keys] for record in listed]
        print_table(
            [_heading(key, timezone) for key in keys], rows[: TABLE_ROWS if limit is None else None]
        )
        if limit is None and len(rows) > TABLE_ROWS:
            print_message("There are more: --limit 0 lists all.")


def _is_time(key: str) -> bool:
    return key.rpartition("_")[2] == "at"


def _heading(key: str, timezone: tzinfo) -> str:
    words = key.removesuffix("_at").replace("_", " ").capitalize()
    return f"{'Time' if key == 'at' else words} ({timezone})" if _is_time(key) else words


def _shown(key: str, value: Any, timezone: tzinfo) -> str:
    if value is None:
        return ""
    return moment(datetime.fromisoformat(value), timezone) if _is_time(key) else worded(value)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def print_json_list(values: Iterable[object]) -> None:
    """One element a line, as they come."""
    separator = "[\n"
    for value in values:
        click.echo(separator + json.dumps(value), nl=False)
        separator = ",\n"
    click.echo("[]" if separator == "[\n" else "\n]")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = [headings, *([escape_controls(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (cell + " " * (most - _width(cell)) for cell, most in zip(row, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


def _width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    from wcwidth import width  # Slow to import, and most tables are ASCII.

    return width(text)


def print_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, list):
        are_records = any(isinstance(each, dict) for each in value)
        value = json.dumps(value, ensure_ascii=False) if are_records else " ".join(value)
    if not isinstance(value, str):
        return value
    text = escape_controls(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
