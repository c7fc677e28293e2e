"""Given events, when an input, then events."""

from random import Random

import pytest

from quizlog.games.engine import events as shared
from quizlog.games.engine import inputs
from quizlog.games.engine.inputs import Actor, Command, Rank, Typed
from quizlog.games.engine.scrambling import scramble
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Context
from quizlog.games.hint import GAME as HINT
from quizlog.games.hint import events as hint
from quizlog.games.hint.events import Score
from quizlog.questions.model import Question

STONES = Question("Famous rock band.", ("Rolling Stones",))


def given(*events, **settings):
    started = shared.MatchStarted("hint", "home", "#games", "host", {}, settings)
    match = HINT.start("m", started)
    for event in events:
        match = HINT.evolve(match, event, 0)
    return match


def when(match, what, now=1.0, seed=1):
    decided = HINT.decide(match, what, Context(now, Random(seed), None))
    return decided if isinstance(decided, Refusal) else [step.event for step in decided]


def open_puzzle(points=1):
    return (
        hint.PuzzleQueued("host", hint.Puzzle(STONES, "oRnglil esSnto")),
        shared.RoundPosed(1, STONES, "host"),
        hint.Scrambled(1, "oRnglil esSnto", points),
        shared.WindowOpened("puzzle", 60, prompt=True),
        shared.PromptWritten(),
        shared.PromptConfirmed(),
    )


def board(since=0, scorers=(), **points):
    return hint.BoardCarried(tuple(Score(*each) for each in points.items()), since, scorers)


def puzzle(text, rank=Rank.ANYONE, private=True):
    return Command(Actor("host", rank), "hint", text, private)


def only(events, kind):
    (found,) = (event for event in events if isinstance(event, kind))
    return found


def test_the_first_right_answer_wins_a_point_and_closes_the_round():
    assert when(given(*open_puzzle()), Typed(Actor("aaa"), "Rolling Stones"), now=2.5) == [
        shared.Attempted(1, "aaa", 2500, "right", "exact", personal=shared.Words("Rolling Stones")),
        shared.PointsWon(1, "aaa", 1),
        shared.RoundClosed(1, "solved", "aaa"),
        shared.WindowOpened("idle", 600),
    ]


@pytest.mark.parametrize("guess", ["rolling stone", "roling stones", "oRnglil esSnto"])
def test_a_wrong_answer_is_stored_and_changes_nothing_else(guess):
    (attempt,) = when(given(*open_puzzle()), Typed(Actor("bbb"), guess))
    assert (attempt.verdict, attempt.personal.text) == ("wrong", guess)


@pytest.mark.parametrize("actor", [Actor("host"), Actor("clone", doubles=frozenset({"host"}))])
def test_hosts_cannot_score_on_their_own_puzzles(actor):
    (attempt,) = when(given(*open_puzzle()), Typed(actor, "rolling stones"))
    assert (attempt.verdict, attempt.reason) == ("refused", "own puzzle")


@pytest.mark.parametrize(
    ("text", "answer", "clue", "clears"),
    [
        ("Rolling Stones : Famous rock band.", "Rolling Stones", "Famous rock band.", False),
        ("Paris:Capital", "Paris", "Capital", False),
        ("Paris: Capital", "Paris", "Capital", False),
        ("Alien: Romulus : Film : 2024", "Alien: Romulus", "Film : 2024", False),
        ("Paris : Capital -n", "Paris", "Capital", True),
        ("Paris : The -n flag", "Paris", "The -n flag", False),
        ("Paris : Rock-n", "Paris", "Rock-n", False),
        ("\x02Paris\x02 : \x01ACTION \x1b[2Jx", "Paris", "ACTION [2Jx", False),
    ],
)
def test_a_puzzle_is_split(text, answer, clue, clears):
    queued = when(given(), puzzle(text))[0]
    assert (queued.puzzle.question, queued.clears) == (Question(clue, (answer,)), clears)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (puzzle("Paris"), "Write a puzzle as"),
        (puzzle("a:b:c"), "Write a puzzle as"),
        (puzzle("Paris :"), "Write a puzzle as"),
        (puzzle(": Capital"), "Write a puzzle as"),
        (puzzle("Paris : -n"), "Write a puzzle as"),
        (puzzle("Paris : Capital", private=False), "privately"),
        (puzzle("ab" * 51 + " : Long"), "characters at most"),
        (puzzle("Aa a : Sounds"), "cannot be scrambled"),
        (puzzle("7 : Days"), "cannot be scrambled"),
        (puzzle("eé : Accents"), "cannot be scrambled"),
        (puzzle("Paris : Capital -n", Rank.VOICED), "may not clear"),
    ],
)
def test_a_bad_puzzle_is_refused_whole(command, why):
    refusal = when(given(clear_by="ops"), command)
    assert isinstance(refusal, Refusal)
    assert why in refusal.message


