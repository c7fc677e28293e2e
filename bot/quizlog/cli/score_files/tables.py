"""Cuts a workbook, JSON, CSV or TSV into rows of cells."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from quizlog.cli.score_files.cells import NAME, points_in
from quizlog.cli.score_files.columns import ROWS_SURVEYED, find_header
from quizlog.cli.score_files.rows import CHANNEL_NAME, HEADER, Row
from quizlog.history.score_imports import MOST_SCORES
from quizlog.questions.formats import delimited
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import FileRefused, Flaw
from quizlog.text import plain

TOO_LONG = f"has more than the limit of {MOST_SCORES:,} rows; split it, and import each part"
_MOST_KEYS = 100
_SEPARATOR_LINE = re.compile(r'"?sep=."?')


def from_workbook(document: Document) -> list[Row]:
    from quizlog.questions.formats import workbook

    sheets = {name: trimmed(rows) for name, rows in workbook.sheets(document.raw)}
    headed = [name for name, rows in sheets.items() if find_header(rows)] or list(sheets)
    if len(headed) > 1:
        raise FileRefused(f"has several sheets ({', '.join(headed)}); save the one meant as CSV")
    return sheets[headed[0]] if headed else []


def from_json(document: Document) -> list[Row]:
    """An object of names and points, or a list of records such as `quizlog top --json` prints."""
    try:
        # As pairs, so that a repeated name is noticed, and with numbers as they are written.
        given = json.loads(document.text(), object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise FileRefused(f"is not valid JSON: {error.msg}", error.lineno) from error
    except RecursionError:
        raise FileRefused("is nested too deeply") from None
    if len(given) > MOST_SCORES:
        raise FileRefused(TOO_LONG)
    if isinstance(given, tuple):
        return [HEADER, *_json_object(given)]
    records = [dict(each) if isinstance(each, tuple) else {} for each in given]
    every_key = dict.fromkeys(chain.from_iterable(records))
    keys = list(islice(every_key, _MOST_KEYS))
    return [(None, keys), *((None, [_shown(r.get(key, "")) for key in keys]) for r in records)]


def _json_object(pairs: tuple[tuple[str, object], ...]) -> Iterator[Row]:
    """Names and their points, each perhaps under the name of a channel."""
    for key, value in pairs:
        if isinstance(value, tuple) and CHANNEL_NAME.fullmatch(key):
            yield from ((None, [name, _shown(points), key]) for name, points in value)
        else:
            yield None, [key, _shown(value)]


def _shown(value: object) -> str:
    if isinstance(value, str):
        return value
    return "{…}" if isinstance(value, tuple) else json.dumps(value)


def from_text(document: Document) -> list[Row]:
    def split(delimiter: str) -> delimited.Rows:
        lines = (each for each in document.lines() if not _SEPARATOR_LINE.fullmatch(each[1]))
        if delimiter == " ":
            lines = ((number, " ".join(line.split())) for number, line in lines)
        return delimited.rows(lines, delimiter)

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = trimmed(islice(split(delimiter), ROWS_SURVEYED))
        pairs = (cells for _, cells in rows if not isinstance(cells, Flaw) and len(cells) == 2)
        return bool(find_header(rows)), sum(
            bool(points_in(pair[1], has_thousands=True) is not None and NAME.fullmatch(pair[0]))
            for pair in pairs
        )

    return trimmed(split(max((*delimited.DELIMITERS, " "), key=fit)))


def trimmed(rows: Iterable[Row]) -> list[Row]:
    """Without padding, blank rows, and blank columns on either side."""
    kept: list[Row] = []
    for line, row in rows:
        cells = row if isinstance(row, Flaw) else list(map(plain, row))
        while isinstance(cells, list) and cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append((line, cells))
        # A title, a header and a total are no scores, so `reading.py` makes the exact count.
        if len(kept) > MOST_SCORES + ROWS_SURVEYED + 1:
            raise FileRefused(TOO_LONG)
    lists = [cells for _, cells in kept if isinstance(cells, list)]
    while lists and not any(cells[0] for cells in lists):
        for cells in lists:
            del cells[0]
    return kept
