"""Tables, Kahoot's among them: CSV, TSV and XLSX."""

from collections.abc import Callable
from itertools import chain, islice

from quizlog.questions.formats import delimited, headerless, limits
from quizlog.questions.formats.columns import columns_of, is_header
from quizlog.questions.formats.delimited import Rows
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import (
    FileRefused,
    Flaw,
    Records,
    quote,
)
from quizlog.questions.formats.table_rows import Table

# Room for a title and instructions, as in Kahoot's template.
_ROWS_ABOVE_HEADER = 30
_NO_HEADER = 'has no header row with columns such as "Question" and "Answer"'


def delimiter_of(document: Document) -> str | None:
    """The delimiter that splits one of the first rows into a header, if there is one."""
    found = []
    for delimiter in delimited.DELIMITERS:
        rows = _trimmed(delimited.rows(enumerate(document.sample), delimiter))
        for line, row in islice(rows, _ROWS_ABOVE_HEADER):
            # Two headings around a bar are those of the pipe format.
            if not isinstance(row, Flaw) and is_header(row) and (delimiter != "|" or len(row) > 2):
                found.append((line, -len(row), delimiter))
    return min(found)[-1] if found else None


def read(document: Document) -> Records:
    if document.is_workbook:
        yield from _read_workbook(document)
    elif delimiter := delimiter_of(document) or headerless.delimiter_of(document.sample):
        yield from _read_rows(delimited.rows(document.lines(), delimiter))
    else:
        raise FileRefused(_NO_HEADER)


def _read_workbook(document: Document) -> Records:
    from quizlog.questions.formats import workbook

    refusals = []
    tables = 0
    for name, rows in workbook.sheets(document.raw):
        try:
            for line, record in _read_rows(rows, headerless.asks):
                if isinstance(record, Flaw):
                    record = record._replace(cause=f"sheet {name}: {record.cause}")
                yield line, record
            tables += 1
        except FileRefused as refusal:
            refusals.append((name, refusal))
    if refusals and not tables:
        raise refusals[0][1]
    for name, refused in refusals:
        yield refused.line or 1, Flaw(f"sheet {name}: {refused.cause}")


def _trimmed(rows: Rows) -> Rows:
    """Rows without padding or blank cells at the end; blank rows are dropped."""
    for line, row in rows:
        if not isinstance(row, Flaw):
            row = [cell.strip() for cell in row]
            while row and not row[-1]:
                row.pop()
        if row:
            yield line, row


def _read_rows(
    untrimmed: Rows, may_lack_header: Callable[[list[list[str]]], bool] = bool
) -> Records:
    rows = _trimmed(untrimmed)
    above: list[tuple[int, list[str] | Flaw]] = []
    header: list[str] = []
    for line, row in islice(rows, _ROWS_ABOVE_HEADER):
        if not isinstance(row, Flaw) and is_header(row):
            header, above = row, []
            break
        above.append((line, row))
    surveyed = [*above, *islice(rows, limits.RECORDS_SURVEYED)]
    cells = [row for _, row in surveyed if not isinstance(row, Flaw)]
    if not header:
        if not may_lack_header(cells):
            raise FileRefused(_NO_HEADER)
        line, header = surveyed[0][0], headerless.header_for(cells)
        if headerless.has_unknown_header(cells):
            surveyed[0] = (line, Flaw(f"{quote(' '.join(cells[0]))} is taken for a heading"))
    table = Table(columns_of(header, line, cells), cells)
    for note in table.notes:
        yield line, note
    for line, row in chain(surveyed, rows):
        if isinstance(row, Flaw):
            yield line, row
        # A template numbers its empty rows, and joined files repeat their header.
        elif row != header and not table.is_unused(row):
            yield from table.read_row(line, row)
