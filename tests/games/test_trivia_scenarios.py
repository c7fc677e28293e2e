"""Trivia as a channel sees it."""

import pytest

from quizlog.history.replay import excerpt
from tests.support.banks import trivia_bank
from tests.support.matches import hint_round
from tests.support.matches import trivia_round as win

CITY = "Capital of Australia?*Canberra"
COLOURS = "KAOS: Colours*red*green*blue"


@pytest.fixture
def trivia(world, tmp_path):
    def make(*lines, **settings):
        return world(trivia=trivia_bank(tmp_path, *lines) | settings)

    return make


def test_a_mask_two_clues_and_the_answer(trivia):
    world = trivia(CITY)
    assert world.say("ann", "!trivia 2")[1:] == [
        "<quiz> [Q1] Capital of Australia? | ******** (3 points)"
    ]
    for wait, said in (
        (14.9, []),
        (0.1, ["<quiz> Clue: C*n***** (2 points)"]),
        (15, ["<quiz> Clue: Can*e*r* (1 point)"]),
        (15, ["<quiz> Time is up. The answer was: Canberra."]),
    ):
        world.wait(wait)
        assert world.heard() == said


def test_a_win_is_worth_less_with_each_clue_and_most_points_win(trivia):
    trivia(CITY).play("""
        <ann> !trivia 3
        <quiz> Trivia, match *. 3 questions. Type your answers in the channel.
        <quiz> [Q1] *
        <bob> sydney
        <bob> canbera
        <bob> /msg quiz !say canberra
        -quiz to bob- Answer in #games, where everyone can see it.
        <ann> canberra
        <quiz> Correct ann: Canberra (+3, now 3) in 0.0 s, rank 1.
        (20 s later)
        <quiz> [Q2] *
        <quiz> Clue: *
        <bob> canberra
        <quiz> Correct bob: Canberra (+2, now 2) in 15.0 s, rank 2.
        <bob> !score
        <quiz> Scores: [ann - 3] [bob - 2] You are number 2 of 2, with 2 points.
        (35 s later)
        <quiz> [Q3] *
        <quiz> Clue: *
        <quiz> Clue: *
        <bob> canberra
        <quiz> Correct bob: Canberra (+1, now 3) in 30.0 s, rank 1. 2 in a row, a channel record!
        <quiz> Scores: [ann - 3] [bob - 3] The win is shared by ann, bob! Match * is over, seal *.
        <ann> !top
        <quiz> Top of Trivia, all time: [1. * - 3] [1. * - 3]
    """)


def test_an_answer_too_short_for_clues_keeps_its_worth(trivia):
    world = trivia("Symbol of carbon?*C")
    world.say("ann", "!trivia")
    world.wait(44)
    assert world.say("ann", "c") == ["<quiz> Correct ann: C (+3, now 3) in 44.0 s, rank 1."]


def test_typos_are_forgiven_where_the_channel_says_so(trivia):
    world = trivia(CITY, typos=True)
    world.say("ann", "!trivia")
    assert world.say("ann", "canbera") == [
        "<quiz> Correct ann: Canberra (+3, now 3) in 0.0 s, rank 1."
    ]
    assert world.events("attempt")[0]["reason"] == "typing error"


def test_a_scramble_entry_is_shown_scrambled_and_must_be_exact(trivia):
    world = trivia("UWord*planets", typos=True)
    shown = world.say("ann", "!trivia")[1].removeprefix("<quiz> [Q1] Unscramble: ").split()[0]
    assert (sorted(shown), shown == "planets") == (sorted("planets"), False)
    assert world.say("ann", "plaents") == []
    world.wait(15)
    assert world.heard() == ["<quiz> Clue: p*a**** (2 points)"]


def test_each_item_of_a_list_pays_the_first_who_names_it(trivia):
    world = trivia(f"{COLOURS}*Red")
    world.play("""
        <ann> !trivia 2
        <quiz> Trivia, *
        <quiz> [Q1] KAOS: Colours | ***, *****, **** (3 to find, a point each)
        <ann> green
        <quiz> A point for ann: green. Still to find: 2.
        <bob> green
        <bob> red
        <quiz> A point for bob: red. Still to find: 1.
        <ann> blue
        <quiz> A point for ann: blue. That is all of them! [ann +2] [bob +1]
        (5 s later)
        <quiz> [Q2] *
        <bob> blue
        <quiz> A point for bob: blue. Still to find: 2.
        (45 s later)
        <quiz> Clue: r**, g**** (2 to find, a point each)
        <quiz> Clue: re*, gre** (2 to find, a point each)
        <quiz> Time is up. Not found: red, green. [bob +1]
        <quiz> Scores: [ann - 2] [bob - 2] *
    """)
    assert [each["reason"] for each in world.events("attempt")][:2] == ["exact", "already found"]


