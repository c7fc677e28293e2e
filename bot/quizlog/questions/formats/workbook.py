"""Reads the rows of an XLSX workbook, after checking that it unpacks within the limits."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from quizlog.questions.formats import limits
from quizlog.questions.formats.delimited import Rows
from quizlog.questions.formats.percentages import percent_cells
from quizlog.questions.formats.records import FileRefused

_MOST_PARTS = 10_000
# Cells that are only formatted are self-closing tags, and take no memory in the parser.
_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>"""
)
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_STRING_USE = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})<""")
# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
    KeyError,
    ParseError,
    CalamineError,
)
_TOO_LARGE = f"unpacks to more than the limit of {limits.FILE_BYTES // limits.MIB} MiB"


def sheets(raw: bytes) -> Iterator[tuple[str, Rows]]:
    """The name and rows of each sheet that holds anything."""
    try:
        percentages = percent_cells(_unpacked(raw))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            if sheet.start is not None:
                yield name, _rows(sheet, percentages.get(name, set()))
    except _DAMAGE as error:
        raise FileRefused(f"is not a readable XLSX workbook: {error}") from error


def _unpacked(raw: bytes) -> dict[str, bytes]:
    """The parts by name. Refuses a workbook that would take too much memory here or when parsed."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise FileRefused(_TOO_LARGE)
        if "xl/workbook.xml" not in archive.namelist():
            raise FileRefused("is an archive but no XLSX workbook; unpack it, or save it as XLSX")
        # zipfile stops at the stated size and then checks the sum, so an understated part fails.
        contents = [archive.open(part).read(part.file_size + 1) for part in parts]
    if sum(map(_area, contents)) > limits.SHEET_CELLS:
        raise FileRefused(f"spans more than the limit of {limits.SHEET_CELLS:,} cells")
    if _text_bytes(contents) > limits.FILE_BYTES:
        raise FileRefused(_TOO_LARGE)
    return {part.filename: xml for part, xml in zip(parts, contents, strict=True)}


def _area(xml: bytes) -> int:
    """The parser allots every cell up to the furthest filled one, however few are filled."""
    columns, last_row = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    return last_row * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = number * 26 + letter - ord("A") + 1
    return number


def _text_bytes(contents: list[bytes]) -> int:
    """The parser copies a shared string into every cell that uses it."""
    sizes = max(([*map(len, _SHARED_STRING.split(xml)[1:])] for xml in contents), key=sum)
    uses = (int(use[1]) for xml in contents for use in _SHARED_STRING_USE.finditer(xml))
    return sum(sizes[index] for index in uses if index < len(sizes))


def _rows(sheet: CalamineSheet, percentages: set[str]) -> Rows:
    places = {
        (int(found[2]), _column_number(found[1].encode()))
        for address in percentages
        if (found := re.fullmatch(r"([A-Z]+)([0-9]{1,12})", address))
    }
    # With the empty area, so that rows have the numbers that people see.
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        cells = enumerate(row, 1)
        yield number, [_as_text(cell, (number, column) in places) for column, cell in cells]


def _as_text(cell: object, is_percentage: bool) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        # Fifteen digits, as a spreadsheet shows them: 1945, not 1945.0.
        return f"{cell * 100:.15g}%" if is_percentage else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
