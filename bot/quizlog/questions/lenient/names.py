"""Compares people's names: a surname alone, or a first name or title more or less."""

import re
from typing import NamedTuple

from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.lenient.given_names import (
    ALSO_PLACES,
    FAMOUS_ALONE,
    GIVEN_NAMES,
    ONE_NAME_ONLY,
    SHORT_FORMS,
)
from quizlog.questions.lenient.places import regions
from quizlog.questions.lenient.vocabulary import (
    CLASS_WORDS,
    DISTINCTIVE,
    FUNCTION_WORDS,
    NO_SURNAMES,
    PERSON_NOUNS,
    ROYAL_TITLES,
    TITLES,
    by_first,
    word_set,
)
from quizlog.questions.numerals import ROMAN, in_digits

_PARTICLES = word_set("van von vom de der den da di del della du la le ten ter zu bin al el dos st")
_SUFFIXES = by_first("jr jnr junior, sr snr senior")
_SHAPE = re.compile(r"""[a-z.'" -]+(?:, [js](?:n?r|[ue]nior)\.?)?[!?]*""")
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_IN_NO_NAME = FUNCTION_WORDS - GIVEN_NAMES
_NO_SURNAME_ALONE = GIVEN_NAMES | ONE_NAME_ONLY
_MOST_WORDS = 5
_MOST_ADDED = 2


class Name(NamedTuple):
    titles: frozenset[str]
    given: tuple[str, ...]
    particles: tuple[str, ...]
    surname: str
    suffix: str | None


def name_words(text: str) -> list[str]:
    """O'Neill and Day-Lewis are one word each."""
    return [word.replace("'", "").replace("-", "") for word in _WORD.findall(text)]


def read_name(text: str, written: str, evidence: Evidence) -> Name | None:
    """The folded answer as a person's name, if it and the question suggest that it is one."""
    if evidence.wants_thing or not _SHAPE.fullmatch(text) or "'s " in text:
        return None
    titles, words, suffix = _split(name_words(text))
    if not 0 < len(words) <= _MOST_WORDS or len(words[-1]) < 2 or words[-1] in ROMAN:
        return None
    start = len(words) - 1
    while start > 0 and words[start - 1] in _PARTICLES and words[:start] != ["al"]:
        start -= 1
    name = Name(titles, tuple(words[:start]), tuple(words[start:-1]), words[-1], suffix)
    is_phrase = any(len(word) > 1 and word in _IN_NO_NAME for word in name.given)
    # "Victoria sponge" is no name, but some banks have no capitals at all.
    is_cased = written.islower() or not written.split()[-1].islower() or "'" in written
    return name if is_cased and not is_phrase and _is_person(name, text, evidence) else None


def _is_person(name: Name, text: str, evidence: Evidence) -> bool:
    first = text.replace("-", " ").split()[0] if "-" in text else ""
    if name.given and not GIVEN_NAMES.isdisjoint((name.given[0], first)):
        is_place = name.surname in CLASS_WORDS or name.given[0] in ALSO_PLACES
        return evidence.wants_person or not is_place
    if name.surname in NO_SURNAMES or not DISTINCTIVE.isdisjoint(name.given):
        return False
    if name.given and re.match(r"[a-z]\. ?[a-z]", text) and len(name.given[-1]) == 1:
        return True
    if not evidence.wants_person:
        return evidence.is_blank and not name.given
    is_common = name.given[:1] == ("a",) and "a." not in text
    is_common |= not CLASS_WORDS.keys().isdisjoint(name.given)
    is_common |= in_digits([name.surname], ("en",)) != [name.surname]
    return not is_common and text not in regions(evidence.language)


def _split(words: list[str]) -> tuple[frozenset[str], list[str], str | None]:
    suffix = _SUFFIXES.get(words[-1]) if len(words) > 1 else None
    words = words[:-1] if suffix else words
    count = 0
    while count < len(words) - 1 and words[count] in PERSON_NOUNS:
        count += 1
    titles = frozenset(TITLES[word] for word in words[:count] if word in TITLES)
    return titles, words[count:], suffix


