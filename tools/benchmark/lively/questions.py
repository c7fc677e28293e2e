"""A bank whose answers the players know. Its lines have a real length, as that limits joining."""

import re
from pathlib import Path
from random import Random

_COUNT = 1_000
_QUESTION = re.compile(r"Which name stands at number (\d+)")


def answer_to(text: str) -> str | None:
    """None if the text asks no question of this bank."""
    found = _QUESTION.search(text)
    return _answer(int(found[1])) if found else None


def write_bank(path: Path) -> None:
    path.write_text(
        "".join(
            f"Which name stands at number {number} in the list of all names?#{_answer(number)}\n"
            for number in range(_COUNT)
        )
    )


def made_up_word(random: Random) -> str:
    return "".join(random.choice("bdfgklmnprstv") + random.choice("aeiou") for _ in range(5))


def _answer(number: int) -> str:
    return made_up_word(Random(number)).capitalize()
