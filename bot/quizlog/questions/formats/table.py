"""Tables with a header, Kahoot's among them: CSV, TSV and XLSX."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from quizlog.questions.formats import answer_keys, delimited
from quizlog.questions.formats.answer_keys import Notation
from quizlog.questions.formats.cell_lists import ListColumn, items
from quizlog.questions.formats.columns import Columns, columns_of, is_header
from quizlog.questions.formats.delimited import Rows
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.headings import Role
from quizlog.questions.formats.records import (
    FileRefused,
    Flaw,
    Records,
    finish,
    graded,
    quote,
    right_first,
)
from quizlog.questions.model import Question

# Room for a title and instructions, as in Kahoot's template.
_ROWS_ABOVE_HEADER = 30
_ROWS_SURVEYED = 2000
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
    elif delimiter := delimiter_of(document):
        yield from _read_rows(delimited.rows(document.lines(), delimiter))
    else:
        raise FileRefused(_NO_HEADER)


def _read_workbook(document: Document) -> Records:
    from quizlog.questions.formats import workbook

    refusals = []
    tables = 0
    for name, rows in workbook.sheets(document.raw):
        try:
            for line, record in _read_rows(rows):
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


def _read_rows(untrimmed: Rows) -> Records:
    rows = _trimmed(untrimmed)
    for line, header in islice(rows, _ROWS_ABOVE_HEADER):
        if not isinstance(header, Flaw) and is_header(header):
            columns = columns_of(header, line)
            break
    else:
        raise FileRefused(_NO_HEADER)
    surveyed = list(islice(rows, _ROWS_SURVEYED))
    table = _Table(columns, [row for _, row in surveyed if not isinstance(row, Flaw)])
    if answer_keys.by_number_from_zero in table.notations:
        yield line, Flaw("the right answers are taken to be counted from 0", skipped=False)
    for line, row in chain(surveyed, rows):
        if isinstance(row, Flaw):
            yield line, row
        # A template numbers its empty rows, and joined files repeat their header.
        elif row != header and not table.is_unused(row):
            yield from table.read_row(line, row)


class _Table:
    """A header, and what the first rows show about how it is used."""

    def __init__(self, columns: Columns, rows: list[list[str]]) -> None:
        self._columns = columns
        self._width = len(columns.headings)
        if columns.runs_on:
            # The widest that is usual: true-or-false rows are narrower, and broken ones wider.
            widths = Counter(map(len, rows))
            usual = [width for width, count in widths.items() if count * 4 >= len(rows)]
            self._width = max([self._width, *usual])
        rows = [self._padded(row) for row in rows]
        listed = (self._plural_cells(row) for row in rows)
        self._list_column = ListColumn([cells[0] for cells in listed if len(cells) == 1])
        self.notations: list[Notation] = []
        if columns.has_options:
            choices = ((row[columns.key], self._choices(row)) for row in rows)
            keyed = [(key, options) for key, options in choices if not isinstance(options, Flaw)]
            self.notations = answer_keys.best_notations(keyed)
            if columns.is_kahoot and any(answer_keys.by_number(*each) for each in keyed):
                self.notations = [answer_keys.by_number]
        self._ordered = columns.letters_options or self.notations != [answer_keys.by_text]

    def is_unused(self, row: list[str]) -> bool:
        question = self._columns.by_role[Role.QUESTION][0]
        if question < len(row) and row[question]:
            return False
        meaningful = set(chain.from_iterable(self._columns.by_role.values()))
        return all(
            not cell or (cell.isdigit() and i not in meaningful) for i, cell in enumerate(row)
        )

    def read_row(self, line: int, row: list[str]) -> Records:
        if len(row) > self._width:
            yield line, Flaw(f"{len(row)} cells where {self._width} are expected; check its quotes")
            return
        if self._lacks_category(row):
            yield line, Flaw("the category is missing; read as if it were blank", skipped=False)
            row = ["", *row]
        if flaw := self._misplaced_delimiter(row):
            yield line, flaw
            if flaw.skipped:
                return
        row = self._padded(row)
        yield from graded(line, self._question(row), self._columns.cell(row, Role.LEVEL))

    def _misplaced_delimiter(self, row: list[str]) -> Flaw | None:
        """Blank cells at the end can hide that a row has one delimiter too many or too few."""
        column = self._columns.by_role[Role.QUESTION][0]
        text, following, *_ = [*row[column:], "", ""]
        if text[-1:].isalnum() and following[:1].islower() and following.endswith("?"):
            return Flaw(f"the question seems to run on into {quote(following)}; put it in quotes")
        tail = text.rpartition("? ")[2]
        if len(row) == self._width - 1 and tail != text and tail[-1].isalnum():
            return Flaw(f"{quote(tail)} may belong in the next cell", skipped=False)
        return None

    def _lacks_category(self, row: list[str]) -> bool:
        """Whether the question has slid into the category's column, taking the rest with it."""
        roles = self._columns.by_role
        return (
            1 < len(row) < self._width
            and (roles[Role.CATEGORY], roles[Role.QUESTION]) == ([0], [1])
            and row[0].endswith("?")
            and len(row[0]) > len(row[1])
        )

    def _padded(self, row: list[str]) -> list[str]:
        return row + [""] * (self._width - len(row))

    def _plural_cells(self, row: list[str]) -> list[str]:
        role = Role.OPTIONS if self._columns.has_options else Role.WRONGS
        return [cell for cell in self._columns.cells(row, role) if cell]

    def _choices(self, row: list[str]) -> list[str] | Flaw:
        """All the choices if the table has options, or else the wrong ones."""
        if options := self._columns.cells(row, Role.OPTION):
            return options
        # Under a plural heading they stand one a cell, or all in one cell.
        cells = self._plural_cells(row)
        listed = self._list_column.items(cells[0]) if len(cells) == 1 else cells
        if isinstance(listed, Flaw) or self._columns.has_options:
            return listed
        return self._columns.cells(row, Role.WRONG) + listed

    def _question(self, row: list[str]) -> Question | Flaw:
        columns = self._columns
        key = row[columns.key]
        given = self._choices(row)
        if isinstance(given, Flaw):
            return given
        options = given if columns.has_options else []
        if any(options):
            positions = answer_keys.right_positions(key, options, self.notations)
            if isinstance(positions, Flaw):
                return positions
            answers = [options[position] for position in positions]
            choices = tuple(filter(None, options))
        elif columns.has_options and self.notations and answer_keys.by_text not in self.notations:
            return Flaw("no choices")
        else:
            answers = items(key) if " | " in key else [key]
            choices = right_first(answers[0], given)
        question = Question(
            columns.cell(row, Role.QUESTION),
            (*answers, *self._alternatives(row)) if key else (),
            choices,
            category=columns.cell(row, Role.CATEGORY) or None,
            ordered=self._ordered and any(options),
        )
        return finish(question)

    def _alternatives(self, row: list[str]) -> Iterator[str]:
        for cell in self._columns.cells(row, Role.ALTERNATIVES):
            for item in items(cell):
                yield from item.split("; ")
