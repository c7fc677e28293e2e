"""Reads files as `questions check` does: counting, reviewing, and carrying on past a bad one."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from quizlog.questions.bank import Bank, LoadedFile
from quizlog.questions.formats.reading import Problem
from quizlog.questions.formats.records import FileRefused
from quizlog.questions.model import Question
from quizlog.questions.review import Review


class Remark(NamedTuple):
    """One problem that `questions check` lists, with its file and line."""

    file: str
    line: int | None
    # "refused", "skipped", "warning", or the kind of a review's finding.
    kind: str
    cause: str


class FileSummary(msgspec.Struct):
    """A file's format, and how many of its records were loaded and skipped."""

    file: str
    format: str
    questions: int = 0
    skipped: int = 0


class Report:
    """Collects the counts and problems of all the files that are checked."""

    def __init__(self) -> None:
        self.files: list[FileSummary] = []
        self.problems: list[Remark] = []
        self.levels: Counter[int] = Counter()
        self._review = Review()
        self._loaded_files: list[LoadedFile] = []

    def add(
        self, file: str, format_name: str, records: Iterable[tuple[int, Question | Problem]]
    ) -> None:
        """If reading raises, the problems so far stay and the file's questions do not count."""
        summary, loaded_file = FileSummary(file, format_name), LoadedFile(file)
        levels = Counter[int]()
        for line, record in records:
            if isinstance(record, Problem):
                kind = "skipped" if record.skipped else "warning"
                self.problems.append(Remark(file, line, kind, record.cause))
                summary.skipped += record.skipped
                continue
            loaded_file.add(record, line)
            if record.level:
                levels[record.level] += 1
            findings = self._review.findings(record, file, line)
            self.problems += (Remark(file, line, *finding) for finding in findings)
        summary.questions = len(loaded_file)
        self.files.append(summary)
        self.levels += levels
        self._loaded_files.append(loaded_file)

    def refuse(self, file: str, refusal: FileRefused) -> None:
        self.problems.append(Remark(file, refusal.line, "refused", refusal.cause))

    def bank(self) -> Bank:
        """All the files together."""
        return Bank(self._loaded_files)
