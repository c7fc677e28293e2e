"""Challenger as a channel sees it."""

import pytest

from tests.support.banks import challenger_bank
from tests.support.matches import challenge, finish_challenge


@pytest.fixture
def game(world, tmp_path):
    return world(challenger=challenger_bank(tmp_path))


def solo(game, nick, right, rounds=10):
    return finish_challenge(challenge(game, [nick], str(rounds)), **{nick: right})


def test_the_same_question_for_all_is_answered_in_secret(game):
    game.play("""
        <ann> !challenger
        <quiz> Challenger, match *. 10 rounds, with the same questions for all.
        <quiz> Type !play within 60 s to join ann, who can start early with !go.
        <bob> !play
        <cat> !play
        <bob> !go
        <quiz> For bob: Only the starter may close sign-up early.
        <ann> !go
        <quiz> Signed up: bob cat. Off we go with 3 players! Round 1 of 10, level *. Points: [* - 0] [* - 0] [* - 0]
        <quiz> [Q1] Level *? [1] yes [2] no [3] never [4] maybe | Answer in secret within 30 s: /msg quiz !say 1, 2, 3 or 4
        <ann> !say 2
        -quiz to ann- That does not count. Answer in secret: /msg quiz !say 1, 2, 3 or 4
        <ann> /msg quiz say 5
        -quiz to ann- That is not a choice. Answer with !say 1, 2, 3 or 4.
        <ann> /msg quiz say a
        -quiz to ann- Locked in: 1.
        <bob> /msg quiz 4
        -quiz to bob- Locked in: 4.
        (30 s later)
        <quiz> Half time! No answer yet from cat. /msg quiz !say 1, 2, 3 or 4
        <quiz> A point for ann! Wrong: bob. No answer: cat. Right answer: [1] yes ✓
        (3 s later)
        <quiz> Round 2 of 10, level *. Points: *[ann - 1]*
        <quiz> [Q2] *
    """)
    assert any("\x0304\x02[1] yes ✓" in text for _, text in game.net.said)


def test_different_questions_are_answered_in_turn_in_the_channel(game):
    challenge(game, arguments="different")
    first, second = game.events("challenger.lap_drawn")[0]["order"]
    game.play(f"""
        <{second}> !say 1
        -quiz to {second}- It is not your turn. I will call you.
        <{first}> /msg quiz say 1
        -quiz to {first}- Answer in #games, where everyone can see it.
        <{first}> !say 2
        <quiz> Wrong: {first}. Right answer: [1] yes ✓
        (3 s later)
        <quiz> [Q2] Level *? [1] yes * | Your turn, {second}: !say 1, 2, 3 or 4 within 30 s.
        <{second}> 1
        <quiz> A point for {second}! Right answer: [1] yes ✓
    """)
    one, other = (event["question"] for event in game.events("round.posed"))
    assert one["level"] == other["level"]
    assert one["question"] != other["question"]


def test_a_solo_game_is_answered_in_the_channel_and_sets_a_high_score(game):
    assert solo(game, "ann", 7)[:2] == [
        "<quiz> Wrong: ann. Right answer: [1] yes ✓",
        "<quiz> Final result: [ann - 7/10, 70%] Rematch: !challenger.",
    ]
    assert game.net.said[-1][1].startswith("High scores: \x0304\x02[1. a\u200bnn 7/10, 70% NEW]")
    assert not any(event["private"] for event in game.events("attempt"))


@pytest.mark.parametrize(("right", "winners"), [(0, []), (1, ["ann"])])
def test_alone_a_win_takes_a_point(game, right, winners):
    solo(game, "ann", right)
    assert game.matches()[0].winners == winners
    assert f"1 game, {len(winners)} win" in game.say("ann", "!stats")[0]


