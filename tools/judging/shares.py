"""Prints how many guesses pass."""

import sys
from collections.abc import Callable, Iterable

from quizlog.questions.model import Question

Case = tuple[Question, str]


def report(
    title: str, cases: Iterable[Case], passes: Callable[[Question, str], bool], should: bool
) -> None:
    """With --errors on the command line, lists the cases that go the other way."""
    passed = count = 0
    for question, guess in cases:
        verdict = passes(question, guess)
        count += 1
        passed += verdict
        if verdict != should and "--errors" in sys.argv:
            print(f"  {guess} | {question.answers[0]} | {question.text}")
    print(f"{title}: {passed:,} of {count:,} pass ({passed / (count or 1):.2%})")


def arguments() -> list[str]:
    return [each for each in sys.argv[1:] if each != "--errors"]
