"""What an edit changes in a question."""

from zlib import crc32

import msgspec
from msgspec.structs import replace

from quizlog.questions.model import Question


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """The parts that an edit replaces; None leaves one as it is. The log stores it."""

    text: str | None = None
    answers: tuple[str, ...] | None = None
    # Without the right one, so that they can be set without a hint at the answer.
    wrong_choices: tuple[str, ...] | None = None
    category: str | None = None
    level: int | None = None

    @property
    def is_of_the_answer(self) -> bool:
        return self.answers is not None or self.wrong_choices is not None


def fingerprint(question: Question) -> int:
    """A checksum of the whole record. Logs store it, so it must not change."""
    return crc32(msgspec.json.encode(question))


def changed(question: Question, change: Change) -> Question:
    if change.text:
        question = replace(question, text=change.text)
    if change.answers:
        choices = _with_right_choice(question, change.answers[0])
        question = replace(question, answers=change.answers, choices=choices, regexp=None)
    if change.wrong_choices is not None:
        right = {answer.casefold() for answer in question.answers}
        wrong = [each for each in change.wrong_choices if each.casefold() not in right]
        choices = (question.answers[0], *wrong) if wrong else ()
        stands_alone = question.stands_alone if wrong else None
        question = replace(question, choices=choices, ordered=False, stands_alone=stands_alone)
    if change.category is not None:
        question = replace(question, category=change.category or None)
    return replace(question, level=change.level or question.level)


def _with_right_choice(question: Question, right: str) -> tuple[str, ...]:
    """If the file marked the wrong choice, all stay. A new answer takes the old one's place."""
    same = (each for each in question.choices if each.casefold() == right.casefold())
    replaced = next(same, question.answers[0])
    return tuple(right if each == replaced else each for each in question.choices)
