"""JSON Lines: one question a line, in the JSON form of `Question`."""

import msgspec

from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import Flaw, Records, finish, graded
from quizlog.questions.formats.regexps import with_regexp
from quizlog.questions.model import Question

# Not strict, because exports write a level as "2" or 2.0.
_decode = msgspec.json.Decoder(Question, strict=False).decode


class _Loose(msgspec.Struct, forbid_unknown_fields=True):
    """As other programs write it. An unknown field might be choices that `answer` points into."""

    question: str
    answer: str | int | list[str | int] | None = None
    answers: str | int | list[str | int] | None = None
    level: str | int | None = None
    difficulty: str | int | None = None
    category: str | None = None
    id: object = None


def read(document: Document) -> Records:
    for number, line in document.filled_lines():
        try:
            # Entities stay: this is what `convert` prints, and it has decoded them once already.
            record = finish(_decode(line), html=False)
        except (msgspec.DecodeError, RecursionError) as error:
            yield from _read_loosely(number, line, Flaw(f"not a question in JSON: {error}"))
            continue
        if isinstance(record, Question) and record.regexp is not None:
            record, note = with_regexp(record, record.regexp)
            if note:
                yield number, note
        yield number, record


def _read_loosely(number: int, line: str, otherwise: Flaw) -> Records:
    try:
        loose = msgspec.json.decode(line, type=_Loose)
    except (msgspec.DecodeError, RecursionError):
        yield number, otherwise
        return
    given = [each if isinstance(each, list) else [each] for each in (loose.answer, loose.answers)]
    answers = tuple(str(answer) for each in given for answer in each if answer is not None)
    record = finish(Question(loose.question, answers, category=loose.category), html=False)
    yield from graded(number, record, str(loose.level or loose.difficulty or ""))
