"""JSON Lines: one question a line, in the JSON form of `Question` or with other programs' keys."""

import re

import msgspec
from msgspec.structs import replace

from quizlog.questions.formats import keyed
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.headings import Role, role_of
from quizlog.questions.formats.json_records import JSON
from quizlog.questions.formats.keyed import Entries, Entry
from quizlog.questions.formats.records import Flaw, Records, finish
from quizlog.questions.formats.regexps import checked_regexp
from quizlog.questions.model import Question

# Not strict, because exports write a level as "2" or 2.0.
_decode = msgspec.json.Decoder(Question, strict=False).decode
_FOREIGN_ROLES = (Role.ANSWER, Role.RIGHT, Role.PICTURE)
_KEY = re.compile(r'(?<!\\)"(\w+)"\s*:')


def read(document: Document) -> Records:
    return keyed.read(_entries(document))


def entry_on(line: str) -> Entry | Flaw:
    try:
        value = JSON.decode(line)
    except (ValueError, RecursionError) as error:
        return Flaw(f"not a question in JSON: {getattr(error, 'msg', 'nested too deeply')}")
    return value if isinstance(value, dict) else Flaw("not a question in JSON: no object")


def _entries(document: Document) -> Entries:
    # Beside such a key, "answers" may be the choices, or the question may need its picture.
    keys = set(_KEY.findall("\n".join(document.sample))) - {"answers"}
    rivals = [f'"{key}"' for key in keys if role_of(key) in _FOREIGN_ROLES]
    for number, line in document.filled_lines():
        question = None if rivals and any(key in line for key in rivals) else _native(line)
        if question is None:
            yield number, entry_on(line.removesuffix(","))
            continue
        # HTML stays: this is what `convert` prints, and it has been decoded once already.
        record, note = checked_regexp(finish(question, html=False))
        if note:
            yield number, note
        yield number, record


def _native(line: str) -> Question | None:
    try:
        question = _decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None
    # The games fill these in from the choices; a file's could rule out a right guess.
    return replace(question, distractors=()) if question.distractors else question
