"""What passes in a bank: its wrong choices, two guesses in a line, and surnames alone.

Usage: python -m tools.judging.banks LANGUAGE BANK... [--errors]
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from quizlog.questions.bank import Library
from quizlog.questions.judging import judge
from quizlog.questions.model import Question
from quizlog.questions.wrong_choices import wrong_choices
from quizlog_config.values import Source
from tools.judging.shares import Case, arguments, report

_WHO = re.compile(r"(?:^|: )(?:who|wer|chi)\b", re.IGNORECASE)
_OR = {"en": "or", "de": "oder", "it": "o"}
_STAND_INS = 3


def without_choices(question: Question) -> Question:
    return Question(question.text, question.answers, regexp=question.regexp)


def surnames(questions: list[Question]) -> Iterator[Case]:
    """The last of two or three capitalised words that answer "Who"; only that answer is kept."""
    for question in questions:
        words = question.answers[0].split()
        is_name = len(words) in (2, 3) and all(map(str.istitle, words)) and words[0] != "The"
        if is_name and _WHO.search(question.text) and words[-1] not in question.text:
            yield Question(question.text, question.answers[:1]), words[-1].lower()


def stand_ins(questions: list[Question]) -> Iterator[Case]:
    """For a question without choices: the answers to the next ones that ask in the same words."""
    alike = defaultdict(list)
    for question in questions:
        if not question.choices:
            alike[tuple(question.text.lower().split()[:2])].append(question)
    for group in alike.values():
        for at, question in enumerate(group):
            for other in group[at + 1 : at + 1 + _STAND_INS]:
                if not judge(question, other.answers[0]).right:
                    yield question, other.answers[0]


def doubled(cases: list[Case], language: str) -> Iterator[Case]:
    for question, wrong in cases:
        for pair in ((question.answers[0], wrong), (wrong, question.answers[0])):
            for joint in (" ", ", ", f" {_OR[language]} "):
                yield question, joint.join(pair)


def main(language: str, *paths: str) -> None:
    bank = Library().bank(tuple(map(Source, paths)))
    questions = [bank[at] for at in range(len(bank)) if bank[at].kind is None]

    def passes(question: Question, guess: str, typos: bool = False) -> bool:
        return judge(question, guess, language, typos, lenient=True).right

    known = [(question, choice) for question in questions for choice in wrong_choices(question)]
    hidden = [(without_choices(question), choice) for question, choice in known]
    others = list(stand_ins(questions))
    print(f"{len(questions):,} questions")
    report("wrong choices, known to the judge", known, passes, False)
    report("wrong choices, hidden", hidden, passes, False)
    report("wrong choices, hidden, with typos", hidden, partial(passes, typos=True), False)
    report("answers to other questions", others, passes, False)
    report("two guesses in a line, choices known", doubled(known, language), passes, False)
    report("two guesses in a line, hidden", doubled(hidden + others, language), passes, False)
    report("surnames alone", surnames(questions), passes, True)


if __name__ == "__main__":
    main(*arguments())
