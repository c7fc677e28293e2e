"""A server link that stalls before it is cut, and a QUIT that only looks like a split."""

import pytest

from quizlog.history.disputes import disputes
from tests.support.banks import challenger_bank, wall_banks
from tests.support.matches import challenge, wall_round

SPLIT = "hub.example.net leaf.example.net"
EXCUSED = (
    "<quiz> A netsplit had cut off bob cat."
    " Their silence does not count, and they are in for the next question."
)
WAITING = "<quiz> A netsplit took players away. I wait up to 60 s."


@pytest.fixture
def game(world, tmp_path):
    wall_banks(tmp_path)
    return world(challenger=challenger_bank(tmp_path))


def split(game, *nicks):
    game.heard()
    for nick in nicks:
        game.net.quit(nick, SPLIT)
    return game.heard()


def rejoin(game, *nicks):
    for nick in nicks:
        game.net.join(nick)
    return game.heard()


def only_dan_answers(game):
    wall_round(game, ["bob", "cat", "dan"])
    game.tell("dan", "a")
    game.until("contestant")
    game.heard()


def flags(game):
    return [(each.round, each.player) for each in disputes([game.reader])]


def test_a_split_during_the_contestants_turn_spares_those_who_never_saw_the_question(game):
    only_dan_answers(game)
    game.wait(5)
    assert split(game, "bob", "cat") == [WAITING, EXCUSED]
    rejoin(game, "bob", "cat")
    assert "The wall holds. Still in (3): bob cat dan." in game.say("ann", "!say a")[0]
    game.until("wall")
    assert len(game.match.unheard()) == 3
    assert flags(game) == []


@pytest.mark.parametrize("window", ["pause", "wall"])
def test_those_who_went_out_behind_a_stalled_link_are_back_in_the_wall(game, window):
    only_dan_answers(game)
    assert "Out (2): bob cat." in game.say("ann", "!say a")[0]
    game.until(window)
    assert split(game, "bob", "cat") == [EXCUSED, WAITING]
    game.restart()
    rejoin(game, "bob", "cat")
    game.until("wall")
    game.tell("dan", "a")
    if window == "pause":
        game.tell("bob", "a")
        game.tell("cat", "a")
    assert "Still in (3): bob cat dan." in game.say("ann", "!say a")[0]
    assert len(game.events("silence.excused")) == 1


def test_whoever_was_heard_since_or_went_out_long_ago_stays_out(game):
    only_dan_answers(game)
    game.say("ann", "!say a")
    game.wait(1)
    game.say("bob", "oops")
    assert split(game, "bob") == []
    game.net.kick_bot()
    game.net.banned.add("#games")
    game.wait(300)
    game.net.banned.clear()
    game.wait(300)
    assert game.channel().is_joined
    assert split(game, "cat") == []


def test_a_match_that_is_over_has_its_round_flagged(game):
    wall_round(game)
    game.until("contestant")
    assert "ann wins!" in game.say("ann", "!say a")[-1]
    game.wait(20)
    game.net.quit("bob", SPLIT)
    game.net.quit("cat", SPLIT)
    game.play("""
        <quiz> A netsplit may have cut off bob cat. Flagged for the moderators: [Q2] of match *.
    """)
    assert flags(game) == [(2, "bob"), (2, "cat")]


def test_a_contestant_who_was_cut_off_has_the_round_flagged(game):
    wall_round(game)
    game.tell("bob", "a")
    game.tell("cat", "a")
    game.wait(35)
    split(game, "ann")
    assert flags(game) == [(2, "ann")]


def test_challenger_flags_each_round_that_was_missed_once(game):
    challenge(game)
    for _ in range(2):
        game.until("answer")
        game.tell("ann", "1")
        game.until("pause")
    assert "[Q1] [Q2] of match" in split(game, "bob")[-1]
    assert flags(game) == [(1, "bob"), (2, "bob")]
    rejoin(game, "bob")
    assert split(game, "bob") == []


def test_silence_is_excused_only_once_and_then_flagged(game):
    only_dan_answers(game)
    split(game, "bob")
    rejoin(game, "bob")
    game.say("ann", "!say a")
    game.until("wall")
    game.tell("dan", "a")
    game.until("contestant")
    split(game, "bob")
    assert flags(game) == [(3, "bob")]
    assert "Out (1): bob." in game.say("ann", "!say a")[0]


def test_one_player_holds_a_match_up_only_once(game):
    wall_round(game)
    assert split(game, "bob") == [WAITING]
    for _ in range(3):
        rejoin(game, "bob")
        assert split(game, "bob") == []


def test_a_crowd_is_waited_for_again_but_three_times_at_most(game):
    wall_round(game, ["bob", "cat", "dan"])
    for _ in range(3):
        assert split(game, "bob", "cat", "dan") == [WAITING]
        assert rejoin(game, "cat", "dan") == []
        assert "goes on" in rejoin(game, "bob")[0]
    assert split(game, "bob", "cat", "dan") == []


def test_new_nicks_cannot_keep_sign_up_open(game):
    game.say("ann", "!1vs100")
    for number in range(6):
        game.say(f"troll{number}", "!play")
        split(game, f"troll{number}")
        rejoin(game, f"troll{number}")
    assert len(game.events("match.interrupted")) == 3