@pytest.mark.parametrize(("adjustment", "shown"), [(-3, 0), (3, 1)])
def test_an_adjusted_score_is_shown_as_it_will_count(game, adjustment, shown):
    challenge(game, ["ann"])
    game.say("op", f"!adjust ann {adjustment} fair is fair", status="@")
    game.say("ann", "!say 1")
    game.wait(3)
    assert f"Points: [ann - {shown}]" in game.heard()[0]
    assert game.replay()["state"]["board"] == [{"player": "ann", "points": shown}]


def test_each_block_of_five_has_every_level_and_the_order_is_drawn_each_round(game):
    finish_challenge(challenge(game, ["ann", "bob", "cat"], "23 same"))
    laps = game.events("challenger.lap_drawn")
    blocks = [tuple(lap["level"] for lap in laps[at : at + 5]) for at in range(0, 23, 5)]
    assert [len(set(block)) for block in blocks] == [5, 5, 5, 5, 3]
    assert len(set(blocks[:4])) > 1
    assert len({tuple(lap["order"]) for lap in laps}) > 3
    assert [e["question"]["level"] for e in game.events("round.posed")] == [
        e["level"] for e in laps
    ]


@pytest.mark.parametrize("mode", ["same", "different"])
def test_a_tie_is_a_shared_win(game, mode):
    said = finish_challenge(challenge(game, ["ann", "bob", "cat"], mode), ann=6, bob=2, cat=6)
    assert said[1] == (
        "<quiz> Final result: [ann - 6/10, 60%] [cat - 6/10, 60%] [bob - 2/10, 20%]"
        " The win is shared by ann, cat! Rematch: !challenger."
    )
    assert game.matches()[0].winners == ["ann", "cat"]


@pytest.mark.parametrize("arguments", ["9", "31", "same different", "10 12", "fast", "-10"])
def test_a_bad_arrangement_starts_nothing(game, arguments):
    assert "10 to 30 rounds" in game.say("ann", f"!challenger {arguments}")[0]
    assert game.matches() == []


def test_sign_up_closes_at_six_seats(game):
    game.say("p0", "!challenger")
    said = [game.say(f"p{number}", "!play") for number in range(1, 7)]
    assert "Off we go with 6 players!" in said[4][0]
    assert said[5] == ["-quiz to p6- All 6 seats are taken. Join the next match!"]


def test_sign_up_closes_after_a_minute(game):
    game.say("ann", "!challenger")
    game.wait(59.9)
    assert game.heard() == []
    game.wait(0.1)
    assert "Off we go with 1 player!" in game.heard()[0]


def test_the_starter_may_stop_it_and_nothing_is_scored(game):
    challenge(game)
    game.tell("ann", "1")
    game.tell("bob", "1")
    game.play("""
        <bob> !stop
        <quiz> For bob: Only its starter, channel operators and moderators may stop this match.
        <ann> !stop
        <quiz> Stopped by ann. Match * is over, seal *.
        <ann> !highscores
        <quiz> No high scores yet. !challenger sets the first.
        <ann> !stats
        <quiz> You have no statistics yet. !help lists the games.
    """)


@pytest.mark.parametrize("mode", ["same", "different"])
def test_a_player_who_left_is_not_waited_for_and_sets_no_high_score(game, mode):
    challenge(game, arguments=mode)
    game.say("bob", "!leave")
    started = game.time.seconds()
    said = finish_challenge(game, ann=1)
    assert game.time.seconds() - started <= 10 * 3
    assert "[ann - 1/10, 10%] [bob - 0, left]" in said[1]
    assert "High scores: [1. ann 1/10, 10% NEW] Match" in said[2]


def test_when_the_starter_leaves_the_next_seat_may_close_sign_up(game):
    game.say("ann", "!challenger")
    game.say("bob", "!play")
    game.say("ann", "!leave")
    game.restart()
    game.play("""
        <quiz> Match * goes on *
        <quiz> Type !play within 60 s to join bob, who can start early with !go.
        <ann> !go
        <quiz> For ann: Only the starter may close sign-up early.
        <bob> !go
        <quiz> Signed up: bob. Off we go with 1 player! Round 1 of 10, level *. Points: [bob - 0]
        <quiz> [Q1] *
    """)


