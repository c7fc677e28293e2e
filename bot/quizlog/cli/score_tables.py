"""Reads another bot's scores: a table of name and points, a JSON object, or the bot's own file."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from quizlog.cli.score_files import bogustrivia, mirc, moxquizz, triviatime
from quizlog.cli.score_files.rows import (
    CHANNEL_HEADING,
    CHANNEL_NAME,
    HEADER,
    NAME_HEADING,
    NETWORK_HEADING,
    POINTS_HEADING,
    BotFile,
    Row,
    is_heading,
)
from quizlog.eventlog.name_keys import loosely
from quizlog.history.score_imports import MOST_SCORES
from quizlog.questions.formats import delimited
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.limits import MIB
from quizlog.questions.formats.records import FileRefused, Flaw, quote
from quizlog.text import plain

MOST_POINTS = 10**12
MOST_MIB = 16

_TOO_LONG = f"has more than the limit of {MOST_SCORES:,} rows; split it, and import each part"
_ROWS_SURVEYED = 30
_CHANNELS_NAMED = 10
_MOST_KEYS = 100
_SUM_LABEL = re.compile(r"(?:grand )?totals?:?|sum:?|summe:?|gesamt:?|totale:?", re.IGNORECASE)
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3}){0,3})(?:(?!\2)[.,]0{1,2})?"
)
_EXPONENT = re.compile(r"[+-]?[0-9.,]+[eE][+-]?[0-9]+")
# A rank, a colour, or the error of a spreadsheet.
_NO_CHANNEL = re.compile(r"#(?:[0-9]+|[0-9a-fA-F]{6}|N/A|NV|[A-Z/0]+[!?]|#+)")
_SEPARATOR_LINE = re.compile(r'"?sep=."?')
_THREE_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")
_NAME = re.compile(r"(?:(?:account|nick):)?[^\s,*?!@:#\"<>=;][^\s,*?!@:\"<>=;]{0,63}", re.I)
# A nick may begin with a bracket too.
_JSON_START = re.compile(rb'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')


class Listed(NamedTuple):
    """A name and its points, as read from one row of a score file."""

    # None in JSON and in a database.
    line: int | None
    name: str
    points: int


class ScoreTable(NamedTuple):
    """The readable rows of a score file, and what is wrong with the others."""

    rows: list[Listed]
    # The line and the cause, for each row that cannot be read.
    flaws: list[tuple[int | None, str]]
    # How the file was read, with a line where there is one.
    notes: list[tuple[int | None, str]]
    # Rows of other channels.
    left_out: int
    # Whether a name has several rows by design.
    adds_up: bool = False


def load(path: Path, encoding: str | None, channel: str) -> ScoreTable:
    """The scores of one channel. Raises `FileRefused` when the file as a whole is unusable."""
    if triviatime.is_database(path):
        return _of_a_bot(triviatime.read(path, encoding), channel)
    return read(Document.load(path, encoding, MOST_MIB * MIB), channel)


def read(document: Document, channel: str) -> ScoreTable:
    if document.is_workbook:
        table = _table(_sheet(document), channel)
    elif _JSON_START.match(document.raw):
        table = _table(_json(document), channel)
    elif own := bogustrivia.read(document) or moxquizz.read(document) or mirc.read(document):
        table = _of_a_bot(own, channel)
    else:
        table = _table(_text(document), channel, is_text=True)
    if note := document.encoding_note("--encoding"):
        table.notes.insert(0, note)
    return table


def _of_a_bot(file: BotFile, channel: str) -> ScoreTable:
    table = _table(_filled(chain([HEADER], file.rows)), channel, has_total=False)
    if file.note:
        table.notes.append((None, file.note))
    return table._replace(adds_up=True)


def _table(
    rows: list[Row], channel: str, *, is_text: bool = False, has_total: bool = True
) -> ScoreTable:
    cells, left_out = _of_channel(list(_columns(rows)), channel)
    amounts = [pair[1] for _, pair in cells if not isinstance(pair, Flaw)]
    # A column in which every value has three digits after its mark may just as well be decimals.
    groups = is_text and not all(map(_THREE_DECIMALS.fullmatch, amounts))
    table = ScoreTable([], [], [], left_out)
    for line, pair in cells:
        score = pair if isinstance(pair, Flaw) else _score(line, pair[0], pair[1], groups)
        if isinstance(score, Flaw):
            table.flaws.append((line, score.cause))
        else:
            table.rows.append(score)
    if has_total and len(table.rows) > 1 and _SUM_LABEL.fullmatch(table.rows[-1].name):
        last = table.rows.pop()
        if last.points != sum(row.points for row in table.rows) and not table.flaws:
            cause = f"{quote(last.name)} is not the sum of the rows; for a player, write nick:NAME"
            table.flaws.append((last.line, cause))
    if len(table.rows) > MOST_SCORES:
        raise FileRefused(_TOO_LONG)
    if not (table.rows or table.flaws):
        raise FileRefused("holds no scores")
    return table


def _sheet(document: Document) -> list[Row]:
    from quizlog.questions.formats import workbook

    sheets = {name: _filled(rows) for name, rows in workbook.sheets(document.raw)}
    headed = [name for name, rows in sheets.items() if _header(rows)] or list(sheets)
    if len(headed) > 1:
        raise FileRefused(f"has several sheets ({', '.join(headed)}); save the one meant as CSV")
    return sheets[headed[0]] if headed else []


def _json(document: Document) -> list[Row]:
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
    return (
        value
        if isinstance(value, str)
        else "{…}"
        if isinstance(value, tuple)
        else json.dumps(value)
    )


def _text(document: Document) -> list[Row]:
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


def _filled(rows: Iterable[Row]) -> list[Row]:
    """Without padding, blank rows, and blank columns on either side."""
    trimmed: list[Row] = []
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


def _headed(pattern: re.Pattern[str], cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if is_heading(pattern, cell)]


def _header(rows: list[Row]) -> tuple[int, list[int], list[int]] | None:
    """The header's row index, and the columns that may be the name and the points."""
    for place, (_, cells) in enumerate(rows[:_ROWS_SURVEYED]):
        if not isinstance(cells, Flaw):
            names, points = _headed(NAME_HEADING, cells), _headed(POINTS_HEADING, cells)
            if names and points:
                return place, names, points
    return None


