"""Hint as a channel sees it."""

import pytest

from tests.support.matches import hint_round as win


def test_one_line_to_ask_and_one_to_close(world):
    world = world()
    for nick, points in {"aaa": 6, "bbb": 6, "ccc": 5, "ddd": 3, "eee": 1, "fff": 1}.items():
        win(world, nick, points)
    world.play("""
        <host> /msg quiz !hint #games Rolling Stones : Famous rock band.
        <quiz> [unscramble]: * * [hint]: Famous rock band.
        <bbb> rolling stone
        <ccc> roling stones
        <aaa> rolling stones
        <quiz> Correct aaa: Rolling Stones [score]: [aaa - 7] [bbb - 6] [ccc - 5] [ddd - 3] [eee - 1]
        <fff> !score
        <quiz> [score]: [aaa - 7] * [eee - 1] You are number 6 of 6, with 1 point.
    """)


def test_top_players_zero_shows_all(world):
    world = world(hint={"top_players": 0})
    said = [win(world, f"p{number}") for number in range(7)]
    assert said[-1][0].count(" - 1]") == 7


def test_the_board_rings_only_those_who_are_playing(world):
    world = world()
    win(world, "aaa")
    win(world, "bbb")
    assert world.net.said[-1][1].endswith("[a\u200baa - 1] [bbb - 1]")
    world.say("ccc", "!score")
    assert "[a\u200baa - 1] [b\u200bbb - 1]" in world.net.said[-1][1]


def test_a_bonus_is_announced_with_the_puzzle_and_paid(world):
    world = world(hint={"bonus_chance": 1})
    worth = world.tell("host", "hint Paris : Capital")[-1].partition("[bonus]: ")[2]
    assert worth in ("4 points", "5 points", "6 points")
    assert world.say("aaa", "paris") == [f"<quiz> Correct aaa: Paris [score]: [aaa - {worth[0]}]"]


def test_timeout_loss_and_melting_can_empty_the_board(world):
    world = world(hint={"timeout_loss": 1, "melt_rounds": 2})
    win(world, "aaa", 2)
    win(world, "bbb")
    world.play("""
        <host> /msg quiz hint Rome : City
        <quiz> [unscramble]: * [hint]: City
        (59.9 s later)
        (0.2 s later)
        <quiz> Time is up: Rome [loss]: everyone loses 1 point [melting]: 1 player loses a point
        <aaa> !score
        <quiz> Nobody has scored yet.
    """)
    assert sum(event["points"] for event in world.events("points.won")) == 3


def test_an_answer_does_not_run_into_the_remark_after_it(world):
    world = world()
    world.say("aaa", "!scramble 1")
    answer = world.match.round.question.answers[0]
    world.wait(61)
    assert world.heard()[0].startswith(f"<quiz> Time is up: {answer}. That was my last puzzle")


def test_puzzles_wait_in_a_short_queue(world):
    world = world()
    world.tell("host", "hint Paris : Capital")
    for place in range(1, 6):
        told = world.tell("host", f"hint Rome : City {place}")
        assert told == [f"-quiz to host- Your puzzle is number {place} in the queue."]
    world.play("""
        <host> /msg quiz hint Oslo : One too many
        -quiz to host- The queue is full. Send the puzzle again after this round.
        <aaa> paris
        <quiz> Correct aaa: Paris [score]: [aaa - 1]
        <quiz> [unscramble]: * [hint]: City 1
        <@op> !stop
        <quiz> Stopped by op. The answer was: Rome. The 4 puzzles in the queue are dropped. Match *
    """)
    assert (world.matches()[0].status, world.matches()[0].winners) == ("stopped", [])


def test_a_win_clears_the_board_and_a_waiting_puzzle_opens_the_next_match(world):
    world = world(hint={"winning_score": 1})
    world.play("""
        <host> /msg quiz hint Paris : Capital
        <quiz> Hint, match *. Type the unscrambled answer in the channel.
        <quiz> [unscramble]: * [hint]: Capital
        <host> /msg quiz hint Rome : City
        -quiz to host- Your puzzle is number 1 in the queue.
        <aaa> paris
        <quiz> Correct aaa: Paris [score]: [aaa - 1] The winner is aaa! Match * is over, seal *.
        <quiz> Hint, match *. Type the unscrambled answer in the channel.
        <quiz> [unscramble]: * [hint]: City
        <host> rome
        -quiz to host- You cannot score on your own puzzle.
    """)
    second, first = world.matches()
    assert (first.winners, second.status) == (["aaa"], "running")
    assert f"{first.id} is over, seal {first.seal} (!help seal)." in world.net.said[3][1]
    assert "Rome" not in str(world.replay(first.id))
    assert world.match.play.board.points == {}


