"""What every reader yields, and the one place where a question is cleaned and checked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from quizlog.questions.choices import refers_to_rest
from quizlog.questions.formats import limits
from quizlog.questions.formats.markup import decode_entities, without_tags
from quizlog.questions.formats.media import is_address, leans_on, lost_link
from quizlog.questions.levels import level_named
from quizlog.questions.model import LEVELS, Question
from quizlog.text import escape_controls, plain

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_QUOTED_CHARACTERS = 60


class FileRefused(Exception):
    """The file as a whole cannot be read with certainty."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def about(self, file: str | Path) -> str:
        return locate(str(file), self.line, self.cause)


class Flaw(NamedTuple):
    """Why a record was skipped, or else what was left out of one that loaded."""

    cause: str
    skipped: bool = True


# Each record with the line on which it starts.
Records = Iterator[tuple[int, Question | Flaw]]


def locate(file: str, line: int | None, cause: str) -> str:
    """A message in the form that editors can jump to, safe for a terminal."""
    return escape_controls(f"{file}:{line}: {cause}" if line else f"{file}: {cause}")


def quote(text: str) -> str:
    """A value in quotes, shortened for a message."""
    text = plain(text[: _QUOTED_CHARACTERS * 4])
    return f'"{text[:_QUOTED_CHARACTERS]}…"' if len(text) > _QUOTED_CHARACTERS else f'"{text}"'


def graded(line: int, record: Question | Flaw, level_name: str) -> Records:
    """Give a record its level. With an unknown level the question still loads, with a warning."""
    if isinstance(record, Question) and level_name.strip():
        level = level_named(level_name)
        if level is None:
            yield line, Flaw(f"unknown level {quote(level_name)}; loaded without", skipped=False)
        record = replace(record, level=level)
    yield line, record


def right_first(right: str, wrong: Iterable[str]) -> tuple[str, ...]:
    """Choices for a format that keeps the right one apart; "None of the above" goes last."""
    choices = [right, *(choice for choice in wrong if choice.strip())]
    if len(choices) == 1:
        return ()
    return tuple(sorted(choices, key=lambda choice: refers_to_rest(choice.strip())))


def illustrated(question: Question, picture: str) -> Question | Flaw:
    """Finish a question whose record may name a picture. IRC can show only its address."""
    if picture and leans_on(question.text, picture):
        if not is_address(picture):
            return Flaw(f"needs its picture {quote(picture)}; give a web address to keep it")
        question = replace(question, text=f"{question.text} {picture}")
    return finish(question)


def finish(question: Question, *, html: bool = True) -> Question | Flaw:
    """The question with clean text, or what is wrong with it."""
    fields = (question.text, *question.answers, *question.choices)
    whole = " ".join(fields if question.category is None else (*fields, question.category))
    if len(whole) > limits.RECORD_CHARACTERS:
        return Flaw(f"longer than {limits.RECORD_CHARACTERS:,} characters")
    has_tags = html and "<" in whole
    if has_tags and (untagged := without_tags(question)) is not question:
        if lost := lost_link(question.text):
            return Flaw(f"needs {lost}, which is in an HTML tag; write the address out to keep it")
        question = untagged
    # Most records are clean, and one look at the whole is much faster than one at each field.
    # A blank or padded field shows as a doubled or outer space.
    if (
        has_tags
        or not whole.isprintable()
        or "  " in f" {whole} "
        or ("&" in whole and ";" in whole)
        or not unicodedata.is_normalized("NFC", whole)
    ):
        question = _cleaned(question, html)
    if len(question.answers) > 1:
        question = replace(question, answers=tuple(dict.fromkeys(question.answers)))
    return _flaw(question) or question


def _cleaned(question: Question, html: bool) -> Question:
    def clean(text: str) -> str:
        text = decode_entities(text) if html else text
        return unicodedata.normalize("NFC", plain(_TERMINAL_COLOUR.sub("", text)))

    return replace(
        question,
        text=clean(question.text),
        answers=tuple(filter(None, map(clean, question.answers))),
        choices=tuple(map(clean, question.choices)),
        category=clean(question.category or "") or None,
    )


def _flaw(question: Question) -> Flaw | None:
    if not question.text and question.kind != "scramble":
        return Flaw("blank question")
    if not question.answers:
        return Flaw("blank answer")
    if question.level is not None and question.level not in LEVELS:
        return Flaw(f"level {question.level} is not from 1 to 5")
    if not question.choices:
        return None
    if "" in question.choices:
        return Flaw("blank choice")
    if len(question.choices) < 2:
        return Flaw("fewer than two choices")
    if question.answers[0] not in question.choices:
        return Flaw(f"the answer {quote(question.answers[0])} is not among the choices")
    return None