def fits_name(name: Name, guess: str, evidence: Evidence, may_add: bool) -> bool:
    """`may_add` allows a first name that the answer lacks."""
    said = name_words(guess)
    # "Lincoln, Abraham"
    if name.given and said == [*name.particles, name.surname, *name.given]:
        return True
    if not _SHAPE.fullmatch(guess):
        return False
    titles, words, suffix = _split(said)
    if not _may_precede(name, said[: len(said) - len(words) - bool(suffix)], evidence):
        return False
    if suffix and name.suffix and suffix != name.suffix:
        return False
    if len(words) == 1 and words[0] in FAMOUS_ALONE and name.given[:1] == (words[0],):
        return words[0] not in evidence.words
    given = _before_surname(name, words)
    if given is None:
        return False
    if not given:
        is_shorter = bool(name.given or name.titles - titles or name.suffix)
        return not (is_shorter and name.surname in evidence.words)
    if name.given:
        return _same_given(name.given, given)
    return may_add and _may_be_added(given, name.surname, evidence)


def _may_be_added(given: list[str], surname: str, evidence: Evidence) -> bool:
    """The judge cannot know the right first name, so it only rules out likely second guesses."""
    if surname in _NO_SURNAME_ALONE or evidence.wants_one_name or not _are_first_names(given):
        return False
    is_another = any(surname not in FAMOUS_ALONE[word] for word in given if word in FAMOUS_ALONE)
    # In Italian, "e" between two names is "and".
    return not is_another and ALSO_PLACES.isdisjoint(given) and "e" not in given[1:]


def _may_precede(name: Name, nouns: list[str], evidence: Evidence) -> bool:
    """Whether the guess's titles and callings suit the name."""
    for noun in nouns:
        title = TITLES.get(noun)
        if title in name.titles:
            continue
        if title and name.titles:
            return False
        if title in ROYAL_TITLES:
            suits = name.surname in GIVEN_NAMES and not name.given
        else:
            suits = bool(title or name.given)
        if not (suits or noun in evidence.asked):
            return False
    return True


def _before_surname(name: Name, words: list[str]) -> list[str] | None:
    """The guess's first names, if it ends in the surname, however that is spaced."""
    surnames = {
        "".join(name.particles[at:]) + name.surname for at in range(len(name.particles) + 1)
    }
    for at in range(len(words)):
        if "".join(words[at:]) in surnames:
            given = words[:at]
            while len(given) > 1 and given[-1] in _PARTICLES:
                given.pop()
            return [] if given in (["van"], ["von"], ["da"]) else given
    return None


def _are_first_names(words: list[str]) -> bool:
    known = all(word in GIVEN_NAMES or (len(word) == 1 and word != "o") for word in words)
    return known and len(set(words)) == len(words) <= _MOST_ADDED


def _same_given(known: tuple[str, ...], typed: list[str]) -> bool:
    if "".join(typed) in ("".join(known), "".join(word[0] for word in known)):
        return True
    # Conan Doyle, García Márquez
    if tuple(typed) == known[-len(typed) :] and len(typed[0]) > 1:
        return True
    if len(typed) == len(known) > 1:
        # Initials may be spelt out, but not into a row of other people's surnames.
        may_expand = typed[0] in GIVEN_NAMES
        return all(_is_same(*pair, may_expand) for pair in zip(known, typed, strict=True))
    # Middle names are all there or all left out: George W. is not George H. W.
    has_other_middle = len(typed) > 1 and (
        len(known) > 1 or typed[0] in typed[1:] or not _are_first_names(typed[1:])
    )
    return _is_same(known[0], typed[0], typed[0] in GIVEN_NAMES) and not has_other_middle


def _is_same(known: str, typed: str, may_expand: bool) -> bool:
    if typed in (known, known[0]) or (may_expand and known == typed[0] and typed != "not"):
        return True
    return (known, typed) in SHORT_FORMS or (typed, known) in SHORT_FORMS
