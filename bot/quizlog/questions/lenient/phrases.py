"""Compares two phrases word by word, and decides which words may be added or left out."""

from typing import NamedTuple

from quizlog.questions.lenient.deviation import Deviation
from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.lenient.given_names import GIVEN_NAMES
from quizlog.questions.lenient.plurals import declined, forms_of
from quizlog.questions.lenient.units import UNITS
from quizlog.questions.lenient.vocabulary import (
    AND,
    CLASS_WORDS,
    DISTINCTIVE,
    EVIDENT_AFTER,
    EVIDENT_BEFORE,
    EVIDENT_WITH_OF,
    FUNCTION_WORDS,
    LINKS,
    NEVER_EVIDENT_BEFORE,
    OF,
    TITLES,
)
from quizlog.questions.normalising import Tokens

_MOST_ADDED = 4
_SYMBOLS = frozenset("$€£%°")


class Phrase(NamedTuple):
    """An answer's words, without those that only link them."""

    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]
    # The place of the word that follows "of", or 0.
    after_of: int
    has_and: bool


def read_phrase(tokens: Tokens, evidence: Evidence, is_name: bool) -> Phrase:
    words = content_of(tokens)
    # Adams is not the plural of Adam.
    forms = [frozenset([word]) if is_name else forms_of(word, evidence.language) for word in words]
    if evidence.language == "de" and not is_name:
        forms[:-1] = (each | declined(word) for each, word in zip(forms, words[:-1], strict=False))
    of_at = next((at for at, token in enumerate(tokens) if token in OF), 0)
    after_of = sum(token not in LINKS for token in tokens[:of_at])
    return Phrase(tuple(words), tuple(forms), after_of, not AND.isdisjoint(tokens))


def content_of(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token not in LINKS] or tokens


def fits_phrase(
    phrase: Phrase, tokens: Tokens, evidence: Evidence, may_add: bool
) -> Deviation | None:
    if not (phrase.has_and or AND.isdisjoint(tokens)):
        return None
    typed = content_of(tokens)
    places, added = _align(phrase, typed)
    missing = [at for at in range(len(phrase.words)) if at not in places.values()]
    if not places or len(added) > _MOST_ADDED or not _is_in_order(phrase, tokens, places):
        return None
    # A word in place of another makes another answer: Hudson Bay, Hudson River.
    if added and (missing or not may_add):
        return None
    if missing:
        return _shortened(phrase, missing, evidence)
    if added:
        return _lengthened(phrase, typed, added, evidence)
    if list(places.values()) != sorted(places.values()):
        return Deviation.ORDER
    changed = [word for word in typed if word not in phrase.words]
    if changed:
        is_plural = all(any(word in forms for forms in phrase.forms) for word in changed)
        return Deviation.PLURAL if is_plural else Deviation.CLASS_WORD
    return Deviation.UNIT if _has_unit(phrase) else Deviation.LEAD_IN


def _has_unit(phrase: Phrase) -> bool:
    return phrase.words[0][0].isdigit() and phrase.words[-1] in UNITS


def _align(phrase: Phrase, typed: Tokens) -> tuple[dict[int, int], list[int]]:
    """Where each typed word stands in the phrase, and which stand nowhere."""
    places: dict[int, int] = {}
    added = []
    for index, word in enumerate(typed):
        for at, forms in enumerate(phrase.forms):
            # Alone, a class word may be the very word that is asked for.
            is_synonym = len(typed) > 1 and _are_synonyms(word, phrase.words[at])
            if (word in forms or is_synonym) and at not in places.values():
                places[index] = at
                break
        else:
            added.append(index)
    return places, added


def _are_synonyms(one: str, other: str) -> bool:
    return any(one in table and table[one] == table.get(other) for table in (CLASS_WORDS, TITLES))


def _is_in_order(phrase: Phrase, tokens: Tokens, places: dict[int, int]) -> bool:
    order = [
        at for at in places.values() if CLASS_WORDS.get(phrase.words[at]) not in EVIDENT_BEFORE
    ]
    if order == sorted(order):
        return True
    # "Speed of light" is "light speed", and the reverse.
    typed_of = next((at for at, token in enumerate(tokens) if token in OF), 0)
    if bool(typed_of) == bool(phrase.after_of) or not all(map(str.isalpha, phrase.words)):
        return False
    turn = phrase.after_of or len(order) - typed_of
    return order == [*range(turn, len(phrase.words)), *range(turn)]


