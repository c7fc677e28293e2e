"""Processor time for a wrong guess, and for reading the dictionaries.

Usage: python -m tools.judging.speed
"""

import random
import time

from quizlog.questions.bank import Library
from quizlog.questions.dictionary import load_dictionaries
from quizlog.questions.judging import judge
from quizlog_config.values import Source
from tools.judging.shares import Case

_GUESSES = 100
_RUNS = 3


def wrong_guesses(language: str) -> list[Case]:
    """For each question of the starter bank, wrong choices from all over it."""
    bank = Library().bank((Source(f"starter:{language}"),))
    questions = [bank[at] for at in range(len(bank))]
    choices = [choice.lower() for question in questions for choice in question.choices[1:]]
    chance = random.Random(0)
    return [(each, guess) for each in questions for guess in chance.sample(choices, _GUESSES)]


def microseconds(cases: list[Case], language: str, typos: bool, lenient: bool) -> float:
    start = time.process_time()
    for question, guess in cases:
        judge(question, guess, language, typos, lenient)
    return (time.process_time() - start) / len(cases) * 1e6


def main() -> None:
    for language in ("en", "de", "it"):
        start = time.process_time()
        load_dictionaries(language)
        print(f"{language}: dictionary {(time.process_time() - start) * 1e3:.0f} ms")
        cases = wrong_guesses(language)
        first = microseconds(cases[::_GUESSES], language, False, True)
        print(f"  first lenient guess at a question: {first:.0f} µs")
        for typos in (False, True):
            for lenient in (False, True):
                best = min(microseconds(cases, language, typos, lenient) for _ in range(_RUNS))
                print(f"  {lenient=}, {typos=}: {best:.1f} µs")


if __name__ == "__main__":
    main()
