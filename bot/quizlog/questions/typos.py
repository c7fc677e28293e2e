"""Tells a typing error from another word.

A word in the dictionary is no typing error. The dictionary lacks many names and technical terms,
which differ mostly in how they begin (Zambia, Gambia) or end (ethane, ethene).
So those parts must be right, and the shorter the word, the fewer kinds of slip are forgiven.
"""

import re
from functools import lru_cache
from itertools import takewhile

from quizlog.questions.dictionary import is_word
from quizlog.questions.model import Question
from quizlog.questions.normalising import Tokens
from quizlog.questions.numerals import in_digits

_MOST_MISTYPED_WORDS = 2
# The fewest letters that the right word must have, for each kind of slip.
_SHORTEST = 5
_TO_CHANGE = 6
_TO_RESPELL = 8
_TO_GARBLE = 10
_LONGEST = 40
_MOST_LETTERS_APART = 2
_PREFIX = 4
_ENDING = 3

_VOWELS = frozenset("aeiouy")
_SAME_SOUNDS = [
    set(pair)
    for pair in ("ck", "cs", "sz", "vw", "fv", "mn", "dt", "bp", "gj", "ct", "st", "kq", "cq", "sx")
]
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_DOUBLED = re.compile(r"(.)\1+")
_ROMAN = re.compile("[mdclxvi]+")
# In these endings a vowel changes the meaning: ethane/ethene, analysis/analyses, fireman/firemen.
_TELLING_ENDING = re.compile(r".(?:[nt]e|s)?|(?<=m).n")
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("y", "i"),
        ("(?<=[^aeiou])e$", ""),
        ("s?c(?=[eiy])|z", "s"),
        ("c?[kq]|c", "k"),
        ("(?<=[^aeiou])h", ""),
        (r"(.)\1+", r"\1"),
    )
]
_INNER_VOWELS = re.compile("(?<=..)[aeiouy]+(?=..)")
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
        _is_slip(word, typed, language)
        and not (_is_number(word) or _is_number(typed) or is_word(typed, language))
        for word, typed in differing
    )


def _is_number(word: str) -> bool:
    readings = (in_digits([word], (language,)) for language in ("en", "de", "it"))
    return bool(_ROMAN.fullmatch(word)) or any(reading != [word] for reading in readings)


def _is_slip(word: str, typed: str, language: str | None) -> bool:
    if word[0] != typed[0] or abs(len(word) - len(typed)) > _MOST_LETTERS_APART + 1:
        return False
    # In a script without case, one character may be a whole word.
    if not (_SHORTEST <= len(word) <= _LONGEST and word.islower() and (word + typed).isalpha()):
        return False
    if _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", typed):
        return len(typed) >= _SHORTEST
    at = sum(takewhile(bool, map(str.__eq__, word, typed)))
    if typed == word[:at] + word[at + 1 :]:
        return _may_be_dropped(word, at, language)
    if word == typed[:at] + typed[at + 1 :]:
        return _may_be_added(word, typed, at, language)
    if word[at + 1 :] == typed[at + 1 :]:
        return _may_be_changed(word, typed, at)
    if typed == word[:at] + word[at : at + 2][::-1] + word[at + 2 :]:
        return True
    return _is_respelt(word, typed) or _is_garbled(word, typed, at)


def _may_be_changed(word: str, typed: str, at: int) -> bool:
    letters = {word[at], typed[at]}
    is_likely = letters <= _VOWELS or letters in _SAME_SOUNDS or _are_neighbours(*letters)
    is_long = len(word) >= _TO_RESPELL
    # A changed second letter often makes another word: Monet and Manet, micro and macro.
    tells_at_start = letters == {"a", "i"} if is_long else not letters <= set("eiy")
    is_telling = _TELLING_ENDING.fullmatch(word, at) or (at == 1 and tells_at_start)
    is_slip = is_long or (len(word) >= _TO_CHANGE and is_likely)
    return is_slip and (letters == {"i", "y"} or not is_telling)


def _may_be_dropped(word: str, at: int, language: str | None) -> bool:
    if at < len(word) - 1:
        return len(word) >= _TO_CHANGE
    # A final vowel, n, r or s is grammar: America and American, Berlin and Berliner.
    is_cut_short = word[-1] not in _VOWELS and word[-1] not in "nrs"
    return len(word) >= _TO_RESPELL and (is_cut_short or _is_silent_e(word, language))


def _may_be_added(word: str, typed: str, at: int, language: str | None) -> bool:
    if at < len(word):
        return len(word) >= _TO_CHANGE
    return len(word) >= _TO_RESPELL and _is_silent_e(typed, language) and word[-1] != "n"


def _is_silent_e(word: str, language: str | None) -> bool:
    # In German a final e makes a plural.
    return word[-1] == "e" and word[-2] not in _VOWELS and language != "de"


def _is_respelt(word: str, typed: str) -> bool:
    """Whether a long word is written as it sounds, with two letters wrong at most."""
    if len(word) < _TO_RESPELL or _outline(word) != _outline(typed):
        return False
    return _is_within(_DOUBLED.sub(r"\1", word), _DOUBLED.sub(r"\1", typed), _MOST_LETTERS_APART)


def _is_garbled(word: str, typed: str, at: int) -> bool:
    """Whether a very long word has two slips, clear of its prefix (hypo, hyper) and its ending."""
    has_same_ends = at >= _PREFIX and word[-_ENDING:] == typed[-_ENDING:]
    # Two changed letters make another word too often: stalactite, stalagmite.
    may_be = len(word) >= _TO_GARBLE and len(word) != len(typed)
    return may_be and has_same_ends and _is_within(word, typed, _MOST_LETTERS_APART)


@lru_cache(maxsize=1024)
def _outline(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return _INNER_VOWELS.sub("", word)


def _is_within(one: str, other: str, edits: int) -> bool:
    at = sum(takewhile(bool, map(str.__eq__, one, other)))
    if one == other or not edits:
        return one == other
    steps = ((1, 1), (1, 0), (0, 1))
    return any(_is_within(one[at + a :], other[at + b :], edits - 1) for a, b in steps)


def _are_neighbours(one: str, other: str) -> bool:
    return one + other in _KEYBOARD or other + one in _KEYBOARD
