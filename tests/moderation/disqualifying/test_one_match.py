"""A disqualification from one match, in each game."""

import itertools

import pytest

from quizlog.history import personal_bests
from quizlog.history.audit import audit
from quizlog.history.matches import find
from quizlog.history.people import called
from quizlog.remote import Denied
from tests.support.books import tables
from tests.support.cheating import board, lines, quizlog, race, record, rule, top, trivia_match
from tests.support.matches import challenge, finish_challenge, hint_round, trivia_round, wall_round
from tests.web.visitor import Visitor


def disqualify(world, player="cheat", match="last"):
    return rule(world, "disqualify", match=match, player=player)


def bests(world, nick):
    return personal_bests.of(world.reader, called(world.reader, nick)[0].id)[:2]


def test_rounds_go_to_the_next_right_answer_and_the_win_follows(quiz):
    match = trivia_match(quiz, "cheat ann bob", "cheat bob", "cheat", "ann cheat", "cheat ann")
    assert (top(quiz), quiz.matches()[0].winners) == ({"cheat": 12, "ann": 3}, ["cheat"])
    quiz.play(f"""
        <op> !disqualify cheat a script
        <quiz> Ruling *: cheat is disqualified from match {match}. Reason: a script
        -quiz to op- Done: ruling *.
    """)
    assert (top(quiz), quiz.matches()[0].winners) == ({"ann": 9, "bob": 3}, ["ann"])
    assert record(quiz) == "2 in a row, by ann"
    assert (bests(quiz, "cheat"), bests(quiz, "bob")) == ((0, None), (1, None))
    assert bests(quiz, "ann") == (2, 60)
    (ruled,) = quiz.events("ruling.made")
    assert ruled["player"] == "cheat"

    rule(quiz, "undo", undoes=ruled["id"])
    assert (top(quiz), quiz.matches()[0].winners) == ({"cheat": 12, "ann": 3}, ["cheat"])
    assert (record(quiz), bests(quiz, "cheat")) == ("3 in a row, by cheat", (3, 60))


def test_it_shows_in_replays_audits_lists_and_pages(quiz):
    match = trivia_match(quiz, "cheat ann", "cheat")
    made = disqualify(quiz)
    told = f"By ruling {made}, cheat is disqualified from this match; round 1 goes to ann"
    assert lines(quiz, match)[-3:] == [
        f"Ruling {made}: cheat is disqualified, by ada: a script",
        told,
        f"After ruling {made}, won by ann",
    ]
    assert [audit(find([quiz.reader], match), n).points for n in (1, 2)] == [{"ann": 3}, {}]
    assert told in quizlog(quiz, f"audit {match} --round 1")
    assert "cheat is disqualified, by ada: a script" in quizlog(quiz, "rulings")
    for visitor in Visitor(quiz.folder), Visitor(quiz.folder, public=True):
        assert told in visitor.text(f"/matches/{match}")
        assert board(visitor.json(f"/api/matches/{match}")) == {"ann": 3}


def test_in_a_running_match_their_right_answer_ends_no_round(quiz):
    quiz.say("ann", "!trivia 3")
    race(quiz, "cheat ann")
    quiz.until("question")
    made = disqualify(quiz)
    quiz.restart()
    quiz.wait(4)
    quiz.until("question")
    quiz.net.rename("cheat", "other")
    assert trivia_round(quiz, "other") == []
    assert "(+3, now 6)" in trivia_round(quiz, "ann")[0]
    refused = quiz.events("attempt")[-2]
    assert (refused["verdict"], refused["reason"]) == ("refused", "disqualified")
    rule(quiz, "undo", undoes=made)
    assert "(+3, now 6)" in trivia_round(quiz, "other")[0]
    assert sorted(top(quiz).values()) == [3, 6]


def test_nothing_of_the_live_round_is_shown(quiz):
    quiz.say("ann", "!trivia 3")
    race(quiz, "cheat ann")
    quiz.until("question")
    answer = quiz.match.round.question.answers[0]
    said = quiz.say("op", "!disqualify cheat a script")
    assert answer not in f"{said} {quiz.replay()}"
    assert quiz.match.live_round.number == 2


@pytest.mark.parametrize("order", list(itertools.permutations(range(4)))[::3])
def test_undoing_in_any_order_restores_all(quiz, order):
    match = trivia_match(quiz, "cheat ann bob", "cheat ann", "bob", "cheat bob")
    trivia_match(quiz, "bob")
    made = [
        rule(quiz, "award", match=match, round=3, player="cheat"),
        disqualify(quiz, match=match),
        disqualify(quiz, "ann", match),
        rule(quiz, "void", match=match, round=4),
    ]
    assert (top(quiz), record(quiz)) == ({"bob": 9}, None)
    for index in order:
        rule(quiz, "undo", undoes=made[index])
    assert (top(quiz), record(quiz)) == ({"cheat": 9, "bob": 6}, "2 in a row, by cheat")


