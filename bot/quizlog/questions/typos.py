"""Tells a typing error from another word, without a dictionary.

Real words lie close together when they are short, and differ mostly in how they begin (Zambia,
Gambia), in how they end (plurals; nitrate, nitrite) or by one consonant (Iceland, Ireland).
So only the slips that fingers and spellers make are forgiven, and only inside long words.
"""

import re
from itertools import takewhile

from quizlog.questions.model import Question
from quizlog.questions.normalising import Tokens
from quizlog.questions.numerals import in_digits

_MOST_MISTYPED_WORDS = 2
# The fewest letters that the right word must have, for each kind of slip.
_SHORTEST = 6
_TO_CHANGE = 7
_TO_DROP = 8
_TO_LOSE_FINAL_E = 9

_VOWELS = frozenset("aeiouy")
_SAME_SOUNDS = ({"c", "k"}, {"c", "s"}, {"s", "z"}, {"v", "w"}, {"f", "v"})
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_DOUBLED = re.compile(r"(.)\1+")
_ROMAN = re.compile("[mdclxvi]+")
# In these endings a vowel changes the meaning: ethane/ethene, analysis/analyses, fireman/firemen.
_TELLING_ENDING = re.compile(r".(?:[^aeiou]e|s|ers)?|(?<=m).n")
_SPELLING = re.compile(
    r"\b(?:(?:mis)?spel[lt]|anagram|unscramble|schreib|geschrieben|buchstabier|si scrive|ortograf)"
)


def is_about_spelling(question: Question) -> bool:
    return question.kind == "scramble" or bool(_SPELLING.search(question.text.lower()))


def is_mistyped(answer: Tokens, guess: Tokens, language: str | None) -> bool:
    """Whether the guess is the answer but for a slip in one or two of its words."""
    if len(answer) != len(guess):
        return False
    differing = [pair for pair in zip(answer, guess, strict=True) if pair[0] != pair[1]]
    return 0 < len(differing) <= _MOST_MISTYPED_WORDS and all(
        _is_slip(word, typed, language) and not (_is_number(word) or _is_number(typed))
        for word, typed in differing
    )


def _is_number(word: str) -> bool:
    readings = (in_digits([word], (language,)) for language in ("en", "de", "it"))
    return bool(_ROMAN.fullmatch(word)) or any(reading != [word] for reading in readings)


def _is_slip(word: str, typed: str, language: str | None) -> bool:
    # In a script without case, one character may be a whole word.
    if len(word) < _SHORTEST or word[0] != typed[0] or not (word.isalpha() and word.islower()):
        return False
    if not typed.isalpha() or word.endswith("ss") != typed.endswith("ss"):
        return False
    if _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", typed):
        return min(len(word), len(typed)) >= _SHORTEST and max(len(word), len(typed)) >= _TO_CHANGE
    at = sum(takewhile(bool, map(str.__eq__, word, typed)))
    if len(typed) == len(word):
        return _is_swapped(word, typed, at) or _is_changed(word, typed, at)
    if typed == word[:at] + word[at + 1 :]:
        return _may_be_dropped(word, at, language)
    return word == typed[:at] + typed[at + 1 :] and _may_be_added(word, at, typed[at])


def _is_swapped(word: str, typed: str, at: int) -> bool:
    pair = word[at : at + 2]
    is_safe = len(word) >= _TO_CHANGE or _VOWELS.issuperset(pair)
    return is_safe and typed == word[:at] + pair[::-1] + word[at + 2 :]


def _is_changed(word: str, typed: str, at: int) -> bool:
    if len(word) < _TO_CHANGE or at < 2 or word[at + 1 :] != typed[at + 1 :]:
        return False
    letters = {word[at], typed[at]}
    is_likely = letters <= _VOWELS or letters in _SAME_SOUNDS or _are_neighbours(*letters)
    return is_likely and not _TELLING_ENDING.fullmatch(word, at)


def _may_be_dropped(word: str, at: int, language: str | None) -> bool:
    if at < len(word) - 1:
        return len(word) >= _TO_DROP and at >= 2
    # In German a final e makes a plural.
    is_silent = word[at] == "e" and word[at - 1] not in _VOWELS and language != "de"
    return is_silent and len(word) >= _TO_LOSE_FINAL_E


def _may_be_added(word: str, at: int, letter: str) -> bool:
    if len(word) < _TO_CHANGE or not 2 <= at < len(word) - 1:
        return False
    beside = word[at - 1 : at + 1]
    return (
        letter in _VOWELS or letter in "ch" or any(_are_neighbours(letter, key) for key in beside)
    )


def _are_neighbours(one: str, other: str) -> bool:
    return one + other in _KEYBOARD or other + one in _KEYBOARD
