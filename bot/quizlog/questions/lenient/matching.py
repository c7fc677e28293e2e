"""Finds the answer that a guess fits leniently, unless it fits a wrong one as well."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from quizlog.questions.lenient.evidence import read_question
from quizlog.questions.lenient.liberty import Liberty
from quizlog.questions.lenient.phrases import content_of
from quizlog.questions.lenient.targets import (
    Target,
    Typed,
    anchors_of,
    fit,
    readings_of,
    targets_of,
)
from quizlog.questions.model import Question
from quizlog.questions.normalising import fold, spellings
from quizlog.questions.numerals import DIGIT, may_hold_number
from quizlog.questions.typos import is_about_spelling

# Longer texts are judged strictly, which bounds the work.
_LONGEST = 160
_MOST_WORDS = 20
_WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_ASCII_WORD = re.compile("[a-z]+|[0-9]+")
_LETTERS = re.compile(r"[^\W\d_]+")


class Fit(NamedTuple):
    liberty: Liberty
    answer: int


class _Answer(NamedTuple):
    targets: list[Target]
    anchors: frozenset[str]
    words: frozenset[str]


class Leniency:
    """All that is worked out once for a question."""

    def __init__(self, question: Question, language: str | None) -> None:
        self._question = question
        self._evidence = read_question(question.text, language)
        is_strict = is_about_spelling(question) or self._evidence.wants_exact
        self._answers = [] if is_strict else list(map(self._prepare, question.answers))
        self._anchors = frozenset().union(*(answer.anchors for answer in self._answers))
        self._has_number = DIGIT.search("".join(self._anchors)) is not None
        names = [each.name for answer in self._answers for each in answer.targets if each.name]
        # Where the bank gives a first name, no other will do.
        self._named = {name.surname for name in names if name.given}

    def find(self, guess: str) -> Fit | None:
        if len(guess) > _LONGEST or self._is_unrelated(guess):
            return None
        folded = fold(guess)
        if len(folded) > _LONGEST or len(_WORD.findall(folded)) > _MOST_WORDS:
            return None
        readings = readings_of(folded, self._evidence.language)
        said = {word for reading in readings for word in reading.words}
        said.update(_WORD.findall(folded))
        for index, answer in enumerate(self._answers):
            is_near = self._has_number or not answer.anchors.isdisjoint(said)
            if is_near and (found := self._fit(answer, readings)):
                rivals = self._wrong_choices
                if self._question.kind == "list":
                    rivals = [other for other in self._answers if other.words != answer.words]
                if not any(self._fits_too(rival, answer, found[1], readings) for rival in rivals):
                    return Fit(found[0], index)
        return None

    def respelt(self, guess: str, is_slip: Callable[[str, str], bool]) -> str | None:
        """The guess with one mistyped word of an answer put right, if it has one."""
        if len(guess) > _LONGEST:
            return None
        text = spellings(fold(guess))[0]
        for typed in _LETTERS.finditer(text):
            for word in self._by_initial.get(typed[0][0], ()):
                if typed[0] not in self._anchors and is_slip(word, typed[0]):
                    return text[: typed.start()] + word + text[typed.end() :]
        return None

    def _is_unrelated(self, guess: str) -> bool:
        """The short way for nearly every line: it has no word of any answer."""
        if not guess.isascii():
            words = _WORD.findall(" ".join(spellings(fold(guess))))
        elif guess.isdigit():
            return guess not in self._anchors
        elif guess.replace(" ", "").isalpha():
            words = guess.lower().split()
        else:
            text = guess.lower() if guess.isprintable() else fold(guess)
            words = _ASCII_WORD.findall(text.replace("'", ""))
            if "'" in text:
                words += _ASCII_WORD.findall(text)
        return self._anchors.isdisjoint(words) and not (self._has_number and may_hold_number(words))

    def _prepare(self, text: str) -> _Answer:
        targets = targets_of(text, self._evidence) if len(fold(text)) <= _LONGEST else []
        whole = [word for each in targets if not each.is_part for word in each.phrase.words]
        return _Answer(targets, frozenset().union(*map(anchors_of, targets)), frozenset(whole))

    @cached_property
    def _wrong_choices(self) -> list[_Answer]:
        return list(map(self._prepare, wrong_choices(self._question)))

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        table: dict[str, list[str]] = {}
        for word in sorted(frozenset().union(*(answer.words for answer in self._answers))):
            table.setdefault(word[0], []).append(word)
        return table

    def _fit(self, answer: _Answer, readings: list[Typed]) -> tuple[Liberty, Typed] | None:
        for target in answer.targets:
            may_add_name = target.name is not None and target.name.surname not in self._named
            for typed in readings:
                if liberty := fit(target, typed, self._evidence, may_add_name):
                    return liberty, typed
        return None

    def _fits_too(
        self, rival: _Answer, answer: _Answer, typed: Typed, readings: list[Typed]
    ) -> bool:
        words = set(content_of(typed.words))
        if not rival.targets or (rival.anchors.isdisjoint(words) and not self._has_number):
            return False
        # "In Congo" is all of Congo, and only a part of the Republic of the Congo.
        if words == answer.words != rival.words:
            return False
        own = rival.words - answer.words
        names_it = words <= rival.words or (bool(own) and own <= words)
        return names_it or self._fit(rival, readings) is not None


@lru_cache(maxsize=1024)
def leniency_of(question: Question, language: str | None) -> Leniency:
    return Leniency(question, language)


def wrong_choices(question: Question) -> list[str]:
    right = set(map(fold, question.answers))
    return [each for each in (*question.choices, *question.distractors) if fold(each) not in right]
