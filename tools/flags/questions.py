"""The kinds of question that the simulated players are asked."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from random import Random

import msgspec

from quizlog.questions.model import Question

Bank = Callable[[Random], Question]


@cache
def _starter_answers() -> list[str]:
    lines = files("quizlog.questions").joinpath("starter/en.jsonl").read_text("utf-8").splitlines()
    return [msgspec.json.decode(line, type=Question).answers[0] for line in lines]


def _starter(random: Random) -> Question:
    return Question("?", (random.choice(_starter_answers()),))


def _short(random: Random) -> Question:
    return Question("?", (str(random.randrange(10 ** random.randint(1, 4))),))


def _yes_or_no(random: Random) -> Question:
    return Question("?", (random.choice(("yes", "no")),))


def _choices(random: Random) -> Question:
    choices = tuple("abcd"[: random.choice((3, 4))])
    return Question("?", (random.choice(choices),), choices)


BANKS: dict[str, Bank] = {
    "starter": _starter,
    "short": _short,
    "yes or no": _yes_or_no,
    "choices": _choices,
}
