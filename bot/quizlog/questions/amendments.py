"""What moderators have ruled on the questions of a channel, by their keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from quizlog.questions.edits import Change, changed, fingerprint
from quizlog.questions.filters import is_judged_whole
from quizlog.questions.model import Question


class Edit(NamedTuple):
    """An edit that has not been undone."""

    change: Change
    # The edited record's. None if unknown, and then the edit fits any record with its key.
    fingerprint: int | None
    # How many answers had been added by then. New answers replace those too.
    answers_added: int = 0

    def fits(self, record: Question) -> bool:
        return self.fingerprint in (None, fingerprint(record))


class Approved(NamedTuple):
    """A player's question, as it was submitted."""

    question: Question
    author: str


@dataclass(eq=False)
class Amendments:
    """Never changed once it is filled, so what is worked out from it can be kept."""

    retired: set[int] = field(default_factory=set)
    added_answers: dict[int, list[str]] = field(default_factory=dict)
    edits: dict[int, list[Edit]] = field(default_factory=dict)
    approved: dict[int, Approved] = field(default_factory=dict)

    @cached_property
    def without_submissions(self) -> "Amendments":
        return Amendments(self.retired, self.added_answers, self.edits)

    def edits_of(self, key: int, record: Question) -> list[Edit]:
        """The record's edits, less the stale ones, made before it last changed in its file."""
        return [edit for edit in self.edits.get(key, ()) if edit.fits(record)]

    def edited(self, key: int, record: Question) -> Question:
        for edit in self.edits_of(key, record):
            record = changed(record, edit.change)
        return record

    def further_answers(self, key: int, record: Question) -> Sequence[str]:
        replaced = (e.answers_added for e in self.edits_of(key, record) if e.change.answers)
        return self.added_answers.get(key, [])[max(replaced, default=0) :]

    def mended(self, key: int, record: Question) -> Question:
        """The record with its edits and added answers, as `convert --with-edits` prints it."""
        question = self.edited(key, record)
        further = () if question.kind == "list" else self.further_answers(key, record)
        return _with_answers(question, further)

    def completed(self, key: int, record: Question, posed: Question) -> Question:
        """A question that is about to be asked, with the answers that were added to it."""
        if not is_judged_whole(posed):
            return posed
        return _with_answers(posed, self.further_answers(key, record))


def _with_answers(question: Question, further: Sequence[str]) -> Question:
    return replace(question, answers=tuple(dict.fromkeys((*question.answers, *further))))
