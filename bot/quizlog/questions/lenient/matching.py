"""Finds the answer that a guess fits leniently, unless it fits a wrong one as well."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from quizlog.questions.lenient.deviation import Deviation
from quizlog.questions.lenient.evidence import read_question
from quizlog.questions.lenient.phrases import content_of
from quizlog.questions.lenient.places import regions, towns
from quizlog.questions.lenient.prefilter import LONGEST, WORD, Prefilter
from quizlog.questions.lenient.targets import (
    Target,
    Typed,
    anchors_of,
    fit,
    readings_of,
    targets_of,
)
from quizlog.questions.model import Question
from quizlog.questions.normalising import fold
from quizlog.questions.typos import is_about_spelling
from quizlog.questions.wrong_choices import wrong_choices

_MOST_WORDS = 20


class Fit(NamedTuple):
    deviation: Deviation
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
        self.prefilter = Prefilter(
            frozenset().union(*(answer.anchors for answer in self._answers)),
            frozenset().union(*(answer.words for answer in self._answers)),
        )
        self._has_number = self.prefilter.has_number
        names = [each.name for answer in self._answers for each in answer.targets if each.name]
        # Where the bank gives a first name, no other will do.
        self._named = {name.surname for name in names if name.given}

    def find(self, guess: str) -> Fit | None:
        folded = fold(guess)
        if len(folded) > LONGEST or len(WORD.findall(folded)) > _MOST_WORDS:
            return None
        readings = readings_of(folded, self._evidence.language)
        said = {word for reading in readings for word in reading.words}
        said.update(WORD.findall(folded))
        for index, answer in enumerate(self._answers):
            is_near = self._has_number or not answer.anchors.isdisjoint(said)
            if is_near and (found := self._fit(answer, readings)):
                rivals = self._wrong_choices
                if self._question.kind == "list":
                    rivals = [other for other in self._answers if other.words != answer.words]
                if not any(self._fits_too(rival, answer, found[1], readings) for rival in rivals):
                    return Fit(found[0], index)
        return None

    def _prepare(self, text: str) -> _Answer:
        targets = targets_of(text, self._evidence) if len(fold(text)) <= LONGEST else []
        whole = [word for each in targets if not each.is_part for word in each.phrase.words]
        return _Answer(targets, frozenset().union(*map(anchors_of, targets)), frozenset(whole))

    @cached_property
    def _wrong_choices(self) -> list[_Answer]:
        return list(map(self._prepare, wrong_choices(self._question)))

    def _fit(self, answer: _Answer, readings: list[Typed]) -> tuple[Deviation, Typed] | None:
        for target in answer.targets:
            may_add_name = target.name is not None and target.name.surname not in self._named
            for typed in readings:
                if deviation := fit(target, typed, self._evidence, may_add_name):
                    return deviation, typed
        return None

    def _fits_too(
        self, rival: _Answer, answer: _Answer, typed: Typed, readings: list[Typed]
    ) -> bool:
        """Whether the guess fits a wrong choice or another item as well as it fits the answer."""
        words = set(content_of(typed.words))
        if not rival.targets or (rival.anchors.isdisjoint(words) and not self._has_number):
            return False
        # "In Congo" is all of Congo, and only a part of the Republic of the Congo.
        if words == answer.words != rival.words:
            return False
        own = rival.words - answer.words
        names_it = words <= rival.words or (bool(own) and own <= words)
        return names_it or self._fit(rival, readings) is not None


def prepare_leniency(language: str | None) -> None:
    regions(language)
    towns(language)


def lenient_fit(question: Question, guess: str, language: str | None) -> Fit | None:
    if prefilter_of(question, language).rules_out(guess):
        return None
    return _leniency_of(question, language).find(guess)


# Working one out costs as much as a hundred guesses, so there is room for thousands of channels.
@lru_cache(maxsize=4096)
def prefilter_of(question: Question, language: str | None) -> Prefilter:
    return _leniency_of(question, language).prefilter


@lru_cache(maxsize=512)
def _leniency_of(question: Question, language: str | None) -> Leniency:
    return Leniency(question, language)
