"""Jeopardy exports, which may head the clue "answer" and its response "question"."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from quizlog.questions.formats.headings import heading_name
from quizlog.questions.formats.majority import most
from quizlog.questions.formats.records import Flaw

_HEADINGS = frozenset({"airdate", "cluevalue", "dailydouble", "dailydoublevalue", "shownumber"})
_RESPONSE = re.compile(r"(?:what|who|where|when)(?: is| are| was| were|'s) (.+?) ?\??", re.I)
_CLUE_WORD = re.compile(r"\b(?:this|these|he|she|his|her)\b", re.IGNORECASE)
_ESCAPED_QUOTE = re.compile(r"""\\+(["'])""")
_WORDS_IN_A_CLUE = 5

NOTE_ON_SWAP = Flaw(
    '"answer" is read as the question and "question" as its answer, as in Jeopardy exports;'
    ' if that is wrong, rename "question" to "prompt"',
    skipped=False,
)


class Style(NamedTuple):
    """How a file writes its questions and answers. By default, just as they are meant."""

    swapped: bool = False
    # Clues stand in single quotes.
    quoted: bool = False
    # Answers read "What is Mars?".
    phrased: bool = False
    # Quotes have a backslash before them.
    escaped: bool = False

    def question_and_answer(self, question: str, answer: str) -> tuple[str, str]:
        """The real question and answer, from the cells headed "question" and "answer"."""
        if self.swapped:
            question, answer = answer, question
        if self.quoted and _is_quoted(question):
            question = question[1:-1]
        if self.phrased and (found := _RESPONSE.fullmatch(answer)):
            answer = found[1]
        return self.unescaped(question), self.unescaped(answer)

    def unescaped(self, text: str) -> str:
        return _ESCAPED_QUOTE.sub(r"\1", text) if self.escaped and "\\" in text else text


def style_of(headings: Iterable[str], pairs: list[tuple[str, str]]) -> Style:
    """`pairs` holds the question and answer, as headed, of the first records without choices."""
    names = [heading_name(heading) for heading in headings]
    pairs = [pair for pair in pairs if all(pair)]
    is_marked = not _HEADINGS.isdisjoint(names) or {"round", "value"} <= set(names)
    swapped = "question" in names and "answer" in names and _is_swapped(names, pairs, is_marked)
    phrased = _most(pairs, lambda q, a: _is_response(*((a, q) if swapped else (q, a))))
    quoted = is_marked and _most(pairs, lambda q, a: _is_quoted(a if swapped else q))
    return Style(swapped, quoted, phrased, escaped=is_marked or swapped)


def _is_swapped(names: list[str], pairs: list[tuple[str, str]], is_marked: bool) -> bool:
    """Whether "answer" holds the clue. Length is not enough: flash cards have long answers."""
    if _most(pairs, lambda question, answer: answer.endswith("?") and not question.endswith("?")):
        return not _most(pairs, _is_response)
    if not _most(pairs, lambda question, answer: len(answer) > len(_bare(question))):
        return False
    if is_marked:
        return True
    if _most(pairs, lambda question, _: question.endswith("?") and question == _bare(question)):
        return False
    if names.index("answer") < names.index("question"):
        return _most(pairs, lambda question, answer: _words(answer) > _words(_bare(question)))
    clues = sum(_CLUE_WORD.search(answer) is not None for _, answer in pairs)
    are_sentences = _most(pairs, lambda _, answer: _words(answer) >= _WORDS_IN_A_CLUE)
    return are_sentences and clues * 2 >= len(pairs)


def _words(text: str) -> int:
    return len(text.split())


def _is_response(question: str, answer: str) -> bool:
    return not question.endswith("?") and len(_bare(answer)) < min(len(answer), len(question))


def _bare(answer: str) -> str:
    return found[1] if (found := _RESPONSE.fullmatch(answer)) else answer


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == "'"


def _most(pairs: list[tuple[str, str]], test: Callable[[str, str], bool]) -> bool:
    return most(pairs, lambda pair: test(*pair))
