"""Reads another bot's scores: a table of name and points, or a JSON object."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from quizlog.history.score_imports import MOST_SCORES
from quizlog.questions.formats import delimited
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import FileRefused, Flaw, quote
from quizlog.text import plain

MOST_POINTS = 10**12
MOST_MIB = 16

_TOO_LONG = f"has more than the limit of {MOST_SCORES:,} rows; split it, and import each part"
_ROWS_SURVEYED = 30
_NAME_HEADING = re.compile(
    r"(?:player|user|nick|spieler|benutzer) ?(?:name)?|name|nome|giocatore|utente"
)
_POINTS_HEADING = re.compile(
    r"(?:total |all time )?(?:points?|scores?|pts)(?: total| made)?|total"
    r"|(?:gesamt)?punkte|punktzahl|punti|punteggio"
)
_SUM_LABEL = re.compile(r"(?:grand )?totals?:?|sum:?|summe:?|gesamt:?|totale:?", re.IGNORECASE)
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3}){0,3})(?:(?!\2)[.,]0{1,2})?"
)
_EXPONENT = re.compile(r"[+-]?[0-9.,]+[eE][+-]?[0-9]+")
_SEPARATOR_LINE = re.compile(r'"?sep=."?')
_THREE_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")
_NAME = re.compile(r"(?:(?:account|nick):)?[^\s,*?!@:#\"<>=;][^\s,*?!@:\"<>=;]{0,63}", re.I)
# A nick may begin with a bracket too.
_JSON_START = re.compile(rb'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')

_Row = tuple[int | None, list[str] | Flaw]


class Listed(NamedTuple):
    """A name and its points, as read from one row of a score file."""

    # None in JSON.
    line: int | None
    name: str
    points: int


class ScoreTable(NamedTuple):
    """The readable rows of a score file, and what is wrong with the others."""

    rows: list[Listed]
    # The line and the cause, for each row that cannot be read.
    flaws: list[tuple[int | None, str]]


def read(document: Document) -> ScoreTable:
    """Raises `FileRefused` when the file as a whole is unusable."""
    is_text = False
    if document.is_workbook:
        rows = _sheet(document)
    elif _JSON_START.match(document.raw):
        rows = _json(document)
    else:
        rows, is_text = _text(document), True
    cells = list(_two_columns(rows))
    amounts = [pair[1] for _, pair in cells if not isinstance(pair, Flaw)]
    # A column in which every value has three digits after its mark may just as well be decimals.
    groups = is_text and not all(map(_THREE_DECIMALS.fullmatch, amounts))
    table = ScoreTable([], [])
    for line, pair in cells:
        score = pair if isinstance(pair, Flaw) else _score(line, pair[0], pair[1], groups)
        if isinstance(score, Flaw):
            table.flaws.append((line, score.cause))
        else:
            table.rows.append(score)
    if len(table.rows) > 1 and _SUM_LABEL.fullmatch(table.rows[-1].name):
        last = table.rows.pop()
        if last.points != sum(row.points for row in table.rows) and not table.flaws:
            cause = f"{quote(last.name)} is not the sum of the rows; for a player, write nick:NAME"
            table.flaws.append((last.line, cause))
    if len(table.rows) > MOST_SCORES:
        raise FileRefused(_TOO_LONG)
    if not (table.rows or table.flaws):
        raise FileRefused("holds no scores")
    return table


def _sheet(document: Document) -> list[_Row]:
    from quizlog.questions.formats import workbook

    sheets = {name: _filled(rows) for name, rows in workbook.sheets(document.raw)}
    headed = [name for name, rows in sheets.items() if _header(rows)] or list(sheets)
    if len(headed) > 1:
        raise FileRefused(f"has several sheets ({', '.join(headed)}); save the one meant as CSV")
    return sheets[headed[0]] if headed else []


def _json(document: Document) -> list[_Row]:
    """An object of names and points, or a list of records such as `quizlog top --json` prints."""
    try:
        # As pairs, so that a repeated name is noticed, and with numbers as they are written.
        given = json.loads(document.text(), object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise FileRefused(f"is not valid JSON: {error.msg}", error.lineno) from error
    except RecursionError:
        raise FileRefused("is nested too deeply") from None
    if len(given) > MOST_SCORES:
        raise FileRefused(_TOO_LONG)
    if isinstance(given, tuple):
        return [(None, ["name", "points"]), *((None, [k, _shown(v)]) for k, v in given)]
    records = [dict(each) if isinstance(each, tuple) else {} for each in given]
    keys = list(records[0]) if records else []
    return [(None, keys), *((None, [_shown(r.get(key, "")) for key in keys]) for r in records)]


def _shown(value: object) -> str:
    return (
        value
        if isinstance(value, str)
        else "{…}"
        if isinstance(value, tuple)
        else json.dumps(value)
    )


def _text(document: Document) -> list[_Row]:
    def split(delimiter: str) -> delimited.Rows:
        lines = (each for each in document.lines() if not _SEPARATOR_LINE.fullmatch(each[1]))
        if delimiter == " ":
            lines = ((number, " ".join(line.split())) for number, line in lines)
        return delimited.rows(lines, delimiter)

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = _filled(islice(split(delimiter), _ROWS_SURVEYED))
        pairs = (cells for _, cells in rows if not isinstance(cells, Flaw) and len(cells) == 2)
        return bool(_header(rows)), sum(
            bool(_points(pair[1], True) is not None and _NAME.fullmatch(pair[0])) for pair in pairs
        )

    return _filled(split(max((*delimited.DELIMITERS, " "), key=fit)))


def _filled(rows: Iterable[_Row]) -> list[_Row]:
    """Without padding, blank rows, and blank columns on either side."""
    trimmed: list[_Row] = []
    for line, row in rows:
        cells = row if isinstance(row, Flaw) else list(map(plain, row))
        while isinstance(cells, list) and cells and not cells[-1]:
            cells.pop()
        if cells:
            trimmed.append((line, cells))
        # A title, a header and a total are no scores, so `read` makes the exact count.
        if len(trimmed) > MOST_SCORES + _ROWS_SURVEYED + 1:
            raise FileRefused(_TOO_LONG)
    lists = [cells for _, cells in trimmed if isinstance(cells, list)]
    while lists and not any(cells[0] for cells in lists):
        for cells in lists:
            del cells[0]
    return trimmed


def _header(rows: list[_Row]) -> tuple[int, list[int], list[int]] | None:
    """The header's row index, and the columns that may be the name and the points."""
    for place, (_, cells) in enumerate(rows[:_ROWS_SURVEYED]):
        if not isinstance(cells, Flaw):
            words = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in cells]
            names, points = (
                [column for column, word in enumerate(words) if heading.fullmatch(word)]
                for heading in (_NAME_HEADING, _POINTS_HEADING)
            )
            if names and points:
                return place, names, points
    return None


