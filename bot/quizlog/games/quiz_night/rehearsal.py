"""How a set will play, for `quizlog questions check`."""

from collections import Counter
from math import ceil
from typing import TYPE_CHECKING

from quizlog.games.quiz_night.running_order import FILTER, MOST_ORDERED, parts_of
from quizlog.games.quiz_night.state import Settings
from quizlog.questions.filters import serves
from quizlog.questions.model import Question

if TYPE_CHECKING:
    from quizlog.questions.bank import Bank

# What a line holds beside a question's number and the call to answer.
_QUESTION_BYTES = 300


def rehearse(bank: "Bank") -> tuple[dict[str, object], list[str]] | None:
    """With `ordered = true` and the default times. None for a bank that is no set."""
    pool, settings = bank.pool(FILTER), Settings()
    if not 0 < len(pool) <= MOST_ORDERED:
        return None
    questions = [pool.record(index) for index in pool.in_file_order()]
    parts = parts_of(questions)
    sizes = Counter(parts)
    with_choices = Counter(p for p, each in zip(parts, questions, strict=True) if each.choices)
    each_seconds = settings.answer_seconds + settings.pause_seconds
    minutes = ceil(len(questions) * each_seconds / 60)
    unfit = sum(not serves(bank[place], FILTER) for place in range(len(bank)))
    repeated = len(bank) - unfit - len(questions)
    long = [number for number, each in enumerate(questions, 1) if _is_long(each)]
    lines = [
        f"With ordered = true: {_counted(len(questions), 'question')}"
        f" in {_counted(len(sizes), 'part')}, up to {minutes} min at {each_seconds:g} s each",
        *(
            f"  Part {part.number}, {part.category or 'no category'}:"
            f" {size - with_choices[part]} open, {with_choices[part]} with choices"
            for part, size in sizes.items()
        ),
    ]
    if unfit:
        lines.append(f"  Not asked, being a list, a scramble or without its right choice: {unfit}")
    if repeated:
        lines.append(f"  Not asked a second time: {repeated}")
    if long:
        lines.append(f"  May take more than one line: question {', '.join(map(str, long))}")
    listed = [
        {"category": part.category, "questions": size, "with_choices": with_choices[part]}
        for part, size in sizes.items()
    ]
    facts = {"questions": len(questions), "parts": listed, "minutes": minutes}
    return {**facts, "not_asked": unfit + repeated, "long": long}, lines


def _is_long(question: Question) -> bool:
    shown = " [A] ".join([f"{question.category or ''}: {question.text}", *question.choices])
    return len(shown.encode()) > _QUESTION_BYTES


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
