"""Decides whether a typed line is a question's answer, and says why.

Answer and guess are each reduced to a few keys, one for every wording they may stand for.
The guess is right if they have a key in common. Failing that, `lenient/` and `typos.py`
may forgive it. `lenient/` is slow to import and replays judge nothing, so it is imported on use.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from quizlog.questions.conventions import ENGLISH, Conventions, conventions_of
from quizlog.questions.dictionary import load_dictionaries
from quizlog.questions.model import Question
from quizlog.questions.normalising import fold, spellings, squeeze
from quizlog.questions.numerals import DIGIT, in_digits, may_hold_number
from quizlog.questions.regexps import regexp_accepts
from quizlog.questions.typos import is_about_spelling, is_mistyped
from quizlog.questions.wordings import Variation, Wording, special_words, wordings
from quizlog.questions.wrong_choices import wrong_choices
from quizlog.text import strip_formatting


class Judgement(NamedTuple):
    """Whether a guess is right, why, and which answer it matched."""

    right: bool
    # A code stored in the log, and worded in `reasons.py`. It never gives the answer away.
    reason: str
    # Index into `Question.answers` of the form that matched: 0 for a regexp, None when wrong.
    answer: int | None


class _Match(NamedTuple):
    variation: Variation
    answer: int


class _Keys(Struct, frozen=True):
    special_words: frozenset[str]
    written: dict[str, _Match]
    # For each group of languages in which an answer holds a number, its keys in digits.
    counted: dict[tuple[str, ...], dict[str, _Match]]


_EMPTY = Judgement(False, "empty", None)
_ANOTHER_NUMBER = Judgement(False, "another number", None)
_DIFFERENT = Judgement(False, "different answer", None)
_REGEXP = Judgement(True, "regexp", 0)
_REASONS = {
    Variation.ABBREVIATION: "abbreviation",
    Variation.SYMBOL_NAME: "symbol name",
    Variation.AMPERSAND: "ampersand",
    Variation.ARTICLE: "article",
    Variation.NUMBER_WORDS: "number words",
}


def judge(
    question: Question,
    guess: str,
    language: str | None = None,
    typos: bool = False,
    lenient: bool = False,
) -> Judgement:
    """Judge a line as typed, formatting included.

    `language` adds its articles, number words and separators to the English ones.
    None adds those German and Italian ones that cannot be mistaken for something else.
    `typos` forgives a typing error in a guess that is otherwise wrong.
    `lenient` accepts what a fair quizmaster would, and none of the question's wrong choices.
    """
    verdict = _strictly(question, guess, language)
    if verdict.right:
        # A wrong choice can differ by as little as an article, or be found by the regexp.
        is_doubtful = lenient and verdict.reason != "exact"
        return _DIFFERENT if is_doubtful and _repeats_wrong_choice(question, guess) else verdict
    forgiven = None
    if lenient and (fit := _leniently(question, guess, language)):
        forgiven = fit
    elif typos and (answer := _mistyped(question, guess, language, lenient)) is not None:
        forgiven = Judgement(True, "typing error", answer)
    if forgiven is None or _is_wrong_choice(question, guess, language, forgiven):
        return verdict
    return forgiven


def prepare_judge(language: str | None, typos: bool = False, lenient: bool = False) -> None:
    """Read the files that `judge` would otherwise read during a game. Safe in a thread."""
    if typos:
        load_dictionaries(language)
    if lenient:
        from quizlog.questions.lenient.matching import prepare_leniency

        prepare_leniency(language)


def _strictly(question: Question, guess: str, language: str | None) -> Judgement:
    answers = question.answers
    if guess in answers and guess.strip():
        return Judgement(True, "exact", answers.index(guess))
    keys = _keys_of(answers, language)
    if not question.regexp and _is_plainly_different(guess, keys):
        return _DIFFERENT
    folded = fold(guess)
    if not folded:
        return _EMPTY
    conventions = conventions_of(language)
    guessed = wordings(folded, conventions)
    if match := _written_match(guessed, keys) or _counted_match(guessed, keys):
        reason = _REASONS.get(match.variation) or _difference(answers[match.answer], guess)
        return Judgement(True, reason, match.answer)
    if question.regexp and regexp_accepts(question.regexp, answers, guess, conventions):
        return _REGEXP
    return _ANOTHER_NUMBER if keys.counted and _is_another_number(guessed, keys) else _DIFFERENT


def _leniently(question: Question, guess: str, language: str | None) -> Judgement | None:
    from quizlog.questions.lenient.matching import lenient_fit

    fit = lenient_fit(question, guess, language)
    return Judgement(True, fit.deviation.value, fit.answer) if fit else None


def _repeats_wrong_choice(question: Question, guess: str) -> bool:
    return fold(guess) in map(fold, wrong_choices(question))


def _is_wrong_choice(
    question: Question, guess: str, language: str | None, forgiven: Judgement
) -> bool:
    """Whether the guess is as near to a wrong choice as it is to the answer."""
    if not (choices := tuple(wrong_choices(question))):
        return False
    wrong = Question(question.text, choices)
    if _strictly(wrong, guess, language).right:
        return True
    return forgiven.reason == "typing error" and bool(_misspelt(wrong, guess, language))


def comparable(text: str) -> str:
    """One forgiving normal form, by English conventions; a key to compare, not text to show."""
    tokens, _ = wordings(spellings(fold(text))[0], ENGLISH)[-1]
    return squeeze(in_digits(tokens, ("en",)) if may_hold_number(tokens) else tokens)


@lru_cache(maxsize=1024)
def _keys_of(answers: tuple[str, ...], language: str | None) -> _Keys:
    conventions = conventions_of(language)
    keys = _Keys(special_words(conventions), {}, {})
    for index, answer in enumerate(answers):
        for tokens, variation in wordings(fold(answer), conventions):
            _keep_closest(keys.written, squeeze(tokens), _Match(variation, index))
            if not may_hold_number(tokens):
                continue
            for languages in conventions.number_languages:
                key = squeeze(in_digits(tokens, languages, conventions.false_numbers))
                if DIGIT.search(key):
                    counted = keys.counted.setdefault(languages, {})
                    _keep_closest(counted, key, _Match(Variation.NUMBER_WORDS, index))
    return keys


def _is_plainly_different(guess: str, keys: _Keys) -> bool:
    """A shortcut for most wrong guesses: ordinary words, whose only key is their letters."""
    words = guess.lower().split(" ")
    letters = "".join(words)
    if not (guess.isascii() and letters.isalpha()) or letters in keys.written:
        return False
    return keys.special_words.isdisjoint(words) and not (keys.counted and may_hold_number(words))


@lru_cache(maxsize=1024)
def _wordings_of(answer: str, conventions: Conventions) -> list[Wording]:
    return wordings(fold(answer), conventions)


@lru_cache(maxsize=1024)
def _initials_of(answers: tuple[str, ...]) -> frozenset[str]:
    return frozenset(re.findall("(?<![a-z])[a-z]", spellings(fold(" ".join(answers)))[0]))


def _mistyped(question: Question, guess: str, language: str | None, lenient: bool) -> int | None:
    # A slip keeps a word's first letter, which rules out most lines at once.
    if guess.isascii() and guess.replace(" ", "").isalpha():
        initials = _initials_of(question.answers)
        if not any(word[0] in initials for word in guess.lower().split()):
            return None
    if found := _misspelt(question, guess, language):
        return found[0] if len(found) == 1 or question.kind != "list" else None
    if not lenient:
        return None
    from quizlog.questions.lenient.matching import prefilter_of

    prefilter = prefilter_of(question, language)
    respelt = prefilter.respelt(guess, lambda word, typed: is_mistyped([word], [typed], language))
    fit = _leniently(question, respelt, language) if respelt else None
    return fit.answer if fit else None


def _misspelt(question: Question, guess: str, language: str | None) -> list[int]:
    """The answers that the whole guess is a misspelling of."""
    conventions = conventions_of(language)
    guessed = wordings(fold(guess), conventions)
    found = [
        index
        for index, answer in enumerate(question.answers)
        if any(
            is_mistyped(tokens, typed, language)
            for tokens, _ in _wordings_of(answer, conventions)
            for typed, _ in guessed
        )
    ]
    return [] if found and is_about_spelling(question) else found


def _keep_closest(matches: dict[str, _Match], key: str, match: _Match) -> None:
    if key:
        matches[key] = min(match, matches.get(key, match))


def _written_match(guessed: list[Wording], keys: _Keys) -> _Match | None:
    closest = None
    for tokens, variation in guessed:
        if match := keys.written.get(squeeze(tokens)):
            match = _Match(max(variation, match.variation), match.answer)
            closest = min(match, closest or match)
    return closest


def _counted_match(guessed: list[Wording], keys: _Keys) -> _Match | None:
    if not keys.counted:
        return None
    for tokens, _ in guessed:
        if may_hold_number(tokens):
            for languages, counted in keys.counted.items():
                if match := counted.get(squeeze(in_digits(tokens, languages))):
                    return match
    return None


def _is_another_number(guessed: list[Wording], keys: _Keys) -> bool:
    """Whether the guess has digits, and they are not those of any answer."""
    key = "".join(guessed[0][0])
    if key.isalpha() or not (number := _number_in(key)):
        return False
    return all(number != _number_in(known) for group in keys.counted.values() for known in group)


def _number_in(key: str) -> str:
    return "".join(part for part in key if part in "0123456789-./") if DIGIT.search(key) else ""


def _difference(answer: str, guess: str) -> str:
    """Name the greatest difference between two texts that have the same wording."""
    if strip_formatting(answer) == strip_formatting(guess):
        return "formatting"
    if _lower_unspaced(answer) == _lower_unspaced(guess):
        return "case and spacing"
    texts = fold(answer), fold(guess)
    if _accented(texts[0]) != _accented(texts[1]):
        return "accents"
    if "ß" in answer + guess and texts[0] == texts[1]:
        return "accents"
    return "number format" if _digit_runs(texts[0]) != _digit_runs(texts[1]) else "punctuation"


def _accented(folded: str) -> list[str]:
    """The letters and combining marks of a text, or nothing if it has no accents."""
    if spellings(folded) == [folded]:
        return []
    return [part for part in folded if part.isalpha() or unicodedata.combining(part)]


def _lower_unspaced(text: str) -> str:
    return "".join(strip_formatting(text).lower().split())


def _digit_runs(text: str) -> list[str]:
    return re.findall("[0-9]+(?:[.,][0-9]+)*", text)
