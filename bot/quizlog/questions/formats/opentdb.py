"""Open Trivia DB: its JSON replies, dumps of them, or a bare list of their records."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote_plus

import msgspec

from quizlog.questions.formats import limits
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import (
    FileRefused,
    Flaw,
    Records,
    finish,
    graded,
    right_first,
)
from quizlog.questions.model import Question

_LIST_START = re.compile(r'"(?:results|questions)"\s*:\s*\[')
_GAP = re.compile(r"[\s,]*")
_URL_ENCODED = re.compile(r"[\w.~+-]*%[0-9A-F]{2}[\w.~+%-]*", re.ASCII)
_BASE64_TYPES = frozenset(base64.b64encode(kind).decode() for kind in (b"multiple", b"boolean"))
# Numbers stay as they are written, and a raw line break in a string does no harm.
_JSON = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
# Each costs the JSON parser a pass over the text.
_MOST_SYNTAX_ERRORS = 100


class _Entry(msgspec.Struct):
    question: str
    correct_answer: str | bool
    incorrect_answers: list[str | bool]
    type: str | None = None
    difficulty: str | None = None
    category: str | None = None


def read(document: Document) -> Records:
    text = document.text()
    line, counted = 1, 0
    for position, value in _values(text):
        line, counted = line + text.count("\n", counted, position), position
        if isinstance(value, Flaw):
            yield line, value
            continue
        try:
            yield from _question(line, msgspec.convert(value, _Entry))
        except (msgspec.ValidationError, ValueError) as error:
            yield line, Flaw(f"not an Open Trivia DB record: {error}")


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Records one at a time, so that each has a line and a broken one does not stop the rest."""
    first_list = _LIST_START.search(text)
    position = first_list.end() if first_list else len(text) - len(text.lstrip("[ \t\n"))
    errors = 0
    while (position := _skip_gap(text, position)) < len(text):
        if text[position] in "][":
            if not first_list:
                position += 1
                continue
            if not (next_list := _LIST_START.search(text, position)):
                return
            position = next_list.end()
            continue
        try:
            value, end = _JSON.raw_decode(text, position)
        except json.JSONDecodeError as error:
            errors += 1
            value = Flaw(f"broken JSON on line {error.lineno}: {error.msg}")
            end = text.find("{", position + 1) % (len(text) + 1)
        except RecursionError:
            raise FileRefused("is nested too deeply") from None
        if errors > _MOST_SYNTAX_ERRORS:
            raise FileRefused(f"has more than {_MOST_SYNTAX_ERRORS} errors of JSON syntax")
        too_long = end - position > limits.RECORD_CHARACTERS
        yield position, Flaw("the record is too long") if too_long else value
        position = end
    if first_list and not text.rstrip("} \t\n").endswith("]"):
        yield len(text), Flaw("the list does not end: the file seems cut short")


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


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