@pytest.mark.parametrize("talk", [":D", "D:", ":c", "B)", ":3", "a...", "2!"])
def test_talk_on_ones_turn_is_not_a_pick(game, talk):
    challenge(game, ["ann"])
    assert game.say("ann", talk) == []


@pytest.mark.parametrize("pick", ["1", "A", "!say [1]", "!say (a)", "!say a)", "!say 1."])
def test_a_pick_may_be_spelled_in_several_ways(game, pick):
    challenge(game, ["ann"])
    assert "A point for ann!" in game.say("ann", pick)[0]


def test_a_smile_in_private_is_no_pick_and_no_receipt_follows_a_verdict(game):
    challenge(game).play("""
        <ann> /msg quiz :D
        -quiz to ann- That is not a choice. *
        <ann> /msg quiz 1
        -quiz to ann- Locked in: 1.
        <bob> /msg quiz 2
        <quiz> A point for ann! Wrong: bob. *
    """)


def test_a_question_that_was_never_shown_gets_no_verdict(world, tmp_path):
    game = world(network={"flood": {"burst": 1}}, challenger=challenger_bank(tmp_path))
    game.wait(20)
    challenge(game, arguments="different")
    first, second = game.events("challenger.lap_drawn")[0]["order"]
    game.say(first, "!leave")
    game.wait(15)
    said = "\n".join(text for _, text in game.net.said)
    assert f"Your turn, \x02{second}" in said
    assert ("[Q1]" in said, "Right answer" in said) == (False, False)


def test_it_ends_when_everyone_has_left(game):
    challenge(game, ["ann"])
    assert "Everyone has left." in game.say("ann", "!leave")[0]
    assert game.matches()[0].winners == []


def test_high_scores_keep_one_best_each_with_ties_to_the_longer_and_then_the_earlier(game):
    solo(game, "ann", 5)
    solo(game, "bob", 5)
    solo(game, "cat", 10, rounds=20)
    assert "High scores" not in str(solo(game, "ann", 5) + solo(game, "ann", 4))
    top = "High scores: [1. cat 10/20, 50%] [2. ann 5/10, 50%] [3. bob 5/10, 50%]"
    game.restart()
    assert game.say("dan", "!highscores") == [f"<quiz> {top}"]
    assert (
        "[1. bob 6/10, 60% NEW] [2. cat 10/20, 50%] [3. ann 5/10, 50%] M" in solo(game, "bob", 6)[2]
    )


def test_the_list_holds_ten(game):
    for number in range(10):
        solo(game, f"p{number}", 5)
    assert "High scores" not in str(solo(game, "late", 5))
    said = solo(game, "best", 6)[2]
    assert ("[10. p8 " in said, ". p9 " in said) == (True, False)


def test_statistics_count_games_wins_and_each_level(game):
    finish_challenge(challenge(game), ann=10, bob=0)
    finish_challenge(challenge(game), ann=5, bob=10)
    levels = ", ".join(f"level {level}: 3/4" for level in range(1, 6))
    expected = f"<quiz> Statistics of ann: [Challenger: 2 games, 1 win, best 100%, rank 1 in #games, {levels}]"
    assert game.say("ann", "!stats") == game.say("cat", "!stats ANN") == [expected]
    assert game.say("cat", "!stats nobody") == ["<quiz> I have no statistics under that name."]


def test_a_bank_that_lacks_a_level_is_reported_before_sign_up(world, tmp_path):
    (tmp_path / "one.txt").write_text("Which?#a1#b1#c1#d1#A#1\n")
    said = world(challenger={"questions": "one.txt"}).say("ann", "!challenger")
    assert said[0].endswith("no question with four choices at level 2, 3, 4, 5.")
