"""An answer's shape, and the clues that uncover more of it."""

import re
from collections.abc import Collection, Iterable

from quizlog.questions import yes_or_no
from quizlog.questions.model import Question
from quizlog.text import visible_characters

CLUES = 2
HIDDEN = "*"

_YEAR = re.compile("(?:1[0-9]|20)[0-9]{2}")
_SHAPE = frozenset("-–'’.,:;/&()!?\"")
# With its question, a list's masks should fit one line.
_LIST_CHARACTERS = 180


def shown(question: Question, clues: int, found: Collection[int] = ()) -> str:
    if side := yes_or_no.right_side(question):
        return side.pair
    if question.kind != "list":
        return mask(question.answers[0], clues)
    return listed(mask(item, clues) for item in missing(question, found))


def missing(question: Question, found: Collection[int]) -> list[str]:
    return [item for place, item in enumerate(question.answers) if place not in found]


def listed(items: Iterable[str], room: int = _LIST_CHARACTERS) -> str:
    """Joins as many items as fit in `room` characters, and at least one."""
    kept: list[str] = []
    for item in items:
        room -= len(item) + 2
        if kept and room < 0:
            return ", ".join([*kept, "…"])
        kept.append(item)
    return ", ".join(kept)


def mask(answer: str, clues: int) -> str:
    """Each clue uncovers about a third: initials first, then every other character.

    The last character of every word stays hidden, since one word may be answer enough.
    """
    if clues and _YEAR.fullmatch(answer):
        # Its first digit is no news.
        return answer[: clues + 1].ljust(len(answer), HIDDEN)
    words = [visible_characters(word) for word in answer.split()]
    shape = frozenset() if _SHAPE.issuperset("".join(answer.split())) else _SHAPE
    secrets = [[at for at, each in enumerate(word) if each not in shape] for word in words]
    order = sorted(
        (rank % 2, rank, number, at)
        for number, places in enumerate(secrets)
        for rank, at in enumerate(places[:-1])
    )
    count = max(clues, sum(map(len, secrets)) * clues // (CLUES + 1))
    uncovered = {(number, at) for _, _, number, at in order[:count]}
    return " ".join(
        "".join(
            each if each in shape or (number, at) in uncovered else HIDDEN
            for at, each in enumerate(word)
        )
        for number, word in enumerate(words)
    )