def _two_columns(rows: list[_Row]) -> Iterator[_Row]:
    """Name and points of each row. Without a header there must be no other column."""
    headings: list[str] = []
    name, points, advice = 0, 1, 'name and points, or else a header with "Name" and "Points"'
    if header := _header(rows):
        place, (name, *other_names), (points, *other_points) = header
        line, cells = rows[place]
        headings, rows = list(map(str, cells)), rows[place + 1 :]
        for first, others in ((name, other_names), (points, other_points)):
            if others:
                both = f"{quote(headings[first])} and {quote(headings[others[0]])}"
                raise FileRefused(f"has both {both}; rename the one that is not meant", line)
        advice = f"{len(headings)}; check its quotes"
    width = len(headings) or 2
    for line, cells in rows:
        if isinstance(cells, Flaw):
            yield line, cells
        elif len(cells) > width:
            yield line, Flaw(f"has {len(cells)} cells; expected {advice}")
        elif cells != headings:  # Joined files repeat their header.
            padded = cells + [""] * width
            yield line, [padded[name], padded[points]]


def _score(line: int | None, name: str, amount: str, groups: bool) -> Listed | Flaw:
    # Channel status marks come along when a list is pasted from a client.
    name, points = name.lstrip("@+%&~'"), _points(amount, groups)
    if not (_NAME.fullmatch(name) or _SUM_LABEL.fullmatch(name)):
        return Flaw(f"{quote(name)} is neither a nick nor account:NAME" if name else "has no name")
    if not amount:
        return Flaw(f"{quote(name)} has no points")
    if _EXPONENT.fullmatch(amount):
        return Flaw(f"{quote(name)} has {quote(amount)}, which may be rounded; save all its digits")
    if points is None:
        doubt = "; write it without a separator" if _GROUPED.fullmatch(amount) else ""
        return Flaw(f"{quote(name)} has {quote(amount)}, which is not a whole number{doubt}")
    if abs(points) > MOST_POINTS:
        return Flaw(f"{quote(name)} has more than the limit of {MOST_POINTS:,} points")
    return Listed(line, name, points)


def _points(amount: str, groups: bool) -> int | None:
    amount = amount.replace("−", "-").removeprefix("'")
    if found := _WHOLE.fullmatch(amount):
        return int(found[1])
    if (found := _GROUPED.fullmatch(amount)) and (groups or not _THREE_DECIMALS.fullmatch(amount)):
        return int(found[1].replace(found[2], ""))
    return None
