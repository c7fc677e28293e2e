"""A disqualification from all the matches of a span of time."""

import json

import pytest
from twisted.internet.defer import Deferred

from quizlog.history import disqualifications
from quizlog.remote import Denied
from tests.support.books import tables
from tests.support.cheating import board, lines, quizlog, record, rule, top, trivia_match
from tests.support.matches import hint_round, trivia_round

DAY = 86_400
ALWAYS = [None, None]
AS_PLAYED = {"cheat": 18, "ann": 6}, {"cheat": 6, "bob": 3}, {"cheat": 6, "bob": 3}
AS_RULED = {"ann": 9, "bob": 3}, {"bob": 3}, {"bob": 3}


def play(world):
    """Three matches of Hint on one board, and three of Trivia."""
    for _ in range(3):
        hint_round(world, "cheat", 2)
        hint_round(world, "bob")
        hint = world.match.id
        world.say("op", "!stop")
    trivia_match(world, "cheat bob", "cheat", "cheat")
    trivia_match(world, "ann", "ann")
    trivia_match(world, "cheat", "cheat ann", "cheat")
    return hint


def scores(world, hint):
    return top(world), top(world, "hint"), board(world.replay(hint))


def test_one_ruling_and_one_undo_cover_all_matches(quiz):
    hint = play(quiz)
    assert scores(quiz, hint) == AS_PLAYED
    request = {"kind": "disqualify", "by": "ada", "reason": "a script", "player": "cheat"}
    made = quiz.request("rule", request | {"span": ALWAYS})["id"]
    assert quiz.heard() == [
        f"<quiz> Ruling {made}: cheat is disqualified for a span of time. Matches: 5."
        " Reason: a script",
        "<quiz> [score]: [bob - 3]",
    ]
    assert (scores(quiz, hint), record(quiz)) == (AS_RULED, "2 in a row, by ann")
    (listed,) = json.loads(quizlog(quiz, "rulings --json"))
    assert listed["ruling"] == "cheat is disqualified from 5 matches in #games, by ada: a script"
    assert listed["player"] == "cheat"
    assert f"By ruling {made}, cheat is disqualified from this match" in lines(quiz, hint)
    before = tables(quiz.reader)
    quiz.rebuild()
    assert tables(quiz.reader) == before
    with pytest.raises(Denied, match=f"Ruling {made} covers all those matches already"):
        rule(quiz, "disqualify", player="cheat", span=ALWAYS)

    assert "moderators" in quiz.say("op", f"!undo {made} wrong")[0]
    rule(quiz, "undo", undoes=made)
    assert (scores(quiz, hint), record(quiz)) == (AS_PLAYED, "3 in a row, by cheat")


def test_days_and_a_channel_narrow_it_with_no_bot_running(quiz):
    for _ in range(3):
        trivia_match(quiz, "cheat ann")
        trivia_match(quiz, "cheat bob", channel="#other")
        quiz.wall_offset += DAY
    quiz.stop()
    span = "rule disqualify --player cheat --reason script --since 2027-01-16"
    assert "Matches: 1." in quizlog(quiz, f"{span} --until 2027-01-16 --channel #OTHER")
    assert "Matches: 4." in quizlog(quiz, f"{span} --network home")
    quiz.start()
    assert sum("is disqualified" in line for line in quiz.heard()) == 3
    assert top(quiz) == {"cheat": 6, "ann": 6, "bob": 6}


def test_one_match_from_the_shell(quiz):
    match = trivia_match(quiz, "cheat ann")
    quiz.stop()
    assert f"from match {match}" in quizlog(quiz, "rule disqualify last --player cheat --reason x")
    quiz.start()
    assert top(quiz) == {"ann": 3}


@pytest.mark.parametrize(
    ("terms", "status", "error"),
    [
        ("", 2, "give either MATCH, or a span"),
        ("last --since 2027-01-01", 2, "give either MATCH, or a span"),
        ("last --channel #games", 2, "narrow a span, and not a match"),
        ("--since 2027-02-01 --until 2027-01-01", 2, "--since lies after --until"),
        ("--since 2027-02-01", 1, "cheat has played no match that began in that time"),
        ("--period all --network away", 1, "I know no player cheat."),
    ],
)
def test_bad_terms_are_explained(quiz, terms, status, error):
    trivia_match(quiz, "cheat")
    quiz.stop()
    assert error in quizlog(quiz, f"rule disqualify --player cheat --reason x {terms}", status)


def test_it_reaches_a_running_match_and_overlaps_another_ruling(quiz):
    first = trivia_match(quiz, "cheat ann")
    single = rule(quiz, "disqualify", match=first, player="cheat")
    quiz.say("ann", "!trivia 3")
    trivia_round(quiz, "cheat")
    span = rule(quiz, "disqualify", player="cheat", span=ALWAYS)
    assert trivia_round(quiz, "cheat") == []
    assert top(quiz) == {"ann": 3}
    rule(quiz, "undo", undoes=single)
    assert top(quiz) == {"ann": 3}
    rule(quiz, "undo", undoes=span)
    assert top(quiz) == {"cheat": 6}


def cut_short(world, request, reads):
    world.held_reads = []
    request = {"by": "ada", "reason": "a script"} | request
    Deferred.fromCoroutine(world.bot.dispatcher.from_socket("rule", request))
    world.wait(0)
    for _ in range(reads):
        world.held_reads.pop()()
        world.wait(0)
    assert disqualifications.unsettled_span(world.reader)
    world.held_reads = None
    world.kill()


@pytest.mark.parametrize("reads", range(1, 7))
def test_what_a_crash_cuts_short_is_finished_at_the_next_start(quiz, reads):
    hint = play(quiz)
    cut_short(quiz, {"kind": "disqualify", "player": "cheat", "span": ALWAYS}, reads)
    quiz.start()
    assert (scores(quiz, hint), record(quiz)) == (AS_RULED, "2 in a row, by ann")

    (span,) = disqualifications.spans(quiz.reader)
    cut_short(quiz, {"kind": "undo", "undoes": span.chosen.ruling}, reads - 1)
    quizlog(quiz, "rebuild")
    quiz.start()
    assert (scores(quiz, hint), record(quiz)) == (AS_PLAYED, "3 in a row, by cheat")
    quiz.restart()
    assert scores(quiz, hint) == AS_PLAYED
