"""Makes a question of each row of a table."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from quizlog.questions.formats import answer_keys, jeopardy
from quizlog.questions.formats.answer_keys import Notation
from quizlog.questions.formats.cell_lists import ListColumn, items
from quizlog.questions.formats.columns import Columns
from quizlog.questions.formats.headings import Role, role_of
from quizlog.questions.formats.records import Flaw, Records, graded, illustrated, quote, right_first
from quizlog.questions.model import Question


class Table:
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
        has_choices = columns.has_options or any(map(self._choices, rows))
        pairs = [(columns.cell(row, Role.QUESTION), row[columns.key]) for row in rows]
        self._style = jeopardy.style_of(columns.headings, [] if has_choices else pairs)
        self.notes = list(self._notes(rows))

    def _notes(self, rows: list[list[str]]) -> Iterator[Flaw]:
        """How the table is read, where its header alone does not say so."""
        if answer_keys.by_number_from_zero in self.notations:
            yield answer_keys.NOTE_ON_ZERO
        if self._style.swapped:
            yield jeopardy.NOTE_ON_SWAP
        headings, further = self._columns.headings, self._columns.by_role[Role.ALTERNATIVES]
        numbered = [index for index in further if role_of(headings[index]) is Role.OPTION]
        if len(numbered) > 1 and sum(all(r[i] for i in numbered) for r in rows) * 2 > len(rows):
            yield Flaw(
                f"{quote(headings[numbered[0]])} and those after it are read as right answers too;"
                ' if they are wrong choices, head them "Wrong 1", "Wrong 2"…',
                skipped=False,
            )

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
        if not self._style.swapped and (flaw := self._misplaced_delimiter(row)):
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
        text, key = self._style.question_and_answer(
            columns.cell(row, Role.QUESTION), row[columns.key]
        )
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
            text,
            (*answers, *self._alternatives(row)) if key else (),
            choices,
            category=self._style.unescaped(columns.cell(row, Role.CATEGORY)) or None,
            ordered=self._ordered and any(options),
        )
        return illustrated(question, columns.cell(row, Role.PICTURE))

    def _alternatives(self, row: list[str]) -> Iterator[str]:
        for cell in self._columns.cells(row, Role.ALTERNATIVES):
            for item in items(cell):
                yield from item.split("; ")
