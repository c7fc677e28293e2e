"""JSON with an object for each question: in a list, and within whatever wraps that."""

import json
import re
from collections.abc import Iterator

from quizlog.questions.formats import keyed, limits
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.headings import Role, role_of
from quizlog.questions.formats.keyed import Entry
from quizlog.questions.formats.records import FileRefused, Flaw, Records

# Numbers stay as they are written, and a raw line break in a string does no harm.
JSON = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None)

_OBJECT = re.compile(r'\{\s*["}]')
_KEY_OF_A_TEXT = re.compile(r'"([^"\n]{1,40})"\s*:?\s*"')
_ITEM_BEFORE = re.compile(r"[\[,]\s*$")
_USUAL_RECORD = 2048
_MOST_SYNTAX_ERRORS = 100
_TOO_LONG = Flaw("the record is too long")


def read(document: Document) -> Records:
    return keyed.read(entries(document))


def entries(document: Document) -> Iterator[tuple[int, Entry | Flaw]]:
    """Records one at a time, so that each has a line and a broken one does not stop the rest."""
    text = document.text().rstrip()
    line, counted, position, errors = 1, 0, 0, 0
    while found := _OBJECT.search(text, position):
        start = found.start()
        line, counted = line + text.count("\n", counted, start), start
        value, length = _object_at(text, start, line)
        if isinstance(value, dict) and keyed.is_record(value):
            position = start + length
            yield line, value
            continue
        # Whatever else it is, there may be records within.
        position = start + 1
        if isinstance(value, Flaw) and _starts_a_record(text, start):
            errors += value is not _TOO_LONG
            if errors > _MOST_SYNTAX_ERRORS:
                cause = f"has more than {_MOST_SYNTAX_ERRORS} errors of JSON syntax: {value.cause}"
                raise FileRefused(cause)
            yield line, value
        elif isinstance(value, dict) and _lacks_its_question(
            value, text[max(start - 40, 0) : start]
        ):
            yield line, value
    if not _is_closed(text):
        yield (
            line + text.count("\n", counted),
            Flaw("the list does not end: the file seems cut short"),
        )


def _object_at(text: str, start: int, line: int) -> tuple[Entry | Flaw, int]:
    """The object and its length. Only a slice is parsed, since a wrapper may be the whole file."""
    for size in (_USUAL_RECORD, limits.RECORD_CHARACTERS):
        piece = text[start : start + size]
        try:
            value, length = JSON.raw_decode(piece)
        except json.JSONDecodeError as error:
            ran_out = error.msg.startswith("Unterminated") or error.pos > size - len(r"\u0000")
            if len(piece) < size or not ran_out:
                return Flaw(f"broken JSON on line {line + error.lineno - 1}: {error.msg}"), 0
        except RecursionError:
            raise FileRefused("is nested too deeply") from None
        else:
            return value, length
    return _TOO_LONG, 0


def _starts_a_record(text: str, start: int) -> bool:
    """For an object that cannot be parsed: whether it has a question or an answer of its own."""
    inner = _OBJECT.search(text, start + 1, start + _USUAL_RECORD)
    keys = _KEY_OF_A_TEXT.findall(text, start, inner.start() if inner else start + _USUAL_RECORD)
    is_leaf = inner is None or "}" in text[start : inner.start()]
    return is_leaf or any(role_of(key) in (Role.QUESTION, Role.ANSWER, Role.RIGHT) for key in keys)


def _lacks_its_question(value: Entry, before: str) -> bool:
    """Whether it is a record with no question, and not a wrapper or the details beside the list."""
    if not value:
        return _ITEM_BEFORE.search(before) is not None
    return keyed.has_answer(value) and not any(isinstance(each, bool) for each in value.values())


def _is_closed(text: str) -> bool:
    first = _OBJECT.search(text)
    if "[" in text[: first.start() if first else None]:
        return text.rstrip(";").endswith("]")
    return text.rstrip(";").endswith("}")