def test_the_record_goes_to_the_best_honest_streak_of_any_match(quiz):
    first = trivia_match(quiz, *["cheat"] * 5)
    second = trivia_match(quiz, *["ann"] * 3)
    trivia_match(quiz, "bob", "bob")
    made = disqualify(quiz, match=first)
    assert record(quiz) == "3 in a row, by ann"
    # That match still has the cheat's record as carried.
    rule(quiz, "void", match=second)
    quiz.restart()
    assert "Record: 2 in a row, by bob." in quiz.say("ann", "!trivia 1")[0]
    rule(quiz, "undo", undoes=made)
    assert record(quiz) == "5 in a row, by cheat"


def test_a_match_that_begins_during_the_recount_gets_the_right_record(quiz):
    first = trivia_match(quiz, *["cheat"] * 3)
    trivia_match(quiz, "ann", "ann")
    quiz.held_reads = []
    quiz.say("op", f"!disqualify {first} cheat a script")
    quiz.held_reads.pop()()
    quiz.wait(5)
    assert "by cheat" in quiz.say("ann", "!trivia 1")[0]
    quiz.release_reads()
    assert record(quiz) == "2 in a row, by ann"


def test_a_streak_that_an_endless_game_has_carried_on_goes(quiz, monkeypatch):
    monkeypatch.setattr("quizlog.games.trivia.rules.MOST_ROUNDS", 3)
    quiz.say("ann", "!trivia 0")
    first = quiz.match.id
    trivia_round(quiz, "cheat", 4)
    made = disqualify(quiz, match=first)
    assert (quiz.replay()["state"]["streak"], record(quiz)) == ("cheat, 1 in a row", None)
    rule(quiz, "undo", undoes=made)
    assert record(quiz) == "4 in a row, by cheat"


def list_round(world, folder):
    (folder / "lists.jsonl").write_text(
        '{"question": "Primary colours", "kind": "list", "answers": ["red", "green", "blue"]}\n'
    )
    quiz = world(trivia={"questions": "lists.jsonl"})
    quiz.say("ann", "!trivia 1")
    for nick, text in [("cheat", "red"), ("cheat", "green"), ("ann", "red"), ("bob", "red")]:
        quiz.say(nick, text)
    return quiz


def test_items_of_a_list_go_to_whoever_named_them_next(world, tmp_path):
    quiz = list_round(world, tmp_path)
    quiz.say("cheat", "blue")
    quiz.say("bob", "blue")
    disqualify(quiz)
    assert top(quiz) == {"ann": 1, "bob": 1}
    disqualify(quiz, "ann")
    assert top(quiz) == {"bob": 2}


@pytest.mark.parametrize("undone", ["never", "while live", "afterwards"])
def test_what_they_found_in_a_live_list_is_never_booked(world, tmp_path, undone):
    quiz = list_round(world, tmp_path)
    made = disqualify(quiz)
    assert (top(quiz), quiz.events("points.withheld")) == ({}, [])
    assert quiz.events("ruling.corrected")[0]["points"] == ()
    if undone == "while live":
        rule(quiz, "undo", undoes=made)
    quiz.say("ann", "blue")
    if undone == "afterwards":
        rule(quiz, "undo", undoes=made)
    assert top(quiz) == ({"ann": 1} if undone == "never" else {"cheat": 2, "ann": 1})
    before = tables(quiz.reader)
    quiz.rebuild()
    assert tables(quiz.reader) == before


def test_a_second_try_at_yes_or_no_inherits_nothing(world, tmp_path):
    (tmp_path / "sides.txt").write_text("Is Rome in Italy?*yes\n")
    quiz = world(trivia={"questions": {"path": "sides.txt", "format": "star"}})
    quiz.say("ann", "!trivia 1")
    for nick, text in [("ann", "no"), ("cheat", "yes"), ("ann", "yes"), ("bob", "yes")]:
        quiz.say(nick, text)
    disqualify(quiz)
    assert top(quiz) == {"bob": 3}


def test_merged_players_count_as_one(quiz):
    trivia_match(quiz, "cheat twin ann", "twin", "bob")
    rule(quiz, "merge", player="twin", into="cheat")
    disqualify(quiz, "twin")
    assert top(quiz) == {"ann": 3, "bob": 3}


def test_the_hint_board_follows_and_no_host_inherits(quiz):
    hint_round(quiz, "cheat")
    quiz.say("host", "paris")
    quiz.tell("bob", "!say paris")
    quiz.say("ann", "paris")
    hint_round(quiz, "cheat")
    hint_round(quiz, "bob")
    made = disqualify(quiz)
    assert board(quiz.replay()) == top(quiz, "hint") == {"ann": 1, "bob": 1}
    assert hint_round(quiz, "cheat") == []
    assert "[ann - 2]" in quiz.say("ann", "paris")[0]
    rule(quiz, "undo", undoes=made)
    assert board(quiz.replay()) == top(quiz, "hint") == {"cheat": 2, "ann": 1, "bob": 1}