@pytest.mark.parametrize("answer", ["Rolling Stones", "ab", "O'Neil-Smith", "Gru\u0308n", "1945"])
def test_letters_are_shuffled_within_each_word_and_keep_their_case(answer):
    for seed in range(50):
        mixed = scramble(Question("", (answer,)), "en", Random(seed))
        for word, original in zip(mixed.split(" "), answer.split(" "), strict=True):
            assert sorted(word) == sorted(original)
            assert word.lower() != original.lower()
        assert ("u\u0308" in mixed) == ("u\u0308" in answer)
        assert mixed.find("'") == answer.find("'")


def test_the_scramble_is_never_another_accepted_answer():
    question = Question("", ("abc", "acb", "bac", "bca", "cab"))
    assert {scramble(question, "en", Random(seed)) for seed in range(20)} == {"cba"}


def test_one_round_in_ten_is_worth_four_five_or_six():
    worth = [
        only(when(given(), puzzle("Paris : Capital"), seed=seed), hint.Scrambled).points
        for seed in range(1000)
    ]
    assert set(worth) == {1, 4, 5, 6}
    assert 70 <= sum(points > 1 for points in worth) <= 130


def test_a_timeout_costs_nothing_by_default():
    assert when(given(board(aaa=1), *open_puzzle()), inputs.Due(), now=60) == [
        shared.RoundClosed(1, "timeout"),
        shared.WindowOpened("idle", 600),
    ]


def test_timeout_loss_takes_from_everyone_but_no_more_than_they_have():
    events = when(given(board(aaa=5, bbb=1), *open_puzzle(), timeout_loss=2), inputs.Due(), now=60)
    assert only(events, hint.PointsLost).losses == (Score("aaa", 2), Score("bbb", 1))


def test_a_board_of_0_1_0_brings_the_idle_rounds_that_it_knows_of():
    match = given(board(2, ("bbb",), aaa=3, bbb=2, ccc=1), *open_puzzle(), melt_rounds=3)
    events = when(match, Typed(Actor("aaa"), "rolling stones"))
    assert only(events, hint.PointsLost) == hint.PointsLost(1, "melting", (Score("ccc", 1),))


def test_nothing_melts_before_its_round():
    match = given(board(1, aaa=3), *open_puzzle(), melt_rounds=3)
    assert hint.PointsLost not in map(type, when(match, inputs.Due(), now=60))


def test_passing_the_winning_score_wins_before_anything_melts():
    match = given(board(aaa=8, bbb=1), *open_puzzle(5), winning_score=10, melt_rounds=1)
    assert when(match, Typed(Actor("aaa"), "rolling stones"))[1:] == [
        shared.PointsWon(1, "aaa", 5),
        shared.RoundClosed(1, "solved", "aaa", worth=5),
        hint.BoardCleared(),
        shared.MatchEnded("finished", "winning score", ("aaa",)),
    ]


def test_the_earlier_scorer_comes_first_in_a_tie():
    wins = [shared.PointsWon(1, player, 1) for player in ("aaa", "bbb", "bbb", "aaa", "ccc")]
    ranking = given(*open_puzzle(), *wins).play.board.ranking()
    assert ranking == [Score("bbb", 2), Score("aaa", 2), Score("ccc", 1)]


def test_the_thirty_first_attempt_is_noted_and_later_ones_are_not_even_that():
    wrong = shared.Attempted(1, "aaa", 0, "wrong", "different answer")
    right = Typed(Actor("aaa"), "rolling stones")
    assert when(given(*open_puzzle(), *[wrong] * 29), right)[0].verdict == "right"
    assert when(given(*open_puzzle(), *[wrong] * 30), right) == [shared.AttemptsCapped(1, "aaa")]
    assert when(given(*open_puzzle(), *[wrong] * 30, shared.AttemptsCapped(1, "aaa")), right) == []


def test_an_answer_is_late_for_three_seconds_and_then_only_talk():
    match = given(*open_puzzle(), shared.RoundClosed(1, "solved", "aaa"))
    (late,) = when(match, Typed(Actor("bbb"), "rolling stones"), now=3)
    assert (late.verdict, late.otherwise) == ("late", "right")
    assert when(match, Typed(Actor("bbb"), "rolling stones"), now=3.001) == []
