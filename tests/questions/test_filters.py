from random import Random

import pytest

from quizlog.questions.filters import QuestionFilter, pose, scrambles, serves
from quizlog.questions.model import Question


def with_choices(*choices, text="Capital of Norway?", **fields):
    """The first choice is right, unless `answers` says otherwise."""
    return Question(text, **{"answers": choices[:1], "choices": choices, **fields})


def poses(question, count):
    return {
        pose(question, QuestionFilter(choices=count), Random(seed)).choices for seed in range(200)
    }


@pytest.mark.parametrize(
    "text",
    [
        "Which of these is a capital?",
        "Which of the following lies north?",
        "Which city is NOT in Sweden?",
        "Which city isn’t in Sweden?",
        "Welche dieser Städte liegt im Norden?",
        "Welche Stadt liegt nicht in Schweden?",
        "Quale di queste città è una capitale?",
        "Quale città non è in Svezia?",
    ],
)
def test_wording_that_needs_the_choices(text):
    assert not serves(with_choices("Oslo", "Lund", text=text), QuestionFilter())
    assert serves(with_choices("Oslo", "Lund", text=text, stands_alone=True), QuestionFilter())


@pytest.mark.parametrize(
    "answer", ["True", "Nein", "All of the above", "Keine davon", "A and B", "a b c d e f"]
)
def test_answers_that_need_the_choices(answer):
    assert not serves(with_choices(answer, "other"), QuestionFilter())


def test_what_serves_as_an_open_question():
    assert serves(
        with_choices("Oslo", "Lund", text="Which non-Swedish city is notable?"), QuestionFilter()
    )
    assert not serves(with_choices("Oslo", "Lund", stands_alone=False), QuestionFilter())
    assert not serves(Question("Suits", ("hearts", "clubs"), kind="list"), QuestionFilter())
    assert pose(with_choices("Oslo", "Lund"), QuestionFilter(), Random(1)).choices == ()


def test_what_serves_as_a_scramble():
    entry = Question("", ("lantern",), kind="scramble")
    assert (serves(entry, QuestionFilter(scramble=True)), serves(entry, QuestionFilter())) == (
        True,
        False,
    )
    assert serves(with_choices("Oslo", "Lund"), QuestionFilter(scramble=True))
    assert not serves(Question("Vitamin?", ("C",)), QuestionFilter(scramble=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("ab", True), ("x 12", True), ("äß", True)]
    + [(text, False) for text in ("", "a b", "Aa", "éE", "C++", "ß", "11")],
)
def test_scrambles(text, expected):
    assert scrambles(text) is expected


def test_choices_must_be_enough_and_distinct():
    question = with_choices("Oslo", "Lund", "Bern", "Bern")
    assert (
        serves(question, QuestionFilter(choices=3)),
        serves(question, QuestionFilter(choices=4)),
    ) == (True, False)


def test_a_cut_keeps_the_answer_and_takes_every_order():
    seen = poses(with_choices("Oslo", "Lund", "Bern", "Rome"), 3)
    assert len(seen) == 18
    assert all("Oslo" in choices for choices in seen)


def test_lettered_choices_keep_their_order():
    question = with_choices("w", "x", "y", "z", answers=("y",), ordered=True)
    assert poses(question, 3) == {("w", "x", "y"), ("w", "y", "z"), ("x", "y", "z")}


def test_a_second_right_answer_is_never_offered():
    question = with_choices("1", "2", "3", "4", answers=("1", "3"), ordered=True)
    assert not serves(question, QuestionFilter(choices=4))
    assert poses(question, 3) == {("1", "2", "4")}


def test_a_choice_about_the_rest_stays_in_place():
    assert {choices[3] for choices in poses(with_choices("x", "y", "z", "None of these"), 4)} == {
        "None of these"
    }


def test_both_keeps_the_two_that_it_speaks_of():
    question = with_choices("x", "y", "Both", "Neither", answers=("Both",))
    assert poses(question, 3) == {("x", "y", "Both"), ("y", "x", "Both")}


def test_a_choice_that_names_letters_allows_no_move():
    choices = ("x", "y", "z", "Both A and B")
    right = with_choices(*choices, answers=choices[3:])
    assert (poses(right, 4), serves(right, QuestionFilter(choices=3))) == ({choices}, False)
    assert poses(with_choices(*choices, ordered=True), 3) == {choices[:3]}