def test_dash_n_clears_the_board_as_its_puzzle_is_posed(world):
    world = world()
    win(world, "aaa")
    world.play("""
        <host> /msg quiz hint Oslo : North
        <quiz> [unscramble]: * [hint]: North
        <host> /msg quiz hint Rome : City -n
        -quiz to host- Your puzzle is number 1 in the queue.
        <aaa> oslo
        <quiz> Correct aaa: Oslo [score]: [aaa - 2] The board is cleared by host. Match * is over*
        <quiz> Hint, match *
        <quiz> [unscramble]: * [hint]: City
        <bbb> rome
        <quiz> Correct bbb: Rome [score]: [bbb - 1]
    """)
    assert len(world.matches()) == 2


def test_dash_n_clears_a_board_that_outlived_its_match(world):
    world = world()
    win(world, "aaa")
    world.say("op", "!stop", status="@")
    world.play("""
        <host> /msg quiz hint Rome : City -n
        <quiz> Hint, match * The board is cleared by host.
        <quiz> [unscramble]: * [hint]: City
        <bbb> rome
        <quiz> Correct bbb: Rome [score]: [bbb - 1]
    """)


@pytest.mark.parametrize("restart", [False, True])
def test_ten_idle_minutes_end_the_match_and_keep_the_board(world, restart):
    world = world()
    win(world, "aaa")
    world.play("""
        (599 s later)
        (2 s later)
        <quiz> No puzzle came, so Hint rests. The board is kept. Match * is over, seal *.
    """)
    if restart:
        world.restart()
    assert "[aaa - 1] You are number 1" in world.say("aaa", "!score")[0]
    assert win(world, "aaa") == ["<quiz> Correct aaa: Paris [score]: [aaa - 2]"]


def test_the_hundredth_round_ends_the_match_and_keeps_the_board(world):
    world = world()
    assert "[aaa - 100] That was the hundredth round." in win(world, "aaa", 100)[0]
    assert "[aaa - 101]" in win(world, "aaa")[0]
    assert [match.status for match in world.matches()] == ["running", "finished"]


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "bank.txt").write_text("".join(f"Number {n}?#word{n}\n" for n in range(7)))
    return {"questions": ["bank.txt"]}


def solve(world):
    world.wait(5)
    answer = world.match.round.question.answers[0]
    world.say("aaa", answer)
    return answer


def test_the_bot_hosts_from_its_bank(world, bank):
    world = world(hint=bank)
    world.play("""
        <aaa> !scramble 2
        <quiz> Hint, match *. Type the unscrambled answer in the channel. I will set 2 puzzles.
        <quiz> [unscramble]: * [hint]: Number *?
        <bbb> !SCRAMBLE
        <quiz> For bbb: I am already hosting Hint here, in match *.
    """)
    solve(world)
    world.play("""
        (4.9 s later)
        (0.2 s later)
        <quiz> [unscramble]: * [hint]: Number *?
        (60 s later)
        <quiz> Time is up: word* [score]: [aaa - 1] That was my last puzzle: * is over, seal *.
    """)


def test_the_bot_stops_after_three_rounds_in_which_nobody_spoke(world, bank):
    world = world(hint=bank)
    world.say("aaa", "!scramble")
    world.wait(70)
    world.say("aaa", "hm")
    world.wait(1000)
    assert "Nobody is playing, so I stop" in world.heard()[-1]
    assert len(world.events("round.posed")) == 5


def test_a_hosts_puzzle_goes_before_the_bots_and_does_not_use_up_its_rounds(world, bank):
    world = world(hint=bank)
    world.say("aaa", "!scramble 2")
    solve(world)
    assert win(world, "bbb") == ["<quiz> Correct bbb: Paris [score]: [aaa - 1] [bbb - 1]"]
    solve(world)
    assert [event["host"] for event in world.events("round.posed")] == [None, "host", None]
    assert world.match.window.name == "idle"


@pytest.mark.parametrize("rounds", ["0", "101", "-1", "many", "2.5", "²"])
def test_a_bad_number_of_rounds_starts_nothing(world, rounds):
    world = world()
    assert world.say("aaa", f"!scramble {rounds}") == [
        "<quiz> For aaa: Type !scramble and 1 to 100 rounds."
    ]
    assert world.reader.value("SELECT count(*) FROM events") == 0


def test_a_bank_with_nothing_to_scramble_is_reported_at_once(world, tmp_path):
    (tmp_path / "digits.txt").write_text("Days in a week?#7\nLegs of a cat?#4\n")
    said = world(hint={"questions": "digits.txt"}).say("aaa", "!scramble")
    assert "no open question whose answer can be scrambled" in said[0]


def test_no_question_returns_before_the_bank_is_used_up_even_across_restarts(world, bank):
    world = world(hint=bank)
    asked = []
    for _ in range(7):
        world.say("aaa", "!scramble 3")
        asked += [solve(world) for _ in range(3)]
        world.restart()
    for start in (0, 7, 14):
        assert sorted(asked[start : start + 7]) == [f"word{n}" for n in range(7)]
    assert asked[:7] != asked[7:14]
