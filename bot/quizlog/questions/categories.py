"""A question's category, and which category a player means."""

from collections.abc import Collection

from quizlog.questions.model import Question

_LONGEST_PREFIX = 40


def category_of(question: Question) -> str:
    """Its category, else a prefix as in "Music: Who sang…", else the empty string."""
    if question.category:
        return question.category
    end = question.text.find(": ", 0, _LONGEST_PREFIX + 2)
    return question.text[:end].rstrip() if end > 0 else ""


def meant(typed: str, categories: Collection[str]) -> list[str]:
    """The category of that name, else those with a word that begins with it."""
    start = " " + " ".join(typed.casefold().split())
    fitting = [name for name in categories if start in f" {name.casefold()}"]
    return [name for name in fitting if f" {name.casefold()}" == start] or fitting
