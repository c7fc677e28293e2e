"""Seats, jokers and locked answers survive a crash, a lost link and a netsplit, in every phase."""

import pytest
from msgspec.structs import replace

from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, finish_challenge, wall_round

SPLIT = "hub.example.net leaf.example.net"
# A whole match with every phase and joker. A lone word is a window to wait for.
WALL_MATCH = [
    ("say", "ann", "!1vs100"),
    *(("say", nick, "!play") for nick in ("ann", "bob", "cat")),
    "selection",
    ("say", "ann", "go"),
    "wall",
    ("tell", "bob", "a"),
    ("tell", "cat", "b"),
    ("say", "ann", "!jolly"),
    "wall",
    ("tell", "bob", "a"),
    ("say", "ann", "!jolly"),
    ("say", "ann", "!say a"),
    ("say", "ann", "!say b"),
    "wall",
    ("tell", "bob", "c"),
    ("say", "ann", "!jolly"),
    ("say", "ann", "!say a"),
]


@pytest.fixture
def game(world, tmp_path):
    wall_banks(tmp_path)
    return world(challenger=challenger_bank(tmp_path))


def take(world, step):
    if isinstance(step, str):
        world.until(step)
    else:
        getattr(world, step[0])(*step[1:])


def crash(world):
    world.restart(after=30)


def lose_link(world):
    world.net.drop()
    world.wait(2)


def lasting(match):
    """All but the clocks."""
    live = match.round and replace(match.round, asked_at=None)
    return match.play, match.seats.taken, match.card, live, match.window.name


@pytest.mark.parametrize("fault", [crash, lose_link])
def test_1_vs_100_survives_a_fault_after_every_step(game, fault):
    for step in WALL_MATCH:
        take(game, step)
        if step == "selection":
            # It is raced for, so another takes its place.
            fault(game)
            game.restart()
            game.until(step)
        elif game.runner():
            before = lasting(game.match)
            fault(game)
            assert (lasting(game.match), game.match.interruption) == (before, None), step
            # Failures count until a login has held, and the test has no time for that.
            game.restart()
    assert game.matches()[0].winners == ["ann"]
    assert len(game.events("round.posed")) == 5


@pytest.mark.parametrize("steps", range(1, len(WALL_MATCH)))
def test_a_stop_in_any_phase_is_the_last_word_and_leaves_no_winner(game, steps):
    for step in WALL_MATCH[:steps]:
        take(game, step)
    game.heard()
    (said,) = game.say("op", "!1contro100off", status="@")
    game.restart(after=10)
    game.wait(200)
    assert ("Stopped by op" in said, "seal" in said, game.heard()) == (True, True, [])
    assert [(match.status, match.winners) for match in game.matches()] == [("stopped", [])]


@pytest.mark.parametrize("steps", range(5, len(WALL_MATCH)))
def test_when_all_leave_in_any_phase_no_window_is_waited_out(game, steps):
    for step in WALL_MATCH[:steps]:
        take(game, step)
    for nick in ("cat", "bob", "ann"):
        game.say(nick, "!leave")
    game.wait(5)
    assert game.matches()[0].status == "finished"


@pytest.mark.parametrize("mode", ["same", "different"])
@pytest.mark.parametrize("away", [30, 61])
def test_challenger_survives_a_crash_in_every_phase_at_no_cost_in_questions(game, mode, away):
    game.say("ann", f"!challenger {mode}")
    game.say("bob", "!play")
    game.restart(after=away)
    game.say("ann", "!go")
    game.restart(after=away)
    game.until("answer")
    game.wait(30)
    game.restart(after=away)
    said = finish_challenge(game, ann=3, bob=4)
    assert "[bob - 4/10, 40%] [ann - 3/10, 30%]" in said[1]


def test_challenger_goes_on_with_the_points_and_a_locked_answer(game):
    challenge(game)
    game.tell("ann", "1")
    game.tell("bob", "2")
    game.until("answer")
    game.tell("bob", "1")
    game.restart(after=10)
    game.play("""
        <quiz> Match * goes on after * s. Points: [ann - 1] [bob - 0]
        <quiz> [Q2] *
        <ann> /msg quiz 2
        <quiz> A point for bob! Wrong: ann. *
    """)


