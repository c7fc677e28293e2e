"""Opens a question file of any format."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from quizlog.questions.formats import (
    json_records,
    jsonl,
    limits,
    moxquizz,
    opentdb,
    opentriviaqa,
    table,
)
from quizlog.questions.formats.detection import detect
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.line_detection import LINE_FORMATS
from quizlog.questions.formats.lines import read_lines
from quizlog.questions.formats.playable import playable
from quizlog.questions.formats.records import FileRefused, Records, locate, quote
from quizlog.questions.model import Question


def _read_yaml(document: Document) -> Records:
    # PyYAML is slow to import, and few banks need it.
    from quizlog.questions.formats import red_yaml, yaml_records

    read = yaml_records.read if yaml_records.fits(document.sample) else red_yaml.read
    return read(document)


READERS: dict[str, Callable[[Document], Records]] = {
    **{name: partial(read_lines, parse=parse) for name, parse in LINE_FORMATS.items()},
    "moxquizz": moxquizz.read,
    "opentriviaqa": opentriviaqa.read,
    "opentdb": opentdb.read,
    "yaml": _read_yaml,
    "table": table.read,
    "jsonl": jsonl.read,
    "json": json_records.read,
}


class Problem(NamedTuple):
    """Something wrong at one place in a file. Unless `skipped`, the record loaded all the same."""

    file: str
    line: int | None
    cause: str
    skipped: bool = True

    def __str__(self) -> str:
        return locate(
            self.file, self.line, f"skipped: {self.cause}" if self.skipped else self.cause
        )


class QuestionFile:
    """A question file of any format. Opening and reading raise `FileRefused` if it is unusable."""

    def __init__(
        self, path: Path, format_name: str | None = None, encoding: str | None = None
    ) -> None:
        if format_name is not None and format_name.lower() not in READERS:
            raise FileRefused(
                f"{quote(format_name)} is no format; choose from {', '.join(READERS)}"
            )
        self.name = str(path)
        self._document = Document.load(path, encoding)
        self.format = format_name.lower() if format_name else detect(self._document)
        if self._document.is_workbook and self.format != "table":
            raise FileRefused(f"is a workbook or an archive, not {self.format} text")

    @property
    def line_count(self) -> int | None:
        """Unknown for a workbook."""
        return None if self._document.is_workbook else self._document.line_count

    def encoding_note(self, option: str) -> Problem | None:
        """How the file was read, if that had to be assumed; `option` is how to say otherwise."""
        note = self._document.encoding_note(option)
        return Problem(self.name, *note, skipped=False) if note else None

    def records(self) -> Iterator[tuple[int, Question | Problem]]:
        """Each question and each problem, with its line."""
        first_skipped: Problem | None = None
        any_question = False
        problems = 0
        for line, record in playable(READERS[self.format](self._document)):
            if isinstance(record, Question):
                any_question = True
                yield line, record
                continue
            problems += 1
            if problems > limits.PROBLEMS_IN_A_FILE:
                most = f"{limits.PROBLEMS_IN_A_FILE:,}"
                raise FileRefused(f"has more than {most} problems when read as {self.format}")
            problem = Problem(self.name, line, record.cause, record.skipped)
            if first_skipped is None and problem.skipped:
                first_skipped = problem
            yield line, problem
        if not any_question:
            why = f" (line {first_skipped.line}: {first_skipped.cause})" if first_skipped else ""
            raise FileRefused(f"holds no question when read as {self.format}{why}")
