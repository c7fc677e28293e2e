"""What an edit makes of a question, and of the pools that hold it."""

from random import Random

import pytest

from quizlog.questions.amendments import Amendments, Approved, Edit
from quizlog.questions.bank import Bank, LoadedFile
from quizlog.questions.deck import Deck
from quizlog.questions.edits import Change, changed, fingerprint
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.ids import key_of, question_id
from quizlog.questions.model import Question, question_key
from quizlog.questions.overlay import overlay
from quizlog.questions.selection import ALL, Selection

PLANET = Question("Red planet?", ("Venus",), ("Mars", "Venus", "Pluto"), regexp="ven")


def bank_of(size):
    file = LoadedFile("bank")
    for n in range(size):
        file.add(Question(f"Number {n}?", ("yes",), level=n % 5 + 1, category="Sums"), n)
    return Bank([file]), list(file.keys)


def test_ids_and_fingerprints_never_change():
    assert (question_id(-2), key_of("Q-FFFFFFFFFFFFFFFE")) == ("q-fffffffffffffffe", -2)
    assert fingerprint(PLANET) == 2857564707


@pytest.mark.parametrize(
    ("change", "choices"),
    [
        (Change(answers=("MARS",)), ("MARS", "Venus", "Pluto")),
        (Change(answers=("Ares",)), ("Mars", "Ares", "Pluto")),
        (Change(wrong_choices=("venus", "Moon")), ("Venus", "Moon")),
        (Change(wrong_choices=()), ()),
    ],
)
def test_the_right_answer_stays_among_the_choices(change, choices):
    assert changed(PLANET, change).choices == choices
    assert (changed(PLANET, change).regexp is None) == bool(change.answers)


def test_an_edit_moves_a_question_between_pools_and_selections():
    bank, keys = bank_of(10)
    moved = Change(wrong_choices=("a", "b", "c"), category="Art", level=4)
    amended = Amendments({keys[1]}, edits={keys[0]: [Edit(moved, None)]})
    assert overlay(bank, QuestionFilter(choices=4, level=4), ALL, amended).joined == [keys[0]]
    # With choices, "yes" no longer stands alone.
    assert overlay(bank, QuestionFilter(), ALL, amended).hidden == set(keys[:2])
    art = overlay(bank, QuestionFilter(choices=3), Selection.of(["art"], []), amended)
    assert (art.count, art.categories) == (1, {"Art": 1})


def test_an_approved_question_is_asked_whatever_the_channel_selects():
    amended = Amendments(approved={7: Approved(Question("New?", ("so",)), "bob")})
    chosen = Selection.of(["sums"], [1])
    assert overlay(bank_of(10)[0], QuestionFilter(), chosen, amended).joined == [7]


def test_it_is_worked_out_once():
    bank, keys = bank_of(10)
    amended = Amendments(edits={key: [Edit(Change(level=1), None)] for key in keys})
    first = overlay(bank, QuestionFilter(level=1), ALL, amended)
    assert (first.count, overlay(bank, QuestionFilter(level=1), ALL, amended)) == (10, first)


@pytest.mark.parametrize(("left", "before_the_shuffle"), [(30, True), (3, False), (0, False)])
def test_a_new_question_waits_for_the_shuffle_if_few_are_left(left, before_the_shuffle):
    bank, keys = bank_of(40)
    key, random, drawn = question_key(PLANET), Random(1), []
    amended = Amendments(approved={key: Approved(Question("New?", ("so",)), "bob")})
    deck = Deck(bank.pool(QuestionFilter()), keys[left:])
    deck.amend((), overlay(bank, QuestionFilter(), ALL, amended).joined, ())
    while not (card := deck.draw(random)).reshuffled:
        drawn.append(deck.key_at(card.place))
        deck.mark(drawn[-1])
    assert sorted(drawn) == sorted(keys[:left] + [key] * before_the_shuffle)