@pytest.mark.parametrize(("followed", "winners"), [(2, ["ann"]), (1, [])])
def test_a_win_at_hint_goes_to_whoever_now_has_the_winning_score(world, followed, winners):
    quiz = world(hint={"winning_score": 3})
    hint_round(quiz, "ann")
    for number in range(3):
        hint_round(quiz, "cheat")
        if number < followed:
            quiz.say("ann", "paris")
    made = disqualify(quiz)
    assert quiz.matches()[0].winners == winners
    rule(quiz, "undo", undoes=made)
    assert quiz.matches()[0].winners == ["cheat"]


def test_a_high_score_and_a_win_at_challenger_go(quiz):
    finish_challenge(challenge(quiz, ("cheat", "ann")), cheat=10, ann=6)
    made = disqualify(quiz)
    assert (top(quiz, "challenger"), quiz.matches()[0].winners) == ({"ann": 60}, ["ann"])
    assert quiz.say("ann", "!highscores") == ["<quiz> High scores: [1. ann 6/10, 60%]"]
    assert quiz.say("ann", "!score") == ["<quiz> Points: [ann - 6]"]
    rule(quiz, "undo", undoes=made)
    assert top(quiz, "challenger") == {"cheat": 100, "ann": 60}


@pytest.mark.parametrize("mode", ["same", "different"])
def test_challenger_goes_on_without_them(quiz, mode):
    challenge(quiz, ("cheat", "ann"), mode).until("answer")
    quiz.tell("cheat", "!say 1")
    made = disqualify(quiz)
    if not quiz.match.unheard():
        quiz.wait(31)
    said = finish_challenge(quiz, ann=4)
    assert "Final result: [ann - 4/10, 40%]" in " ".join(said)
    # The questions that they missed must not make a high score of the rest.
    rule(quiz, "undo", undoes=made)
    assert top(quiz, "challenger") == {"ann": 40}


def test_a_lone_challenger_ends(quiz):
    challenge(quiz, ("cheat",)).until("answer")
    quiz.say("cheat", "!say 1")
    disqualify(quiz)
    quiz.wait(5)
    assert quiz.events("match.ended")[0]["reason"] == "everyone left"


def test_a_challenger_board_with_nobody_on_it_is_not_blank(quiz):
    challenge(quiz, ("cheat",))
    disqualify(quiz)
    assert quiz.say("cat", "!score")[-1].endswith("Points: -")


def test_during_sign_up_the_seat_is_freed_for_good(quiz):
    quiz.say("ann", "!1vs100")
    quiz.say("cheat", "!play")
    disqualify(quiz)
    assert quiz.say("cheat", "!play") == ["-quiz to cheat- You are disqualified from this match."]
    assert quiz.match.seats.taken == ()


def test_a_survivor_of_the_wall_loses_the_win_and_the_others_keep_it(quiz):
    wall_round(quiz, ("bob", "cheat"))
    for nick in ("bob", "cheat"):
        quiz.tell(nick, "!say a")
    quiz.say("ann", "!say b")
    made = disqualify(quiz)
    assert (top(quiz, "one_vs_100"), quiz.matches()[0].winners) == ({"bob": 1}, ["bob"])
    rule(quiz, "undo", undoes=made)
    assert top(quiz, "one_vs_100") == {"bob": 1, "cheat": 1}


def test_a_pick_that_was_locked_in_does_not_keep_them_in_the_wall(quiz):
    wall_round(quiz, ("bob", "cheat"))
    quiz.tell("cheat", "!say a")
    disqualify(quiz)
    quiz.tell("bob", "!say b")
    quiz.say("ann", "!say a")
    assert quiz.matches()[0].winners == ["ann"]


def test_a_disqualified_contestant_loses_to_the_wall(quiz):
    wall_round(quiz)
    disqualify(quiz, "ann")
    quiz.tell("bob", "!say a")
    quiz.tell("cat", "!say b")
    assert quiz.matches()[0].winners == ["bob"]


def test_what_is_refused(quiz):
    trivia_match(quiz, "bob")
    match = trivia_match(quiz, "cheat", "ann")
    disqualify(quiz)
    barred = f"That player is disqualified from match {match}."
    quiz.play("""
        <ann> !disqualify bob a script
        <quiz> For ann: That is for channel operators and moderators. *
        <op> !disqualify cheat
        <quiz> *Type !disqualify [match] player reason
    """)
    for kind, terms, refusal in [
        ("disqualify", {"player": "cheat"}, barred),
        ("disqualify", {"player": "bob"}, f"That player has not played in match {match}."),
        ("disqualify", {"player": "zed"}, "I know no player zed."),
        ("award", {"player": "cheat", "round": 2}, barred),
        ("adjust", {"player": "cheat", "points": 2}, barred),
    ]:
        with pytest.raises(Denied, match=refusal):
            rule(quiz, kind, match=match, **terms)
