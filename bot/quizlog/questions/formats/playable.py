"""The last step for a question of any format: what would make it unfair is mended or reported."""

import re
import unicodedata

from msgspec.structs import replace

from quizlog.questions.formats.brackets import spelt_out
from quizlog.questions.formats.media import wording_that_needs_media
from quizlog.questions.formats.records import Flaw, Records, quote
from quizlog.questions.model import Question

_ABOUT_A_SIGN = re.compile(
    r"\b(?:symbols?|signs?|punctuation|operators?|emoticons?|smiley|morse|wildcard|\w*zeichen"
    r"|simbolo|segno|(?:question|exclamation|quotation) (?:mark|point)s?|ellipsis|full stop"
    r"|(?:semi-?)?colon|comma|apostrophe|hyphen|minus|(?:back)?slash|asterisk|underscore|tilde"
    r"|caret)\b",
    re.IGNORECASE,
)


def playable(records: Records) -> Records:
    for line, record in records:
        if isinstance(record, Flaw):
            yield line, record
            continue
        if wording := wording_that_needs_media(record):
            yield line, Flaw(f"needs a picture or clip that it lacks: {quote(wording)}")
            continue
        answers = "".join(record.answers)
        if ")" in answers or "]" in answers:
            record = spelt_out(record)
        if len(record.answers) > 1 and (empty := _empty_alternatives(record)):
            for each in empty:
                cause = f"the alternative {quote(each)} has nothing to compare, and is left out"
                yield line, Flaw(cause, skipped=False)
            record = replace(record, answers=tuple(a for a in record.answers if a not in empty))
        yield line, record


def _empty_alternatives(question: Question) -> list[str]:
    """Fillers such as "..." and "-", which people also type in passing."""
    first, *others = question.answers
    empty = [each for each in others if not _says_something(each) and each not in question.choices]
    if empty and _says_something(first) and not _ABOUT_A_SIGN.search(f"{question.text} {first}"):
        return empty
    return []


def _says_something(answer: str) -> bool:
    """Whether it has a letter, a digit, or a sign that is read out as a word."""
    return any(
        sign.isalnum() or sign in "&%#@+=§" or unicodedata.category(sign) in ("Sc", "So")
        for sign in answer
    )
