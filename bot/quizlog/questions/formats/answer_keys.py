"""How a table says which option is right: by its text, its letter or its number.

A lone "2" may be any of several, so the whole column decides.
"""

import re
from collections import Counter
from collections.abc import Callable

from quizlog.questions.formats.headings import Role, heading_name, role_of
from quizlog.questions.formats.records import Flaw, quote

# The positions of the right options; none if the key cannot be read this way.
Notation = Callable[[str, list[str]], tuple[int, ...]]

# A spreadsheet may have taken "1,3" for a number and saved it as 1.3.
_BETWEEN_MARKS = re.compile(r"[\s,;.|)]+")
_LABELLED = re.compile(r"\(?([A-Ha-h])\s?[.):-]\s*(.+)")
_LETTERS = {letter: index for index, letter in enumerate("abcdefgh")}
_FROM_ONE = {str(index + 1): index for index in range(9)}
_FROM_ZERO = {str(index): index for index in range(9)}

NOTE_ON_ZERO = Flaw("the right answers are taken to be counted from 0", skipped=False)


def by_text(key: str, options: list[str]) -> tuple[int, ...]:
    if key in options:
        return (options.index(key),)
    words = key.casefold().split()
    alike = [index for index, option in enumerate(options) if option.casefold().split() == words]
    return tuple(alike) if len(alike) == 1 else ()


def by_letter(key: str, options: list[str]) -> tuple[int, ...]:
    return _marked(key, options, _LETTERS)


def by_number(key: str, options: list[str]) -> tuple[int, ...]:
    return _marked(key, options, _FROM_ONE)


def by_number_from_zero(key: str, options: list[str]) -> tuple[int, ...]:
    return _marked(key, options, _FROM_ZERO)


def by_heading(key: str, options: list[str]) -> tuple[int, ...]:
    """Like "Option B" or "answer_2"."""
    if len(key) < 2 or not key[-1].isalnum() or role_of(key) is not Role.OPTION:
        return ()
    return _marked(heading_name(key)[-1], options, _LETTERS | _FROM_ONE)


def by_label(key: str, options: list[str]) -> tuple[int, ...]:
    """Like "B) Lima", where letter and text agree."""
    found = _LABELLED.fullmatch(key)
    positions = by_letter(found[1], options) if found else ()
    return positions if found and positions == by_text(found[2], options) else ()


def _marked(key: str, options: list[str], positions: dict[str, int]) -> tuple[int, ...]:
    marks = _BETWEEN_MARKS.split(re.sub(r"[.,]0+$", "", key).lower().strip("(.) "))
    found = [positions.get(mark, len(options)) for mark in marks]
    return tuple(found) if all(i < len(options) and options[i] for i in found) else ()


BY_NUMBER = (by_number, by_number_from_zero)


def best_notations(rows: list[tuple[str, list[str]]], *, from_one: bool = True) -> list[Notation]:
    """The notations that fit the most rows, each given as its key and its options."""
    notations = (by_text, by_letter, by_number, by_heading, by_label, by_number_from_zero)
    fits = Counter(each for key, options in rows for each in notations if each(key, options))
    # People count from 1, so one stray 0 must not shift every answer in the file.
    if from_one and fits[by_number_from_zero] < fits[by_number] + max(2, fits[by_number] // 20):
        del fits[by_number_from_zero]
    most = max(fits.values(), default=0)
    # A notation that fits only the odd row fits it by chance.
    if most * 2 < sum(any(options) for _, options in rows):
        return []
    return [each for each in notations if fits[each] == most and most]


def right_positions(
    key: str, options: list[str], notations: list[Notation]
) -> tuple[int, ...] | Flaw:
    if not key:
        return Flaw("blank answer")
    readings = {each(key, options) for each in notations} - {()}
    if notations and not readings and not key.isdigit():
        # One row typed differently from the rest is safe to read, unless it is a number.
        readings = {by_text(key, options), by_letter(key, options)} - {()}
    if len(readings) > 1:
        return Flaw(f"{quote(key)} is both the text of one choice and the place of another")
    if readings:
        return readings.pop()
    advice = "" if notations else '; if they are all wrong, head them "Wrong 1", "Wrong 2"…'
    return Flaw(f"{quote(key)} is not one of the choices{advice}")
