"""Finds the columns with name, points and channel, and keeps the rows of one channel."""

import re
from collections.abc import Iterator
from itertools import islice

from quizlog.cli.score_files.cells import SUM_LABEL
from quizlog.cli.score_files.rows import (
    CHANNEL_HEADING,
    CHANNEL_NAME,
    NAME_HEADING,
    NETWORK_HEADING,
    POINTS_HEADING,
    Row,
    is_heading,
)
from quizlog.eventlog.name_keys import loosely
from quizlog.questions.formats.records import FileRefused, Flaw, quote

ROWS_SURVEYED = 30
_CHANNELS_NAMED = 10
# A rank, a colour, or the error of a spreadsheet.
_NO_CHANNEL = re.compile(r"#(?:[0-9]+|[0-9a-fA-F]{6}|N/A|NV|[A-Z/0]+[!?]|#+)")


def _headed(pattern: re.Pattern[str], cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if is_heading(pattern, cell)]


def find_header(rows: list[Row]) -> tuple[int, list[int], list[int]] | None:
    """The header's row index, and the columns that may be the name and the points."""
    for place, (_, cells) in enumerate(rows[:ROWS_SURVEYED]):
        if not isinstance(cells, Flaw):
            names, points = _headed(NAME_HEADING, cells), _headed(POINTS_HEADING, cells)
            if names and points:
                return place, names, points
    return None


def score_cells(rows: list[Row]) -> Iterator[Row]:
    """Name, points and channel of each row. Without a header there must be two columns."""
    headings: list[str] = []
    name, points, advice = 0, 1, 'name and points, or else a header with "Name" and "Points"'
    if header := find_header(rows):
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


def of_channel(rows: list[Row], channel: str) -> tuple[list[Row], int]:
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
        elif not SUM_LABEL.fullmatch(row[0]):  # The sum is of all channels.
            kept.append((line, Flaw(f"{quote(row[0])} has no channel")))
    return kept, left_out
