"""Prepares an answer for lenient comparison, and compares one guess with it."""

import re
from typing import NamedTuple

from quizlog.questions.lenient.dates import MONTHS, Date, fits_date, read_date
from quizlog.questions.lenient.deviation import Deviation
from quizlog.questions.lenient.evidence import Evidence
from quizlog.questions.lenient.names import Name, fits_name, read_name
from quizlog.questions.lenient.parts import main_parts
from quizlog.questions.lenient.phrases import Phrase, fits_phrase, read_phrase
from quizlog.questions.lenient.places import ALSO_TOWNS, may_lie_in, regions
from quizlog.questions.lenient.vocabulary import FUNCTION_WORDS
from quizlog.questions.lenient.words import bare, split_preposition, without_chat, words_of
from quizlog.questions.normalising import Tokens, fold, spellings, squeeze

_SEPARATOR = re.compile(r",? (?:and|&|und|ed?|\+) |, |(?<=[a-z]) ?[,/;&] ?(?=[a-z])", re.I)
_LISTED = re.compile(r",? (?:and|&|und|ed?) |, ", re.I)
_SET_OFF = re.compile(r"[,;/?!](?![0-9])| - ")
_MOST_ITEMS = 6


class Target(NamedTuple):
    """One way to read an answer, or a main part of it."""

    is_part: bool
    # The sense of the preposition that was left out.
    preposition: str | None
    key: str
    phrase: Phrase
    name: Name | None
    date: Date | None
    # Those of "Chile and Argentina", each in every way to read it.
    items: tuple[tuple["Target", ...], ...]


class Typed(NamedTuple):
    """One way to read a guess."""

    preposition: str | None
    text: str
    words: Tokens


def targets_of(answer: str, evidence: Evidence) -> list[Target]:
    targets = _targets(answer, evidence, False)
    for part in main_parts(answer, evidence):
        targets += (
            target
            for target in _targets(part, evidence, True)
            if not (evidence.words | FUNCTION_WORDS).issuperset(target.phrase.words)
        )
    return targets


def _targets(written: str, evidence: Evidence, is_part: bool) -> list[Target]:
    language = evidence.language
    items = _items_of(written, evidence)
    targets = []
    for spelling in spellings(fold(written)):
        for preposition, text in dict.fromkeys(
            [(None, spelling), split_preposition(spelling, language)]
        ):
            if preposition and evidence.wants_title:
                continue
            rest = bare(text, language)
            if not (words := words_of(rest, language)):
                continue
            # "The Rolling Stones" is nobody's name.
            name = read_name(rest, written, evidence) if rest == text else None
            is_name = name is not None and bool(name.given or evidence.wants_person)
            phrase = read_phrase(words, evidence, is_name)
            date = read_date(rest, language)
            targets.append(Target(is_part, preposition, squeeze(words), phrase, name, date, items))
    return targets


def _items_of(written: str, evidence: Evidence) -> tuple[tuple[Target, ...], ...]:
    pieces = _LISTED.split(written)
    # Without an "and", numbers are a sequence, a score or a date.
    is_sequence = len(pieces) == written.count(", ") + 1 and any(len(p) < 4 for p in pieces)
    if not 1 < len(pieces) <= _MOST_ITEMS or is_sequence or evidence.wants_title:
        return ()
    return tuple(tuple(_targets(piece, evidence, False)) for piece in pieces)


def anchors_of(target: Target) -> set[str]:
    """Words of which every fitting guess has one, unless it spells a number in its own way."""
    phrase = target.phrase
    anchors = set().union(*phrase.forms) - FUNCTION_WORDS or set(phrase.words)
    anchors.update(word for word in phrase.words if len(word) == 1 and len(phrase.words) < 3)
    anchors.add(target.key)
    if name := target.name:
        anchors.update((name.surname, "".join(name.particles) + name.surname))
    if target.date:
        anchors.update(word for word, month in MONTHS.items() if month == target.date.month)
    return anchors


def readings_of(folded: str, language: str | None) -> list[Typed]:
    readings = []
    for spelling in spellings(folded):
        said = without_chat(spelling)
        openings = split_preposition(said, language), (None, said), (None, spelling)
        for preposition, text in dict.fromkeys(openings):
            for rest in dict.fromkeys((bare(text, language), text)):
                if words := words_of(rest, language):
                    readings.append(Typed(preposition, rest.rstrip("?! "), words))
    return readings


def fit(target: Target, typed: Typed, evidence: Evidence, may_add_name: bool) -> Deviation | None:
    # "To the north" is not "from the north".
    if target.preposition and typed.preposition not in (None, target.preposition):
        return None
    if typed.preposition != target.preposition and _preposition_counts(target, typed, evidence):
        return None
    deviation = _fit(target, typed, evidence, may_add_name)
    return Deviation.MAIN_PART if deviation and target.is_part else deviation


def _preposition_counts(target: Target, typed: Typed, evidence: Evidence) -> bool:
    """Of a time, "nach" means after. Among symbols and codes, "In" and "At" are guesses."""
    senses = typed.preposition, target.preposition
    return evidence.wants_code or (evidence.wants_date and "to" in senses)


def _fit(target: Target, typed: Typed, evidence: Evidence, may_add_name: bool) -> Deviation | None:
    if target.date and (date := read_date(typed.text, evidence.language)):
        if date == target.date and tuple(typed.words) == target.phrase.words:
            return Deviation.LEAD_IN
        return Deviation.DATE if fits_date(target.date, date, evidence) else None
    # What is set off by a comma or a slash is a guess of its own.
    may_add = not _SET_OFF.search(typed.text)
    if deviation := fits_phrase(target.phrase, typed.words, evidence, may_add):
        return Deviation.NAME if target.name and deviation is Deviation.CLASS_WORD else deviation
    if squeeze(typed.words) == target.key:
        return Deviation.LEAD_IN
    if target.name and fits_name(target.name, typed.text, evidence, may_add_name):
        return Deviation.NAME
    if target.items and not target.date and _fits_items(target, typed, evidence):
        return Deviation.ORDER
    return Deviation.PLACE if _is_placed(target, typed, evidence) else None


def _fits_items(target: Target, typed: Typed, evidence: Evidence) -> bool:
    pieces = _SEPARATOR.split(typed.text)
    if len(pieces) != len(target.items):
        pieces = [word for piece in pieces for word in piece.split()]
    if len(pieces) != len(target.items):
        return False
    left = list(target.items)
    for piece in pieces:
        readings = readings_of(piece, evidence.language)
        for item in left[:1] if evidence.wants_order else left:
            if any(fit(each, reading, evidence, False) for each in item for reading in readings):
                left.remove(item)
                break
        else:
            return False
    return True


def _is_placed(target: Target, typed: Typed, evidence: Evidence) -> bool:
    """Whether the guess is the town and then a country or state that it may lie in."""
    count = len(target.phrase.words)
    if not evidence.wants_town or tuple(typed.words[:count]) != target.phrase.words or target.items:
        return False
    rest = typed.words[count:]
    region = " ".join(rest[1:] if rest[:1] == ["in"] else rest)
    known = regions(evidence.language)
    town = " ".join(target.phrase.words)
    if region not in known or region in ALSO_TOWNS or town in known:
        return False
    return may_lie_in(town, region, evidence)
