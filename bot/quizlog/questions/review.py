"""Finds questions that load but would play badly."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from quizlog.questions.formats.records import quote
from quizlog.questions.judging import comparable
from quizlog.questions.model import Question

# What is left of IRC's 512 bytes after the sender, the channel and the round's number.
IRC_TEXT_BYTES = 400

_SHORTEST_GIVEAWAY = 3
# "Is it red or green?" and "(yes/no)" name their answer on purpose.
_OFFERS_ALTERNATIVES = re.compile(r"\b(?:or|oder|o|oppure)\b|\w/\w")
# UTF-8 that was once read as Windows-1252 and saved again, a character already lost, or a letter
# of a DOS, Mac or Central European code page.
_GARBLED = re.compile("[ÃÂ][\xa1-\xbf]|ÃŸ|â€|\ufffd|[„†‡‰Ÿ¹³¿¥](?<=[A-Za-z].)(?=[a-z])")
_SPREADSHEET_VALUE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?|#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A)")

Kind = Literal["duplicate", "conflict", "giveaway", "too-long", "garbled"]


class Finding(NamedTuple):
    """One reason why a question that loads would play badly."""

    kind: Kind
    cause: str


class _Earlier(NamedTuple):
    file: str
    line: int
    answers: tuple[str, ...]
    # A hash of the choices in any order, or None for an open question.
    choices: int | None


class Review:
    """Remembers the questions that it has seen, so that it finds repeats across files."""

    def __init__(self) -> None:
        self._by_text: dict[int, _Earlier] = {}
        self._by_text_and_answer: dict[int, _Earlier] = {}

    def findings(self, question: Question, file: str, line: int) -> Iterator[Finding]:
        if repeat := self._repeat(question, file, line):
            yield repeat
        if gives_away(question):
            yield Finding("giveaway", f"the question holds its answer {quote(question.answers[0])}")
        for part, text in (("question", question.text), ("choices", " ".join(question.choices))):
            if (size := len(text.encode())) > IRC_TEXT_BYTES:
                room = f"an IRC line has room for about {IRC_TEXT_BYTES}"
                yield Finding("too-long", f"{size} bytes in the {part}; {room}")
        if cause := _garbling(question):
            yield Finding("garbled", cause)

    def _repeat(self, question: Question, file: str, line: int) -> Finding | None:
        text = question.text.casefold().rstrip("?.!: ")
        choices = hash(frozenset(question.choices)) if question.choices else None
        this = _Earlier(file, line, question.answers, choices)
        both = hash((text, question.answers[0].casefold()))
        if (earlier := self._by_text_and_answer.setdefault(both, this)) is not this:
            return Finding("duplicate", f"repeats {_place(earlier, file)}")
        # Lists share titles, and scramble entries have no text to tell them apart.
        if question.kind or (earlier := self._by_text.setdefault(hash(text), this)) is this:
            return None
        if set(map(comparable, earlier.answers)) & set(map(comparable, question.answers)):
            return Finding("duplicate", f"repeats {_place(earlier, file)}")
        # "Which of these is a fish?" has another answer with other choices.
        if choices and earlier.choices not in (None, choices):
            return None
        theirs = f"{_place(earlier, file)} has {quote(earlier.answers[0])}"
        return Finding("conflict", f"the answer is {quote(question.answers[0])}, but {theirs}")


def _place(earlier: _Earlier, file: str) -> str:
    return f"line {earlier.line}" if earlier.file == file else f"{earlier.file}:{earlier.line}"


def _garbling(question: Question) -> str | None:
    """Damage done before the file got here, which no reader can undo."""
    text, answers = question.text, question.answers
    if found := _GARBLED.search(" ".join((text, *answers))):
        return f"{quote(found[0])} looks like a wrongly converted character"
    if _SPREADSHEET_VALUE.fullmatch(answers[0]):
        return f"a spreadsheet may have turned the answer into {quote(answers[0])}"
    return None


def gives_away(question: Question) -> bool:
    text, answer = question.text.casefold(), question.answers[0].casefold()
    # Of two choices, such as true and false, a question may well name one.
    if question.kind == "list" or len(question.choices) == 2:
        return False
    if len(answer) < _SHORTEST_GIVEAWAY or not _holds(text, answer):
        return False
    others = (choice.casefold() for choice in question.choices if choice not in question.answers)
    return not _OFFERS_ALTERNATIVES.search(text) and not any(_holds(text, each) for each in others)


def _holds(text: str, words: str) -> bool:
    return words in text and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None
