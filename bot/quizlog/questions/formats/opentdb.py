"""Open Trivia DB: its JSON replies, dumps of them, or a bare list of their records."""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote_plus

import msgspec

from quizlog.questions.formats import json_records
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import Flaw, Records, finish, graded, right_first
from quizlog.questions.model import Question

_URL_ENCODED = re.compile(r"[\w.~+-]*%[0-9A-F]{2}[\w.~+%-]*", re.ASCII)
_BASE64_TYPES = frozenset(base64.b64encode(kind).decode() for kind in (b"multiple", b"boolean"))


class _Entry(msgspec.Struct):
    question: str
    correct_answer: str | bool
    incorrect_answers: list[str | bool]
    type: str | None = None
    difficulty: str | None = None
    category: str | None = None


def read(document: Document) -> Records:
    for line, value in json_records.entries(document):
        if isinstance(value, Flaw):
            yield line, value
            continue
        try:
            yield from _question(line, msgspec.convert(value, _Entry))
        except (msgspec.ValidationError, ValueError) as error:
            yield line, Flaw(f"not an Open Trivia DB record: {error}")


def _question(line: int, entry: _Entry) -> Records:
    decode = _decoder(entry)
    right = decode(str(entry.correct_answer))
    choices = right_first(right, (decode(str(wrong)) for wrong in entry.incorrect_answers))
    category = decode(entry.category or "") or None
    record = finish(Question(decode(entry.question), (right,), choices, category=category))
    return graded(line, record, decode(entry.difficulty or ""))


def _decoder(entry: _Entry) -> Callable[[str], str]:
    """The API can be asked for base64 or URL encoding in place of HTML entities."""
    if entry.type in _BASE64_TYPES:
        return lambda text: base64.b64decode(text, validate=True).decode()
    return unquote_plus if _URL_ENCODED.fullmatch(entry.question) else str
