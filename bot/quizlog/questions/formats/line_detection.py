"""Chooses among the formats with one record a line, by letting each try to read a sample."""

import re
from typing import NamedTuple

from quizlog.questions.formats import hash as hash_format
from quizlog.questions.formats import pairs, star
from quizlog.questions.formats.headings import Role
from quizlog.questions.formats.lines import LineParser, header_roles, looks_like_comment
from quizlog.questions.formats.majority import most
from quizlog.questions.formats.records import FileRefused, Flaw
from quizlog.questions.model import Question

LINE_FORMATS: dict[str, LineParser] = {
    "hash": hash_format.parse,
    "hint": pairs.parse_hint,
    "star": star.parse,
    "kaos": star.parse_kaos,
    "pipe": pairs.parse_pipe,
    "pipe-answer-first": pairs.parse_pipe_answer_first,
    "backtick": pairs.parse_backtick,
}
NAME_THE_FORMAT = "name its format with --format, or with `format` in the config"

_SEPARATORS = {"hash": "#", "star": "*", "pipe": "|", "backtick": "`", "hint": ":"}
_LAYOUTS = {
    "hash": "Question#Answer, Question#A#B#C#letter or Question#A#B#C#D#letter#level",
    "pipe": "question|answer",
    "backtick": "question`answer",
}
_MOST_LINES_TRIED = 600
_LINES_FOR_A_TREND = 3
# A rival with this share of the best score makes the file ambiguous.
_TOO_CLOSE = 0.85
# Few questions have this many accepted forms; most lists have this many items.
_ITEMS_IN_A_LIST = 4
_NICK = re.compile(r"[^\s\d?][^\s?]*")


class _Trial(NamedTuple):
    format: str
    questions: list[Question]
    score: float


