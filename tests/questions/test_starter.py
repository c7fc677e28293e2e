"""What the docs promise of the built-in banks."""

from collections import Counter

import pytest
from click.testing import CliRunner

from quizlog.cli.main import main
from quizlog.questions.bank import Library
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.judging import comparable, judge
from quizlog.questions.model import LEVELS
from quizlog_config.values import Source


@pytest.fixture(scope="module", params=["en", "de", "it"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def bank(language):
    return Library().bank((Source(path=f"starter:{language}"),))


@pytest.fixture(scope="module")
def questions(bank):
    return list(bank.pool(QuestionFilter(choices=4)))


def wrong_choices(question):
    return [choice for choice in question.choices if choice != question.answers[0]]


def test_a_hundred_questions_at_each_level(bank, questions):
    assert len(bank) == 500
    assert Counter(question.level for question in questions) == dict.fromkeys(LEVELS, 100)


def test_four_distinct_choices(questions):
    assert {len(question.choices) for question in questions} == {4}
    assert {len(set(map(comparable, question.choices))) for question in questions} == {4}


def test_at_least_300_can_be_asked_without_choices(bank):
    assert len(bank.pool(QuestionFilter())) >= 300


def test_a_dozen_categories_at_every_level(questions):
    categories = {question.category for question in questions}
    assert len(categories - {None}) == len(categories) == 12
    assert len({(question.category, question.level) for question in questions}) == 12 * 5


def test_no_wrong_choice_is_accepted_when_typed(questions, language):
    typed = [(question, choice) for question in questions for choice in wrong_choices(question)]
    assert [choice for question, choice in typed if judge(question, choice, language).right] == []


@pytest.mark.parametrize("pick", [min, max])
def test_length_does_not_give_the_right_choice_away(questions, pick):
    hits = sum(pick(sorted(each.choices), key=len) == each.answers[0] for each in questions)
    assert hits < len(questions) / 3


def test_check_finds_no_problem(language):
    result = CliRunner().invoke(main, ["questions", "check", f"starter:{language}"])
    assert result.exit_code == 0, result.output
