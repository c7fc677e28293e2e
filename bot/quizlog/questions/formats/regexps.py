"""Checks a question's regular expression when it is loaded, so that it cannot fail in play."""

from msgspec.structs import replace

from quizlog.questions.formats.records import Flaw, quote
from quizlog.questions.model import Question
from quizlog.questions.regexps import compile_regexp, from_tcl


def with_regexp(question: Question, regexp: str) -> tuple[Question, Flaw | None]:
    """The question with this expression if it is usable, or else with none and a note."""
    regexp = from_tcl(regexp)
    cause = _unusable(regexp) if regexp else None
    if cause is None:
        return replace(question, regexp=regexp or None), None
    note = f"the regular expression {quote(regexp)} {cause}; only the answer itself is accepted"
    return replace(question, regexp=None), Flaw(note, skipped=False)


def checked_regexp(record: Question | Flaw) -> tuple[Question | Flaw, Flaw | None]:
    """`with_regexp` for a record that may bring its own."""
    if isinstance(record, Question) and record.regexp is not None:
        return with_regexp(record, record.regexp)
    return record, None


def _unusable(regexp: str) -> str | None:
    if not regexp.isprintable():
        return "holds a control character"
    pattern = compile_regexp(regexp)
    if pattern is None:
        return "is broken or needs backtracking"
    return "would accept any guess" if pattern.search(b"") else None
