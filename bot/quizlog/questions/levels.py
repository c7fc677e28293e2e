"""The five levels: their names, and how questions are spread over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizlog.questions.model import LEVELS

UNGRADED = 0

_NAMES = {
    1: "baby, very easy, sehr leicht, sehr einfach, molto facile",
    2: "easy, leicht, einfach, facile",
    3: "normal, medium, moderate, mittel, medio, normale",
    4: "hard, difficult, schwer, schwierig, difficile",
    5: "extreme, very hard, expert, sehr schwer, extrem, estremo, molto difficile",
}
LEVEL_WORDS = {name: level for level, names in _NAMES.items() for name in names.split(", ")}
# Only a file's level can be these: in a command, a number is the rounds and "media" a category.
_IN_FILES = {
    **LEVEL_WORDS,
    **{f"{level}{decimals}": level for level in LEVELS for decimals in ("", ".0", ",0")},
    "media": 3,
}


def level_named(name: str) -> int | None:
    """The level that a file means by a word or a number."""
    return _IN_FILES.get(name.strip().lower())


def spread(stated: Sequence[int]) -> bytes:
    """The level at which each question is played, given the level that its file states.

    Questions come in the order of their keys, which breaks ties the same way in every run.
    """
    graded = set(stated) - {UNGRADED}
    if graded == set(LEVELS):
        ranked = [index for index, level in enumerate(stated) if level == UNGRADED]
    else:
        middle = (min(graded, default=0) + max(graded, default=0)) / 2
        ranked = sorted(range(len(stated)), key=lambda index: stated[index] or middle)
    levels = bytearray(stated)
    for rank, index in enumerate(ranked):
        levels[index] = LEVELS[rank * len(LEVELS) // len(ranked)]
    return bytes(levels)


@dataclass(frozen=True, eq=False)
class Difficulties:
    """How hard questions have proved, from 0 to 1."""

    by_key: Mapping[int, float]


def dealt_again(levels: Mapping[int, int], learnt: Difficulties) -> dict[int, int]:
    """The same levels, the lowest going to the easiest questions. So no level runs empty."""
    easiest_first = sorted(levels, key=lambda key: (learnt.by_key[key], levels[key], key))
    return dict(zip(easiest_first, sorted(levels.values()), strict=True))
