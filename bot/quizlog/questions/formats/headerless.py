"""Works out the header that a table lacks, where its rows leave no doubt."""

import re
from collections import Counter
from collections.abc import Callable

from quizlog.questions.formats import answer_keys, delimited
from quizlog.questions.formats.majority import most
from quizlog.questions.formats.records import FileRefused, Flaw

_ROWS_TRIED = 600
_WORDS_IN_A_QUESTION = 3
_FEWEST_CHOICES = 3
_MOST_CHOICES = 8
# Other formats' separators may be padded with tabs.
_PADDED_SEPARATOR = re.compile(r"[#*|`:] *\t|\t *[#*|`:]")
_ADD_A_HEADER = 'add a first row such as "Question", "Answer", "Alternatives", "Wrong 1"'


def delimiter_of(sample: list[str], *, plainly: bool = False) -> str | None:
    """The delimiter that gives most lines the same number of cells.

    `plainly` asks for a table that no other format could claim: a question ends at a tab.
    """
    lines = sample[:_ROWS_TRIED]
    if plainly:
        asked = sum("?\t" in line and not _PADDED_SEPARATOR.search(line) for line in lines)
        return "\t" if asked * 2 > len(lines) else None
    for delimiter in "\t;,":
        rows = _rows(lines, delimiter)
        fitting = _usual(rows)
        if len(fitting) * 2 > len(rows) and _could_be_questions(fitting, delimiter):
            return delimiter
    return None


def header_for(rows: list[list[str]]) -> list[str]:
    """Headings for the usual row. Refuses a table whose columns could mean several things."""
    if not (usual := _usual(rows)):
        raise FileRefused("has no header row, and no rows with a question and an answer")
    width, column = len(usual[0]), _question_column(usual)
    if width == 2:
        if column is None and most(usual, lambda row: len(row[1]) > 2 * len(row[0]) + 10):
            raise FileRefused(f"has no header row, and the answer may come first; {_ADD_A_HEADER}")
        return ["Answer", "Prompt"] if column else ["Prompt", "Answer"]
    if column is not None:
        before = ["No." if most(usual, _is_number(i)) else "Category" for i in range(column)]
        after = _answer_headings([row[column + 1 :] for row in usual])
        if after and before.count("Category") < 2:
            return [*before, "Prompt", *after]
    raise FileRefused(f"has {width} columns and no header row to tell them apart; {_ADD_A_HEADER}")


def asks(rows: list[list[str]]) -> bool:
    """Whether a column holds questions, unlike the notes on a workbook's other sheets."""
    return _question_column(_usual(rows)) is not None


def has_unknown_header(rows: list[list[str]]) -> bool:
    """Like "Pregunta, Respuesta", above rows that ask."""
    column = _question_column(_usual(rows))
    return column is not None and not any(" " in cell or "?" in cell for cell in rows[0])


def _answer_headings(rows: list[list[str]]) -> list[str] | None:
    """For the cells after the question: an answer, or choices and which of them is right."""
    if (width := len(rows[0])) == 1:
        return ["Answer"]
    keyed = [(row[-1], row[:-1]) for row in rows if row]
    notations = answer_keys.best_notations(keyed)
    # Small numbers in a last column may as well be levels.
    is_sure = answer_keys.by_text in notations or answer_keys.by_letter in notations
    if is_sure and _FEWEST_CHOICES < width <= _MOST_CHOICES + 1:
        return [*(f"Option {rank}" for rank in range(1, width)), "Correct"]
    return None


def _rows(lines: list[str], delimiter: str) -> list[list[str]]:
    rows = delimited.rows(enumerate(lines), delimiter)
    cells = ([] if isinstance(row, Flaw) else row for _, row in rows)
    filled = ([cell for cell in row if cell.strip()] for row in cells)
    return [row for row in filled if row]


def _usual(rows: list[list[str]]) -> list[list[str]]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row) == width]


def _question_column(rows: list[list[str]]) -> int | None:
    asked = Counter(i for row in rows for i, cell in enumerate(row) if cell.rstrip().endswith("?"))
    return next((i for i, count in asked.most_common(1) if count * 2 >= len(rows)), None)


def _could_be_questions(rows: list[list[str]], delimiter: str) -> bool:
    """Whether the rows are not scores, logs or prose, whose commas have a space after them."""
    if (column := _question_column(rows)) is not None:
        return delimiter == "\t" or not most(rows, lambda row: row[column].startswith(" "))
    if delimiter == "\t":
        return not most(rows, lambda row: " " not in row[0] and row[-1].strip().isdigit())
    return most(rows, lambda row: len(row[0].split()) >= _WORDS_IN_A_QUESTION and row[1][0] != " ")


def _is_number(column: int) -> Callable[[list[str]], bool]:
    return lambda row: row[column].rstrip(".").isdigit() or not row[column]