def test_a_long_list_takes_few_lines(trivia):
    world = trivia("KAOS: Numbers*" + "*".join(str(n) for n in range(100, 160)))
    assert world.say("ann", "!trivia 1")[1].endswith("***, … (60 to find, a point each)")
    said = [line for n in range(100, 160) for line in world.say(f"p{n % 3}", str(n))]
    assert sum(line.startswith("<quiz>") for line in said) == 12
    assert said[10] == "-quiz to p2- A point for p2: 110. Still to find: 49."


def test_it_stops_after_three_rounds_in_which_nobody_spoke(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia 0")
    world.wait(60)
    world.say("ann", "hmm")
    world.wait(1000)
    assert world.heard()[-1].startswith("<quiz> Nobody is playing, so I stop")
    assert len(world.events("round.posed")) == 5


def test_most_of_those_who_are_playing_can_skip(trivia):
    trivia(CITY).play("""
        <ann> !trivia
        <quiz> Trivia, *
        <quiz> [Q1] *
        <ann> !skip
        <quiz> Skipped. The answer was: Canberra.
        <ann> !skip
        <quiz> For ann: There is no question to skip just now.
        (5 s later)
        <quiz> [Q2] *
        <dan> !skip
        <quiz> For dan: Only those who are playing may skip. Try an answer first.
        <bob> perth
        <cat> darwin
        <bob> !skip
        <quiz> Votes to !skip: 1 of the 2 needed.
        <bob> !skip
        <quiz> For bob: I have your vote already.
        <cat> /msg quiz !skip
        -quiz to cat- Type !skip in #games, where everyone can see it.
        <ann> !skip
        <quiz> Skipped. The answer was: Canberra.
    """)


def test_someone_who_has_not_played_for_three_rounds_has_no_say(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia")
    win(world, "bob")
    win(world, "ann", 3)
    world.until("question")
    assert world.say("ann", "!skip")[-1].startswith("<quiz> Skipped.")


def test_a_category_is_named_by_the_start_of_a_word_and_not_repeated(trivia):
    world = trivia("Pop music: A?*abba", "Pop Music: B?*blur", "Folk music: C?*cash", CITY)
    world.play("""
        <ann> !trivia 101
        <quiz> For ann: Type !trivia and 1 to 100 rounds, or 0 for an endless game.
        <ann> !trivia music
        <quiz> For ann: Type !trivia [rounds] [category], with one of: Pop music, Folk music
        <ann> !trivia 0 POP
        <quiz> Trivia, match *. Category: Pop music. I ask for as long as you play. *
        <quiz> [Q1] Pop *
    """)
    win(world, "ann", 2)
    world.wait(5)
    assert world.heard()[0].startswith("<quiz> I have no question left to ask. Scores: [ann - 6]")
    assert "1 question. Category: Folk music." in world.say("ann", "!trivia folk")[0]


def test_a_bank_that_cannot_supply_it_is_reported(world, tmp_path):
    (tmp_path / "closed.txt").write_text("Which of these is odd?#one#two#four#A\n")
    world = world(trivia={"questions": "closed.txt", "autostart": True})
    assert world.say("ann", "hello") == []
    assert "has no question that can be asked" in world.say("ann", "!trivia")[0]


def test_an_endless_game_rolls_over_with_its_streak(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia 0")
    win(world, "bob", 98)
    *_, ending, opening = win(world, "ann", 2)
    assert "The winner is bob!" in ending
    assert opening.endswith("I ask for as long as you play. Record: 98 in a row, by bob.")
    world.restart()
    assert win(world, "ann") == [
        "<quiz> Correct ann: Canberra (+3, now 3) in 0.0 s, rank 1. 3 in a row!"
    ]
    assert [match.status for match in world.matches()] == ["running", "finished"]


def test_the_record_survives_restarts_and_other_games(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia 3")
    win(world, "ann", 3)
    world.say("bob", "!trivia 1")
    win(world, "bob")
    hint_round(world, "cat")
    world.say("op", "!stop", status="@")
    world.restart()
    assert world.say("bob", "!trivia")[0].endswith("Record: 3 in a row, by ann.")
    assert win(world, "bob", 3)[0].endswith(" 3 in a row!")
    assert win(world, "bob")[0].endswith(" 4 in a row, a channel record!")


def test_an_unanswered_question_ends_a_streak(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia")
    win(world, "ann", 2)
    world.wait(50)
    assert win(world, "ann") == ["<quiz> Correct ann: Canberra (+3, now 9) in 0.0 s, rank 1."]


@pytest.mark.parametrize("away", [10, 61])
def test_an_outage_costs_no_point_and_no_question(trivia, away):
    world = trivia(COLOURS)
    world.say("ann", "!trivia 1")
    world.say("ann", "red")
    world.restart(after=away)
    world.wait(60)
    assert "Scores: [ann - 1] The winner is ann!" in world.heard()[-1]
    assert [each["outcome"] for each in world.events("round.closed")] == ["voided", "timeout"]
    world.say("op", "!void 1 seen elsewhere", status="@")
    assert "nobody yet" in world.say("ann", "!top")[0]


def test_winners_standings_and_the_record_follow_rulings(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia 2")
    world.say("bob", "canbera")
    win(world, "ann", 2)
    world.say("op", "!award 1 bob close enough", status="@")
    assert sorted(world.matches()[0].winners) == ["ann", "bob"]
    assert "Record" not in world.say("cat", "!trivia")[0]
    first = world.matches()[1].id
    world.say("op", f"!undo {world.events('ruling.made', first)[0]['id']} no", status="@")
    assert world.say("cat", "!score")[0].endswith("Record: 2 in a row, by ann.")
    world.say("op", f"!void {first} 2 bad question", status="@")
    world.say("op", f"!adjust {first} bob +4 as agreed", status="@")
    assert list(world.matches()[1].winners) == ["bob"]
    assert world.say("cat", "!score") == ["<quiz> Nobody has scored yet."]
    assert world.say("cat", "!top") == ["<quiz> Top of Trivia, all time: [1. bob - 4] [2. ann - 3]"]


def test_an_award_in_a_list_takes_from_nobody(trivia):
    world = trivia(COLOURS)
    world.say("ann", "!trivia 1")
    for nick, text in (("ann", "red"), ("ann", "blu"), ("bob", "gren")):
        world.say(nick, text)
    world.wait(45)
    for nick in ("ann", "bob"):
        world.say("op", f"!award 1 {nick} close enough", status="@")
    assert world.say("cat", "!top") == ["<quiz> Top of Trivia, all time: [1. ann - 2] [2. bob - 1]"]


def test_autostart_wakes_an_idle_channel_at_a_join_or_a_word(trivia):
    world = trivia(CITY, autostart=True)
    world.wait(100)
    assert world.heard() == []
    world.net.join("ann", "#games")
    assert world.heard()[1].startswith("<quiz> [Q1]")
    world.wait(145)
    assert "Nobody is playing" in world.heard()[-1]
    assert world.tell("ann", "!about")[0].startswith("-quiz")
    assert world.say("ann", "hello")[1].startswith("<quiz> [Q1]")
    assert world.events("player.seen") == []


@pytest.mark.parametrize(("last_words", "rest"), [("!stop", 600), ("paris", 60)])
def test_autostart_waits_after_a_stop_or_another_game(world, last_words, rest):
    world = world(hint={"winning_score": 1})
    for nick, status in (("host", ""), ("op", "@")):
        world.net.join(nick, "#games", status)
    world.wait(0)
    world.document["defaults"]["trivia"] = {"autostart": True}
    world.reload()
    world.tell("host", "hint Paris : Capital")
    world.say("op", last_words)
    world.wait(rest - 1)
    assert world.say("op", "hello") == []
    world.wait(1)
    assert world.say("op", "hello")[0].startswith("<quiz> Trivia, match")


def test_a_clue_that_is_still_in_the_queue_costs_nothing_and_is_not_said(world, tmp_path):
    slow = {"flood": {"burst": 1, "per_second": 0.1}}
    world = world(network=slow, trivia=trivia_bank(tmp_path, CITY) | {"round_seconds": 12})
    world.wait(40)
    world.say("ann", "!trivia 1")
    world.until("question")
    world.wait(9)
    world.say("ann", "canberra")
    world.wait(30)
    assert len(world.events("trivia.clue")) == 2
    assert [event["points"] for event in world.events("points.won")] == [3]
    assert "Clue" not in str(world.net.said)


def test_the_state_in_a_replay_shows_the_latest_clue(trivia):
    world = trivia(CITY)
    world.say("ann", "!trivia 1")
    world.wait(45)
    first = world.events("trivia.clue")[0]["seq"]
    assert excerpt(world.matches()[0], stop_at=first).state["mask"] == "C*n*****"


def test_a_record_is_not_announced_again_when_an_endless_game_goes_on(trivia, monkeypatch):
    monkeypatch.setattr("quizlog.games.trivia.rules.MOST_ROUNDS", 3)
    world = trivia(CITY)
    world.say("ann", "!trivia 0")
    win(world, "ann", 3)
    assert win(world, "ann")[0].endswith(" 4 in a row!")
    assert "Best streak: 4." in world.say("ann", "!me")[0]


def test_a_best_streak_ends_when_an_endless_game_is_stopped(trivia, monkeypatch):
    monkeypatch.setattr("quizlog.games.trivia.rules.MOST_ROUNDS", 2)
    world = trivia(CITY)
    world.say("ann", "!trivia 0")
    win(world, "ann", 2)
    world.until("question")
    world.say("op", "!stop", status="@")
    world.wait(5)
    world.say("ann", "!trivia 1")
    win(world, "ann")
    assert "Best streak: 2." in world.say("ann", "!me")[0]
