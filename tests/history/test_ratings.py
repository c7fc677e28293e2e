"""Ratings: who is rated, what changes them, and that every reader sees the same."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from twisted.internet.defer import Deferred

from quizlog import remote
from quizlog.api import History
from quizlog.cli import integrity
from quizlog.history.ratings import steps
from quizlog.runtime.rating_updates import take_step
from tests.support.books import faults
from tests.support.cheating import race, rule, trivia_match
from tests.support.matches import challenge, finish_challenge, hint_round, wall_round
from tests.support.world import World
from tests.web.visitor import Visitor
from tools.ratings.club import measure

OLD_LOG = Path(__file__).parents[1] / "fixtures" / "format-1-full.db"


def ratings(world, game="trivia"):
    with History(world.config.database) as history:
        return {each.player: (each.rating, each.matches) for each in history.ratings(game)}


def in_the_view(world, game="trivia"):
    world.wait(30)
    found = world.reader.query(
        "SELECT player, rating, matches FROM ratings_v1 WHERE game = ?", [game]
    )
    return {player: (rating, matches) for player, rating, matches in found}


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr(steps, "EVENTS_A_STEP", 20)


def test_only_those_who_answered_are_rated_and_only_once_the_match_is_over(quiz):
    quiz.say("ann", "!trivia 2")
    race(quiz, "ann bob")
    quiz.say("cheat", "well done")
    assert ratings(quiz) == {}
    race(quiz, "ann")
    assert ratings(quiz) == in_the_view(quiz) == {"ann": (1553, 1), "bob": (1447, 1)}
    trivia_match(quiz, "ann", "ann")
    assert ratings(quiz)["ann"] == (1553, 1)


def test_a_right_answer_that_comes_after_the_match_was_rated_counts_too(quiz):
    quiz.say("ann", "!trivia 2")
    race(quiz, "ann bob")
    quiz.until("question")
    answer = quiz.runner().state.round.question.answers[0]
    quiz.say("ann", answer)
    Deferred.fromCoroutine(take_step(quiz.bot.store))
    quiz.wait(0.1)
    assert quiz.reader.value("SELECT count(*) FROM ratings") == 2
    quiz.say("cheat", answer)
    assert set(ratings(quiz)) == {"ann", "bob", "cheat"}
    assert in_the_view(quiz) == ratings(quiz)
    assert faults(quiz.config.database) == []


@pytest.mark.parametrize(
    ("winners", "order"),
    [
        (["ann", "ann", "bob"], ["ann", "bob"]),
        # bob comes late, so most of ann's rounds were won against nobody.
        (["ann"] * 8 + ["bob ann"] * 4, ["bob", "ann"]),
    ],
)
def test_a_round_is_won_against_those_who_were_there(quiz, winners, order):
    trivia_match(quiz, *winners)
    assert list(ratings(quiz)) == order


def test_each_game_has_its_own_and_a_host_has_none(quiz):
    finish_challenge(challenge(quiz, ("ann", "bob", "cheat")), ann=3, bob=7, cheat=5)
    wall_round(quiz, ["bob", "cheat"])
    quiz.tell("bob", "a")
    quiz.tell("cheat", "b")
    quiz.say("ann", "!say c")
    quiz.tell("host", "!hint #games Paris : Capital")
    for nick, text in (("host", "paris"), ("bob", "rome"), ("cheat", "paris")):
        quiz.say(nick, text)
    quiz.say("op", "!stop")
    assert list(ratings(quiz, "challenger")) == ["bob", "cheat", "ann"]
    assert list(ratings(quiz, "one_vs_100")) == ["bob", "ann", "cheat"]
    assert list(ratings(quiz, "hint")) == ["cheat", "bob"]


# Each with its terms, and the race as it would have had to be.
RULINGS = {
    "void": ({}, "ann"),
    "award": ({"round": 1, "player": "bob"}, "bob cheat ann"),
    "disqualify": ({"player": "cheat"}, "bob ann"),
}


@pytest.mark.parametrize("kind", RULINGS)
def test_a_ruling_on_an_old_match_gives_what_such_play_would_have(
    quiz, short_steps, tmp_path, kind
):
    first = trivia_match(quiz, "cheat bob ann")
    later = ("ann cheat bob", "bob ann")
    for nicks in later:
        trivia_match(quiz, nicks)
    as_played = in_the_view(quiz)
    terms, as_ruled = RULINGS[kind]
    made = rule(quiz, kind, match=first, **terms)
    (tmp_path / "other").mkdir()
    other = World(tmp_path / "other")
    for nicks in (as_ruled, *later):
        trivia_match(other, nicks)
    due = ratings(other)
    other.kill()
    assert ratings(quiz) == due == in_the_view(quiz) != as_played
    rule(quiz, "undo", undoes=made)
    assert ratings(quiz) == as_played == in_the_view(quiz)


def test_nothing_is_left_of_matches_that_are_all_voided(quiz, short_steps):
    matches = [trivia_match(quiz, "ann bob") for _ in range(3)]
    assert in_the_view(quiz)
    for match in matches:
        rule(quiz, "void", match=match)
    assert in_the_view(quiz) == {}


def test_merged_players_have_one_rating_until_that_is_undone(quiz):
    trivia_match(quiz, "cheat bob")
    trivia_match(quiz, "ann bob")
    trivia_match(quiz, "ann cheat")
    apart = in_the_view(quiz)
    made = rule(quiz, "merge", player="cheat", into="ann")
    assert ratings(quiz) == in_the_view(quiz) == {"ann": (1593, 2), "bob": (1407, 2)}
    rule(quiz, "undo", undoes=made)
    assert ratings(quiz) == in_the_view(quiz) == apart


def test_play_and_a_restart_go_on_while_they_are_worked_out(quiz, short_steps):
    first = trivia_match(quiz, "ann bob")
    for _ in range(8):
        trivia_match(quiz, "bob ann")
    quiz.wait(10)
    rule(quiz, "void", match=first)
    quiz.play("""
        <ann> !rating
        <quiz> The ratings are being worked out again. Ask again in a minute.
    """)
    quiz.held_reads = []
    quiz.wait(5)
    assert "Correct bob" in hint_round(quiz, "bob")[0]
    quiz.held_reads = None
    quiz.restart()
    assert in_the_view(quiz) == ratings(quiz)
    assert ratings(quiz)["bob"][1] == 8


@pytest.mark.parametrize("is_running", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE ratings SET rating = 3000 WHERE place = 1",
        "DELETE FROM ratings WHERE matches = 1",
    ],
)
def test_verify_finds_changed_ratings_and_rebuild_restores_them(
    quiz, quizlog, monkeypatch, damage, is_running
):
    trivia_match(quiz, "ann bob")
    trivia_match(quiz, "bob cheat ann")
    quiz.wait(10)
    before = quiz.reader.query("SELECT * FROM ratings")
    with closing(sqlite3.connect(quiz.config.database)) as db, db:
        db.execute(damage)
    assert "the table ratings differs" in faults(quiz.config.database)[0]
    if is_running:
        monkeypatch.setattr(remote, "is_running", lambda log: True)
        monkeypatch.setattr(integrity, "carry_out", lambda log, *asked: quiz.request(*asked))
        quizlog("rebuild")
        quiz.wait(10)
    else:
        quiz.stop()
        quizlog("rebuild")
        quiz.start()
    assert quiz.reader.query("SELECT * FROM ratings") == before != []


def test_a_stop_and_a_ruling_with_no_bot_leave_the_view_up_to_date(quiz, quizlog):
    def rated():
        with closing(sqlite3.connect(quiz.config.database)) as db:
            return db.execute("SELECT count(*) FROM ratings_v1").fetchone()[0]

    trivia_match(quiz, "ann bob")
    quiz.stop()
    assert rated() == 2
    quizlog("rule void last --reason x")
    assert rated() == 0


def test_a_log_of_format_1_has_them_unwritten_and_stores_the_same(world, quizlog, tmp_path):
    path = Path(shutil.copy(OLD_LOG, tmp_path / "quizlog.db"))
    path.chmod(0o600)
    read = json.loads(quizlog("ratings --game challenger --json").stdout)
    assert len(read) > 1
    assert path.read_bytes() == OLD_LOG.read_bytes()
    stored = in_the_view(world(), "challenger")
    assert stored == {each["player"]: (each["rating"], each["matches"]) for each in read}


def test_in_irc(quiz):
    quiz.play("""
        <ann> !rating
        <quiz> You have no rating yet. It comes with the end of a match against others.
    """)
    for nicks in ("ann bob",) * 9 + ("bob cheat ann",):
        trivia_match(quiz, nicks)
    quiz.wait(60)
    quiz.heard()
    quiz.play("""
        <ann> !rating
        <quiz> Rating of ann: [Trivia: 1*, rank 1 of 3, 10 matches]
        <ann> !rating CHEAT trivia
        <quiz> Rating of cheat: [Trivia: 1* (provisional), rank 2 of 3, 1 match]
        <bob> !rating ann hint
        <quiz> Nobody of that name has a rating in Hint.
        <cheat> !rating hint
        <quiz> You have no rating in Hint yet.
        <cheat> !versus nobody
        <quiz> Nobody of that name has a rating.
        <bob> !versus ann
        <quiz> Matches of bob against ann: [Trivia: ahead 1, behind 9, level 0; rating 1* to 1*]
        <op> !versus ann cheat
        <quiz> Matches of ann against cheat: [Trivia: ahead 0, behind 0, level 1; * (provisional)]
        (60 s later)
        <op> !versus ann
        <quiz> You have no rating yet. *
        <ann> !versus ann
        <quiz> That is one and the same player.
        <bob> !versus
        <quiz> For bob: Type !versus and a player, or two.
    """)


def test_the_command_the_api_and_the_pages_agree(quiz, quizlog, tmp_path):
    match = trivia_match(quiz, "ann bob")
    assert quizlog("ratings --game trivia --csv").stdout.splitlines() == [
        "rank,player,network,rating,matches,provisional",
        "1,ann,home,1553,1,True",
        "2,bob,home,1447,1,True",
    ]
    listed = json.loads(quizlog("ratings --game trivia --json").stdout)
    ann, bob = (each["id"] for each in listed)
    with History("quizlog.db") as history:
        assert history.versus("trivia", bob, ann) == ("trivia", 0, 1, 0)
        (change,) = history.rating_changes("trivia", bob)
        assert (change.match, *change[2:]) == (match, 2, 1447, -53, True)
        assert history.ratings("trivia", network="away") == []
    guest = Visitor(tmp_path)
    assert guest.json("/api/ratings?game=trivia")["ratings"] == listed
    assert "ann home 1 provisional 1553" in guest.text("/ratings")
    assert "Rating1447 provisional Rank2 of 2" in guest.text("/players/bob")
    assert "place 2: 1447 (-53)" in guest.page("/players/bob")
    (own,) = guest.json("/api/players/bob")["players"]
    assert own["ratings"]["trivia"]["changes"] == [change.as_json()]


def test_public_ratings_know_nothing_of_other_channels(quiz, short_steps, tmp_path):
    def public():
        guest, others = Visitor(tmp_path, public=True), set(threading.enumerate())
        status = guest.ask("/api/ratings?game=trivia").status
        for thread in set(threading.enumerate()) - others:
            thread.join()
        found = guest.json("/api/ratings?game=trivia")["ratings"]
        return status, {each["player"]: (each["rating"], each["matches"]) for each in found}

    trivia_match(quiz, "bob cheat ann", channel="#other")
    match = trivia_match(quiz, "ann bob")
    trivia_match(quiz, "bob ann", channel="#other")
    assert in_the_view(quiz)["ann"][1] == 3
    assert public() == (503, {"ann": (1553, 1), "bob": (1447, 1)})
    assert public()[0] == 200
    rule(quiz, "award", match=match, round=1, player="bob")
    assert public()[1] == {"bob": (1553, 1), "ann": (1447, 1)}


def test_someone_who_is_forgotten_keeps_no_name(quiz, quizlog):
    trivia_match(quiz, "cheat ann")
    quiz.stop()
    quizlog("forget cheat --network home --yes")
    assert ratings(quiz) == {"anonymous": (1553, 1), "ann": (1447, 1)}


def test_they_order_players_of_unequal_attendance_better_than_points(tmp_path):
    found = measure(tmp_path / "club.db", seed=0, matches=100)
    assert found.rating > 0.8 > found.points