def test_only_the_open_window_restarts_and_a_first_pick_stands(game):
    for step in WALL_MATCH[:14]:
        take(game, step)
    game.wait(25)
    game.restart(after=10)
    game.play("""
        <quiz> Match * goes on after 10 s. The contestant is ann, against a wall of 1 player!
        <quiz> [Q3] Closed *? [A] yes [B] no [C] never | Your first answer stands, ann. The second, within 30 s: !say b or c
        (29 s later)
        (1 s later)
        <quiz> The wall holds. Still in (1): bob.
        <quiz> Right answer: [A] yes ✓ Well done, ann!
    """)


def test_a_long_outage_voids_the_question_with_its_picks_and_returns_the_joker(game):
    for step in WALL_MATCH[:11]:
        take(game, step)
    game.tell("bob", "b")
    game.say("ann", "!jolly")
    game.restart(after=61)
    game.play("""
        <quiz> Match * goes on after 61 s. *
        <quiz> The open question is void. The answer was: yes.
        (3 s later)
        <quiz> [Q4] Closed *
        <bob> /msg quiz a
        <quiz> Your turn, ann: * Or !jolly to give two answers.
        -quiz to bob- Locked in: A.
    """)


def test_a_netsplit_pauses_play_until_the_players_are_back(game):
    wall_round(game, ["bob", "cat", "dan"])
    game.tell("dan", "a")
    game.net.quit("bob", SPLIT)
    game.net.quit("cat", SPLIT)
    game.play("""
        <quiz> A netsplit took players away. I wait up to 60 s.
        (50 s later)
        <dan> !leave
        <quiz> For dan: Play is paused for a moment. Try again when it goes on.
        <bob> /msg quiz a
        -quiz to bob- Play is paused. Answer when I ask again.
        <cat> back again
        <quiz> Match * goes on after 50 s. *
        <quiz> [Q2] *
    """)
    game.tell("bob", "a")
    game.tell("cat", "a")
    assert "Still in (3)" in game.say("ann", "!say a")[0]


def test_a_netsplit_is_waited_out_for_a_minute_at_most(game):
    wall_round(game)
    game.net.quit("bob", SPLIT)
    game.wait(59)
    assert game.match.interruption
    game.wait(1)
    assert (game.match.interruption, game.match.live_round.number) == (None, 2)


def test_onlookers_the_eliminated_and_plain_quits_pause_nothing(game):
    wall_round(game, ["bob", "cat", "dan"])
    for nick, pick in (("bob", "a"), ("cat", "b"), ("dan", "a")):
        game.tell(nick, pick)
    game.say("ann", "!say a")
    game.net.join("onlooker")
    game.net.quit("onlooker", SPLIT)
    game.net.quit("cat", SPLIT)
    game.net.quit("dan", f"Quit: {SPLIT}")
    assert game.heard() == []


def test_a_seat_follows_its_player_and_not_the_nick(game):
    wall_round(game)
    game.net.rename("bob", "rob")
    game.net.quit("cat")
    game.net.join("cat", address="stranger@elsewhere.test")
    game.net.join("cat_", address="cat@cat.test")
    assert game.tell("cat", "say a") == ["-quiz to cat- You are not playing in this match."]
    game.tell("rob", "a")
    game.tell("cat_", "a")
    assert "Still in (2): rob cat_." in game.say("ann", "!say a")[0]


def test_a_guest_who_logs_in_keeps_the_seat_through_a_crash_and_gets_no_second(game):
    game.say("ann", "!1vs100")
    for nick in ("ann", "bob"):
        game.say(nick, "!play")
    game.net.log_in("bob", "robert")
    game.net.join("phone", account="robert")
    assert game.say("phone", "!play") == ["-quiz to phone- You are already signed up."]
    game.until("selection")
    game.say("ann", "go")
    game.until("wall")
    game.restart(after=10)
    game.tell("phone", "a")
    assert "The wall holds. Still in (1)" in game.say("ann", "!say a")[0]


def test_private_picks_stay_secret_until_the_reveal(game):
    challenge(game)
    game.tell("ann", "say 3")
    (attempt,) = game.events("attempt")
    assert (attempt["pick"], attempt["verdict"], "text" in attempt) == (None, None, False)
    assert game.events("round.posed")[0]["question"]["answers"] == ()
    game.tell("bob", "1")
    assert [(e["text"], e["verdict"]) for e in game.events("attempt")] == [
        ("3", "wrong"),
        ("1", "right"),
    ]
