"""Masks count what is visible, and clues never show a whole answer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizlog.games.trivia.masks import mask
from quizlog.questions.judging import judge
from quizlog.questions.model import Question


@pytest.mark.parametrize(
    ("answer", "steps"),
    [
        ("Rolling Stones", ["******* ******", "R*l**** S*o***", "Rol*i** Sto*e*"]),
        ("1945", ["****", "19**", "194*"]),
        ("-40", ["-**", "-4*", "-4*"]),
        ("7", ["*", "*", "*"]),
        ("C++", ["***", "C**", "C+*"]),
        ("?", ["*", "*", "*"]),
        ("R.E.M.", ["*.*.*.", "R.*.*.", "R.E.*."]),
        ("Ko\u0308ln", ["****", "K***", "K*l*"]),
        ("\u1112\u1161\u11ab\u1100\u116e\u11a8", ["**", *["\u1112\u1161\u11ab*"] * 2]),
        ("soft\u00adly", ["******", "s*f***", "sof*l*"]),
        ("🇮🇹🇩🇪 👩🏽\u200d🚀", ["** *", "🇮🇹* *", "🇮🇹* *"]),
    ],
)
def test_the_mask_and_its_two_clues(answer, steps):
    assert [mask(answer, clues) for clues in range(3)] == steps


@given(st.lists(st.text("ab1-.é", min_size=1, max_size=9), min_size=1, max_size=4))
def test_every_clue_adds_to_the_last_and_none_is_the_answer(words):
    answer = " ".join(words)
    steps = [mask(answer, clues) for clues in range(3)]
    for before, after in zip(steps, [*steps[1:], answer], strict=True):
        assert all(old in ("*", new) for old, new in zip(before, after, strict=True))
    assert "*" in steps[2]
    assert not judge(Question("", (answer,)), steps[2], typos=True).right
