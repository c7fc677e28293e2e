"""A question's category, and which category a player means."""

import re
from collections.abc import Collection

from quizlog.questions.model import Question
from quizlog.text import without_case_or_accents

_LONGEST_PREFIX = 40
_CONJUNCTIONS = frozenset({"and", "und", "e"})


def category_of(question: Question) -> str:
    """Its category, else a prefix as in "Music: Who sang…", else the empty string."""
    if question.category:
        return question.category
    end = question.text.find(": ", 0, _LONGEST_PREFIX + 2)
    return question.text[:end].rstrip() if end > 0 else ""


def meant(typed: str, categories: Collection[str]) -> list[str]:
    """The category of that name, else those in which each typed word begins a word."""
    wanted = _words(typed)
    known = {name: _words(name) for name in categories}
    fitting = [
        name
        for name, words in known.items()
        if wanted and all(any(word.startswith(start) for word in words) for start in wanted)
    ]
    same = [name for name in categories if name.casefold() == typed.casefold()]
    return same or [name for name in fitting if known[name] == wanted] or fitting


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", without_case_or_accents(text))
    return [word for word in words if word not in _CONJUNCTIONS] or words
