"""Which games judge leniently, and the setting that decides it."""

import pytest


@pytest.fixture
def asking(world, tmp_path):
    lines = (f"Who wrote book {n}?#Charles Dickens\n" for n in range(5))
    (tmp_path / "authors.txt").write_text("".join(lines))
    return world


def is_taken(world, guess):
    world.say("ann", guess)
    return world.match.current_round.closed_at is not None


@pytest.mark.parametrize(("own", "expected"), [({}, True), ({"judging": "strict"}, False)])
def test_trivia_takes_a_surname_unless_it_is_strict(asking, own, expected):
    world = asking(trivia={"questions": ["authors.txt"]} | own)
    world.say("ann", "!trivia")
    assert is_taken(world, "dickens") == expected


@pytest.mark.parametrize(("own", "expected"), [({}, True), ({"judging": "strict"}, False)])
def test_so_does_the_selection_of_one_vs_100(asking, own, expected):
    world = asking(one_vs_100={"selection_questions": ["authors.txt"], "signup_seconds": 5} | own)
    world.say("ann", "!1vs100")
    world.say("ann", "!play")
    world.say("bob", "!play")
    world.wait(7)
    assert is_taken(world, "dickens") == expected


def test_hint_takes_only_the_whole_answer(asking):
    world = asking(hint={"questions": ["authors.txt"]})
    world.say("ann", "!scramble")
    assert [is_taken(world, guess) for guess in ("dickens", "charles dickens")] == [False, True]
