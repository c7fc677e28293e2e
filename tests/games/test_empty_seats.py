"""Those who are gone hold no seat, and no match is played to nobody."""

import pytest

from quizlog.history.replay import excerpt
from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge
from tests.support.network import IRCV3

SPLIT = "hub.example.net leaf.example.net"


@pytest.fixture
def make(world, tmp_path):
    wall_banks(tmp_path)
    return lambda **options: world(challenger=challenger_bank(tmp_path), **options)


@pytest.fixture
def game(make):
    return make()


def lobby(world, *nicks):
    world.say("ann", "!1vs100")
    for nick in nicks:
        world.say(nick, "!play")
    world.wait(20)
    world.heard()


def seated(world):
    names = world.runner().names.sightings
    return [names[player].nick for player in world.match.seats.taken]


def outcomes(world):
    return [event["outcome"] for event in world.events("round.closed")]


@pytest.mark.parametrize(
    "line", [":bob!bob@bob.test QUIT :bye", ":bob!bob@bob.test PART #games", ":x KICK #games bob"]
)
def test_1_vs_100_does_not_start_against_someone_who_is_gone(game, line):
    lobby(game, "ann", "bob")
    game.net.send(line)
    game.play("""
        (70 s later)
        <quiz> No longer here, so not playing: bob. It takes two players, so this is cancelled. *
    """)
    assert game.matches()[0].winners == []
    assert "bob is gone from the channel" in str(excerpt(game.matches()[0]))


def test_a_challenger_whose_starter_quit_ends_with_its_sign_up(game):
    game.say("ann", "!challenger 30")
    game.net.quit("ann")
    game.play("""
        (60 s later)
        <quiz> No longer here, so not playing: ann.
        <quiz> Everyone has left. !challenger starts another. Match * is over, seal *.
        <bob> !highscores
        <quiz> No high scores yet. *
    """)


def test_go_passes_to_the_first_who_is_still_there(game):
    for nick, text in (("ann", "!challenger"), ("bob", "!play"), ("cat", "!play")):
        game.say(nick, text)
    game.net.quit("ann")
    assert "Only the starter" in game.say("cat", "!go")[0]
    game.say("bob", "!go")
    assert (seated(game), game.match.seats.closed) == (["bob", "cat"], True)


def test_someone_who_is_gone_does_not_fill_the_table(game):
    game.say("ann", "!challenger")
    for nick in ("bob", "cat", "dan", "eve"):
        game.say(nick, "!play")
    game.net.quit("bob")
    game.say("fay", "!play")
    game.say("gus", "!play")
    assert seated(game) == ["ann", "cat", "dan", "eve", "fay", "gus"]
    assert game.match.seats.closed


@pytest.mark.parametrize("capabilities", [IRCV3, ""])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_seat_stays_with_its_player_and_not_with_the_nick(make, capabilities, restarts):
    game = make(capabilities=capabilities)
    game.net.join("dan", account="dan")
    lobby(game, "ann", "bob", "cat", "dan")
    if restarts:
        game.kill()
    game.net.rename("ann", "anna")
    game.net.rename("dan", "daniel")
    game.net.quit("bob")
    game.net.join("bob_", address="bob@bob.test")
    game.net.quit("cat")
    game.net.join("cat", address="stranger@elsewhere.test")
    if restarts:
        game.start()
    game.until("selection")
    assert [nick[:3] for nick in seated(game)] == ["ann", "bob", "dan"]


def test_a_player_whom_the_server_does_not_list_keeps_the_seat(game):
    lobby(game, "ann")
    game.net.send(":hidden!h@h.test PRIVMSG #games :!play")
    game.until("selection")
    assert seated(game) == ["ann", "hidden"]


@pytest.mark.parametrize(("away", "seats"), [(100, 3), (160, 2)])
def test_a_netsplit_at_the_close_is_waited_for_and_then_sign_up_runs_in_full(game, away, seats):
    lobby(game, "ann", "bob", "cat")
    game.wait(69)
    game.net.quit("cat", SPLIT)
    game.wait(away)
    game.net.join("cat")
    game.until("selection")
    assert len(seated(game)) == seats


@pytest.mark.parametrize("quits", [False, True])
def test_the_first_to_sit_down_in_an_emptied_lobby_has_the_whole_time(game, quits):
    lobby(game, "ann")
    game.net.quit("ann") if quits else game.say("ann", "!leave")
    game.wait(65)
    assert "Type !play within 90 s" in game.say("bob", "!play")[0]
    game.wait(85)
    game.say("cat", "!play")
    game.until("selection")
    assert seated(game) == ["bob", "cat"]


def test_challengers_new_clock_names_the_newcomer(game):
    game.say("ann", "!challenger")
    game.net.quit("ann")
    game.play("""
        (55 s later)
        <bob> !play
        <quiz> Type !play within 60 s to join bob, who can start early with !go.
    """)


def test_coming_and_going_cannot_keep_sign_up_open(game):
    lobby(game, "ann")
    for _ in range(4):
        game.say("ann", "!leave")
        game.say("ann", "!play")
        game.wait(40)
    assert (len(game.events("window.opened")), game.runner()) == (3, None)


@pytest.mark.parametrize(("mode", "questions"), [("same", 3), ("different", 6)])
def test_challenger_ends_after_three_rounds_of_silence_with_nothing_scored(game, mode, questions):
    challenge(game, arguments=f"{mode} 30")
    game.wait(50)
    game.restart(after=61)
    game.wait(250)
    assert "Nobody is playing, so I stop and nothing is scored." in game.heard()[-1]
    assert outcomes(game).count("judged") == questions
    assert "No high scores yet" in game.say("ann", "!highscores")[0]


def test_one_players_try_starts_the_count_again(game):
    challenge(game)
    game.wait(70)
    game.tell("bob", "!say 9")
    game.wait(300)
    assert outcomes(game) == ["judged"] * 6


def test_selection_ends_after_three_questions_that_only_onlookers_tried(game):
    lobby(game, "ann", "bob")
    game.until("selection")
    game.say("cat", "maybe")
    game.wait(200)
    assert outcomes(game) == ["timeout"] * 3


def test_a_question_in_which_the_server_may_have_dropped_lines_is_not_a_silent_one(make):
    game = make(
        version="solanum-1.0", network={"flood": {"burst": 99, "per_second": 99}, "exempt": True}
    )
    lobby(game, "ann", "bob")
    game.until("selection")
    for number in range(30):
        game.net.send(f":drone{number}!d@d.test NOTICE #games :noise")
    game.wait(200)
    assert outcomes(game) == ["timeout"] * 4


@pytest.mark.parametrize(("answered", "is_listed"), [(0, False), (9, True)])
def test_whoever_went_three_questions_before_the_end_sets_no_high_score(game, answered, is_listed):
    challenge(game)
    for lap in range(10):
        game.until("answer")
        if lap == answered:
            game.net.quit("bob")
        for nick in ("ann", "bob") if lap < answered else ("ann",):
            game.tell(nick, "!say 1")
        game.wait(0 if lap < answered else 30)
    listed = game.say("ann", "!highscores")[-1]
    assert ("ann 10/10" in listed, "bob" in listed) == (True, is_listed)