def detect_line_format(sample: list[str]) -> str | None:
    """The format, or None if none reads half the lines. Refuses a file that two would read."""
    header = header_roles(sample[0])
    lines = [line for line in sample[bool(header) :] if not looks_like_comment(line)] or sample
    lines = lines[:: len(lines) // _MOST_LINES_TRIED + 1]
    trials = [_try(name, lines) for name in _SEPARATORS]
    best, *others = sorted(trials, key=lambda trial: trial.score, reverse=True)
    if len(best.questions) * 2 < len(lines):
        _refuse_near_miss(lines)
        return None
    if best.format != "hash" and most(best.questions, _could_be_a_score):
        raise FileRefused(f"looks like a list of scores; if it holds questions, {NAME_THE_FORMAT}")
    if rival := next((other for other in others if _rivals(other, best)), None):
        raise FileRefused(f"could be {best.format} or {rival.format}; {NAME_THE_FORMAT}")
    if best.format == "pipe":
        return _pipe_order(best.questions, header)
    _refuse_reversed(best, header)
    if best.format == "star" and most(best.questions, _could_be_a_list):
        raise FileRefused(f"could be kaos (lists) or star (alternative answers); {NAME_THE_FORMAT}")
    return best.format


def _rivals(other: _Trial, best: _Trial) -> bool:
    if other.score >= best.score * _TOO_CLOSE:
        return True
    # "Acronyms : NASA*National…" scores low as star, but is still likely to be that format.
    reads_as_many = len(other.questions) >= len(best.questions) * _TOO_CLOSE
    return best.format == "hint" and reads_as_many and not most(best.questions, _is_asked)


def _try(name: str, lines: list[str]) -> _Trial:
    parse, separator = LINE_FORMATS[name], _SEPARATORS[name]
    questions, score = [], 0.0
    for line in lines:
        if separator not in line or isinstance(question := parse(line), Flaw):
            continue
        if name == "hint" and not _could_be_a_hint(line, question):
            continue
        questions.append(question)
        score += _likelihood(name, line, question)
    return _Trial(name, questions, score)


def _could_be_a_hint(line: str, question: Question) -> bool:
    if " : " in line:
        return _is_asked(question) or not ("`" in line or "|" in line)
    # A colon that is not spaced is in every other line of prose.
    label = question.answers[0].lower().rstrip("0123456789 ")
    return _is_asked(question) and label not in ("q", "f", "question", "frage", "domanda")


def _likelihood(name: str, line: str, question: Question) -> float:
    """How much a line, read this way, looks like a question and its answer."""
    if question.kind or question.choices:
        return 1.5
    text, answer = question.text, question.answers[0]
    if _asks(text):
        weight = 1.25
    elif (
        _asks(answer)
        or len(answer) > len(text)
        or " " not in text
        or (text[-1].isdigit() and answer[0].isdigit())
        or (name == "hash" and hash_format.separator_looks_like_text(line))
    ):
        weight = 0.5
    else:
        weight = 1.0
    # Many questions start with "Category : ", so a colon proves less than a rarer sign.
    return weight * 0.65 if name == "hint" else weight


def _asks(text: str) -> bool:
    return text.endswith("?")


def _is_asked(question: Question) -> bool:
    return _asks(question.text)


def _answer_asks(question: Question) -> bool:
    return _asks(question.answers[0]) and not _asks(question.text)


def _could_be_a_list(question: Question) -> bool:
    return question.kind is None and len(question.answers) >= _ITEMS_IN_A_LIST


def _could_be_a_score(question: Question) -> bool:
    """Like `ada|120`, in the files that bots keep beside their questions."""
    names = [field for field in (question.text, *question.answers) if not field.isdigit()]
    has_number = len(names) <= len(question.answers)
    return has_number and bool(names) and all(n.isascii() and _NICK.fullmatch(n) for n in names)


def _direction(questions: list[Question]) -> float:
    """From 1, if every question looks like the question, to -1, if every answer does."""
    total = 0
    for question in questions:
        text, answer = question.text, question.answers[0]
        by_length = (len(text) > len(answer)) - (len(text) < len(answer))
        total += (
            1 if question.kind or question.choices else _asks(text) - _asks(answer) or by_length
        )
    return total / len(questions)


def _pipe_order(questions: list[Question], header: list[Role | None]) -> str:
    direction = (1 if header[0] is Role.QUESTION else -1) if header else _direction(questions)
    if direction > 0.3:
        return "pipe"
    # Length alone does not prove the rarer order: acronyms have long answers too.
    if header or most(questions, _answer_asks):
        return "pipe-answer-first"
    raise FileRefused(f"could be pipe or pipe-answer-first; {NAME_THE_FORMAT}")


def _refuse_reversed(trial: _Trial, header: list[Role | None]) -> None:
    answer_first = trial.format == "hint"
    if header:
        is_reversed = (header[0] is Role.QUESTION) == answer_first
    else:
        # Other programs write these two the other way round, so there length counts as a sign.
        by_length = trial.format in ("hash", "hint") and len(trial.questions) >= _LINES_FOR_A_TREND
        is_reversed = most(trial.questions, _answer_asks) or (
            by_length and _direction(trial.questions) < -0.5
        )
    if is_reversed:
        first = "answer" if answer_first else "question"
        raise FileRefused(
            f"looks like {trial.format} with question and answer swapped, where the {first}"
            f" should come first; if it is right as it is, {NAME_THE_FORMAT}"
        )


def _refuse_near_miss(lines: list[str]) -> None:
    """Name the cause where a separator is on most lines, as in the # files of other programs."""
    for name, layout in _LAYOUTS.items():
        separator = _SEPARATORS[name]
        separated = [line for line in lines if separator in line.lstrip(separator)]
        flaws = (each for each in map(LINE_FORMATS[name], separated) if isinstance(each, Flaw))
        if len(separated) * 2 > len(lines) and (flaw := next(flaws, None)):
            raise FileRefused(f"has {separator} on most lines, but is not {layout}: {flaw.cause}")
