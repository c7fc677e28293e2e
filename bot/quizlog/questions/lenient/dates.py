"""Reads a date in any usual form, and compares two."""

import re
from typing import NamedTuple

from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.lenient.vocabulary import word_set
from quizlog.questions.lenient.words import tokens_of

_MONTH_NAMES = """
    january jan januar janner gennaio, february feb februar febbraio, march mar marz maerz marzo,
    april apr aprile, may mai maggio, june jun juni giugno, july jul juli luglio, august aug agosto,
    september sep sept settembre, october oct oktober okt ottobre, november nov novembre,
    december dec dezember dez dicembre
"""
MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES.split(","), 1)
    for name in names.split()
}
_FILLERS = word_set("""
    º ° the of del di year jahr jahre anno monday tuesday wednesday thursday friday saturday sunday
""")
_YEAR_FIRST = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([./-]) ?([0-9]{1,2})\2 ?([0-9]{4})")
_NO_YEAR = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})\.")
_LAST_DAY = 31
_LAST_MONTH = 12


class Date(NamedTuple):
    year: int | None
    month: int | None
    day: int | None


def read_date(text: str, language: str | None) -> Date | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return Date(*map(int, found.groups()))
    if found := _NO_YEAR.fullmatch(text):
        return Date(None, int(found[2]), int(found[1]))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] == "." or language in ("de", "it") or first > _LAST_MONTH or first == second:
            return Date(year, second, first)
        # In English, 4/7 is two dates.
        return Date(year, first, second) if second > _LAST_MONTH else None
    return _from_words([word for word in tokens_of(text, language) if word not in _FILLERS])


def _from_words(words: list[str]) -> Date | None:
    fields: dict[str, int] = {}
    for word in words:
        if word in MONTHS:
            field, value = "month", MONTHS[word]
        elif word.isascii() and word.isdigit() and len(word) <= 4:
            field, value = "day" if len(word) <= 2 else "year", int(word)
        else:
            return None
        if field in fields:
            return None
        fields[field] = value
    if not fields or ("day" in fields and ("month" not in fields or fields["day"] > _LAST_DAY)):
        return None
    return Date(fields.get("year"), fields.get("month"), fields.get("day"))


def fits_date(date: Date, typed: Date, evidence: Evidence) -> bool:
    """The guess may be more precise. It may be less so only as far as the question allows."""
    if any(None not in pair and pair[0] != pair[1] for pair in zip(date, typed, strict=True)):
        return False
    if date.month is None:
        # Otherwise the number may be no year at all.
        return typed.year is not None and (evidence.wants_date or evidence.is_blank)
    year_is_given = str(date.year) in evidence.words
    if date.year and not typed.year and not year_is_given:
        return False
    if typed.month and (typed.day or not date.day):
        return True
    return evidence.year_is_enough and typed.year == date.year is not None and not year_is_given