def _columns(rows: list[Row]) -> Iterator[Row]:
    """Name, points and channel of each row. Without a header there must be two columns."""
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
    filled = [cells for _, cells in rows if not isinstance(cells, Flaw) and cells != headings]
    _refuse_several_networks(headings, filled)
    channel = _channel_column(headings, filled)
    for line, cells in rows:
        if isinstance(cells, Flaw):
            yield line, cells
        elif len(cells) > width:
            yield line, Flaw(f"has {len(cells)} cells; expected {advice}")
        elif cells != headings:  # Joined files repeat their header.
            padded = cells + [""] * width
            yield line, [padded[name], padded[points], "" if channel is None else padded[channel]]


def _values(rows: list[list[str]], column: int) -> list[str]:
    """What a column holds, each value once."""
    return list(dict.fromkeys(row[column] for row in rows if column < len(row) and row[column]))


def _channel_column(headings: list[str], rows: list[list[str]]) -> int | None:
    """By its heading, or else by its values: bots also call it "room", "target" and the like."""
    if headed := _headed(CHANNEL_HEADING, headings):
        return headed[0]
    for column in range(len(headings)):
        values = _values(rows, column)
        if values and all(
            CHANNEL_NAME.fullmatch(v) and not _NO_CHANNEL.fullmatch(v) for v in values
        ):
            return column
    return None


def _refuse_several_networks(headings: list[str], rows: list[list[str]]) -> None:
    """The old bot's names for them need not be ours, so none can be chosen."""
    for column in _headed(NETWORK_HEADING, headings):
        networks = _values(rows, column)
        if len(set(map(str.lower, networks))) > 1:
            named = ", ".join(map(quote, networks[:_CHANNELS_NAMED]))
            raise FileRefused(
                f"has scores of several networks ({named}); keep the rows of one,"
                f" or remove the column {quote(headings[column])} to take them all"
            )


def _of_channel(rows: list[Row], channel: str) -> tuple[list[Row], int]:
    """The rows that are not of another channel, and the number of those that are."""

    def key(name: str) -> str:
        return loosely(name).removeprefix("#")

    named = {key(row[2]): row[2] for _, row in rows if not isinstance(row, Flaw) and row[2]}
    if named.keys() <= {key(channel)}:
        return rows, 0
    if key(channel) not in named:
        others = ", ".join(map(quote, islice(named.values(), _CHANNELS_NAMED)))
        raise FileRefused(f"has no scores of {channel}; --from-channel chooses from {others}")
    kept: list[Row] = []
    left_out = 0
    for line, row in rows:
        if isinstance(row, Flaw) or key(row[2]) == key(channel):
            kept.append((line, row))
        elif row[2]:
            left_out += 1
        elif not _SUM_LABEL.fullmatch(row[0]):  # The sum is of all channels.
            kept.append((line, Flaw(f"{quote(row[0])} has no channel")))
    return kept, left_out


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