def _shortened(phrase: Phrase, missing: list[int], evidence: Evidence) -> Deviation | None:
    kept = [word for at, word in enumerate(phrase.words) if at not in missing]
    if not any(_tells(word, evidence) for word in kept) or phrase.has_and:
        return None
    last_kept = max(at for at in range(len(phrase.words)) if at not in missing)
    deviation = Deviation.CLASS_WORD
    for at in missing:
        word = phrase.words[at]
        # Asked for a century, "18" is the 18th.
        if word == "º" and not evidence.asked.isdisjoint(phrase.words[at + 1 : at + 2]):
            continue
        if _is_essential(word):
            return None
        if _is_evident(phrase, at, kept, evidence):
            continue
        if not _is_supplied(phrase, at, at > last_kept, evidence):
            return None
        deviation = Deviation.QUESTION_WORDS
    return deviation


def _is_essential(word: str) -> bool:
    """Whether a word must be typed: "north", a number, an ordinal's mark or a sign such as +."""
    return word in DISTINCTIVE or word == "º" or not (word.isalpha() or word in _SYMBOLS)


def _tells(word: str, evidence: Evidence) -> bool:
    """Whether typing the word shows some knowledge."""
    is_empty = word in CLASS_WORDS or word in TITLES or word in ("º", "united", "new", "great")
    is_function = len(word) > 1 and word in FUNCTION_WORDS
    return word.isalnum() and not (is_empty or is_function or word in evidence.words)


def _is_supplied(phrase: Phrase, at: int, is_trailing: bool, evidence: Evidence) -> bool:
    """Whether a word may be left out because the question has it."""
    word = phrase.words[at]
    # The "a" of a question is not that of vitamin A.
    if len(word) == 1 and word.isalpha() and not _has_unit(phrase):
        return False
    if word in FUNCTION_WORDS:
        return at < len(phrase.words) - 1 and is_trailing
    if word in evidence.asked or CLASS_WORDS.get(word) in evidence.asked:
        return True
    # A leading word makes another thing of what follows, as in sea lion, unless it is a name.
    return word in evidence.words and (is_trailing or word in evidence.names)


def _is_evident(phrase: Phrase, at: int, kept: list[str], evidence: Evidence) -> bool:
    """Whether a word may be left out because it goes without saying, as in Mount Everest."""
    word = phrase.words[at]
    if word in TITLES:
        return (
            at == 0
            and not phrase.after_of
            and (evidence.wants_person or (len(kept) > 1 and not evidence.wants_title))
        )
    group = CLASS_WORDS.get(word)
    if evidence.wants_title or kept[0][0].isdigit() or DISTINCTIVE.issuperset(kept):
        return False
    if at == 0 and phrase.after_of == 1:
        return group in EVIDENT_WITH_OF
    if at == 0:
        return group in EVIDENT_BEFORE and word not in NEVER_EVIDENT_BEFORE
    # New York is a city, but Kansas is not.
    is_city = group == "city" and len(kept) > 1
    return (
        at == len(phrase.words) - 1 and not phrase.after_of and (group in EVIDENT_AFTER or is_city)
    )


def _lengthened(
    phrase: Phrase, typed: Tokens, added: list[int], evidence: Evidence
) -> Deviation | None:
    is_number = phrase.words[0][0].isdigit()
    deviations = set()
    for at in added:
        word = typed[at]
        if _is_essential(word) and not (is_number and word == "old"):
            return None
        follows_number = is_number and at > 0 and word in evidence.words
        if follows_number and (word in UNITS or word not in FUNCTION_WORDS):
            deviations.add(Deviation.UNIT if word in UNITS else Deviation.QUESTION_WORDS)
        elif word in evidence.asked:
            deviations.add(Deviation.QUESTION_WORDS)
        elif _may_name_class(phrase, typed, at, evidence) and len(added) == 1:
            deviations.add(Deviation.CLASS_WORD)
        else:
            return None
    return min(deviations)


def _may_name_class(phrase: Phrase, typed: Tokens, at: int, evidence: Evidence) -> bool:
    word = typed[at]
    if word in TITLES:
        # Other names are the business of names.py.
        is_regnal = phrase.words[0] in GIVEN_NAMES and any(map(str.isdigit, phrase.words))
        return at == 0 and is_regnal
    group = CLASS_WORDS.get(word)
    # Beside another class word it is a second guess: "river lake".
    if group is None or at not in (0, len(typed) - 1) or CLASS_WORDS.keys() & phrase.words:
        return False
    if group in evidence.asked:
        return True
    # Michigan is not Lake Michigan, if the question asks for a state.
    if evidence.sort or phrase.words[0][0].isdigit() or DISTINCTIVE.issuperset(phrase.words):
        return False
    if not (evidence.is_blank or evidence.wants_place or group in evidence.words):
        return False
    if at == 0:
        return word not in NEVER_EVIDENT_BEFORE and group in EVIDENT_BEFORE | EVIDENT_WITH_OF
    return group in EVIDENT_AFTER or (group == "city" and len(phrase.words) > 1)
