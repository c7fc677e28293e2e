"""Turns away nearly every wrong guess at once: it has no word of any answer."""

import re
from collections.abc import Callable

from quizlog.questions.normalising import fold, spellings
from quizlog.questions.numerals import DIGIT, may_hold_number

# Longer texts are judged strictly, which bounds the work.
LONGEST = 160
WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_ASCII_WORD = re.compile("[a-z]+|[0-9]+")
_LETTERS = re.compile(r"[^\W\d_]+")


class Prefilter:
    """The few words of a question that this takes, so that thousands can be cached."""

    __slots__ = ("_anchors", "_words", "has_number")

    def __init__(self, anchors: frozenset[str], words: frozenset[str]) -> None:
        self._anchors = anchors
        self._words = sorted(words)
        self.has_number = DIGIT.search("".join(anchors)) is not None

    def rules_out(self, guess: str) -> bool:
        if len(guess) > LONGEST:
            return True
        if not guess.isascii():
            words = WORD.findall(" ".join(spellings(fold(guess))))
        elif guess.isdigit():
            return guess not in self._anchors
        elif guess.replace(" ", "").isalpha():
            words = guess.lower().split()
        else:
            text = guess.lower() if guess.isprintable() else fold(guess)
            words = _ASCII_WORD.findall(text.replace("'", ""))
            if "'" in text:
                words += _ASCII_WORD.findall(text)
        return self._anchors.isdisjoint(words) and not (self.has_number and may_hold_number(words))

    def respelt(self, guess: str, is_slip: Callable[[str, str], bool]) -> str | None:
        """The guess with one mistyped word of an answer put right, if it has one."""
        if len(guess) > LONGEST:
            return None
        text = spellings(fold(guess))[0]
        for found in _LETTERS.finditer(text):
            typed = found[0]
            for word in self._words:
                if word[0] == typed[0] and typed not in self._anchors and is_slip(word, typed):
                    return text[: found.start()] + word + text[found.end() :]
        return None
