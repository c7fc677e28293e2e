"""The choices of a question that no leniency may accept."""

from quizlog.questions.model import Question
from quizlog.questions.normalising import fold


def wrong_choices(question: Question) -> list[str]:
    right = set(map(fold, question.answers))
    return [each for each in (*question.choices, *question.distractors) if fold(each) not in right]
