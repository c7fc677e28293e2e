"""Rows of CSV and TSV, with the quoting mistakes of files written by hand or by a script."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from quizlog.questions.formats.records import Flaw

DELIMITERS = (",", ";", "\t", "|")
# How far a quoted cell may run; past that, its quote was never closed.
_MOST_LINES_IN_A_ROW = 40

Rows = Iterator[tuple[int, list[str] | Flaw]]


def rows(lines: Iterator[tuple[int, str]], delimiter: str) -> Rows:
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(lines, _MOST_LINES_IN_A_ROW - len(ahead)))
        if not ahead:
            return
        number, line = ahead[0]
        cells: list[str] | Flaw
        cells, used = _well_quoted(ahead, delimiter) or (split_leniently(line, delimiter), 1)
        for _ in range(used):
            ahead.popleft()
        yield number, cells


def _well_quoted(ahead: deque[tuple[int, str]], delimiter: str) -> tuple[list[str], int] | None:
    """The cells of the first row, and the number of lines that it takes."""
    first = ahead[0][1]
    if '"' not in first:
        return first.split(delimiter), 1
    lines = (f"{line}\n" for _, line in ahead)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def split_leniently(line: str, delimiter: str) -> list[str] | Flaw:
    """Split one line whose quoted cells may hold undoubled quotes, or have padding around them."""
    pieces = iter(line.split(delimiter))
    cells = []
    for piece in pieces:
        cell, quotes = [piece], piece.count('"')
        if piece.lstrip().startswith('"') and not _starts_with_a_quotation(piece):
            while quotes % 2 or not cell[-1].rstrip().endswith('"'):
                if (more := next(pieces, None)) is None:
                    return Flaw("a quote is not closed")
                cell.append(more)
                quotes += more.count('"')
            cell = [delimiter.join(cell).strip()[1:-1].replace('""', '"')]
        cells.append(cell[0])
    return cells


def _starts_with_a_quotation(piece: str) -> bool:
    """Like `"Hello" is by whom?`, where the quotes are text and the cell has none of its own."""
    return re.fullmatch(r'\s*"[^"]+"[^"]*[^"\s]\s*', piece) is not None
