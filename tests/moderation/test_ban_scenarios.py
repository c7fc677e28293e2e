"""Bans: whom they hold, where, for how long, and what ends them."""

import pytest
from twisted.internet.defer import Deferred

from quizlog.history import stored_rulings
from quizlog.history.personal_data import trace
from quizlog.remote import Denied
from tests.support.books import faults, tables


@pytest.fixture
def game(world):
    """Both channels have a question open. cheat is logged in, and has played."""
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        trivia={"round_seconds": 80_000},
    )
    world.net.join("op", status="@")
    world.net.join("mod", account="mod")
    for channel in ("#games", "#other"):
        world.net.join("cheat", channel, account="cheat", address="c@cheat.test")
        world.net.join("ann", channel)
        world.say("ann", "!trivia 0", channel)
    world.say("cheat", "a guess")
    yield world
    live = tables(world.reader)
    world.rebuild()
    assert tables(world.reader) == live
    assert faults(world.config.database) == []


def scores(world, nick, channel="#games"):
    world.until("question", channel)
    asked = world.runner(channel).state.current_round
    world.say(nick, asked.question.answers[0], channel)
    return asked.number in world.runner(channel).state.card.played


def last_ruling(world):
    return stored_rulings.listed([world.reader])[-1]


def test_an_operators_ban_holds_in_their_channel_until_it_is_lifted(game):
    game.play("""
        <ann> !ban cheat too good
        <quiz> For ann: That is for channel operators and moderators. *
        <op> !ban cheat a script
        <quiz> Ruling *: cheat is banned from my games here. Reason: a script
        -quiz to op- Done: ruling *.
        <cheat> !top
        -quiz to cheat- You are banned from my games in #games.
        <cheat> !top
        <op> !bans
        -quiz to op- Bans in force in #games: 1. [* 08:00 "cheat #games" op: a script]
    """)
    assert (scores(game, "cheat"), scores(game, "cheat", "#other")) == (False, True)
    assert scores(game, "ann")
    assert game.say("op", "!unban cheat")[-2].endswith(": cheat may play again.")
    assert scores(game, "cheat")


def test_a_moderators_ban_holds_on_the_network_and_only_they_end_it(game):
    assert "on this network for 2h." in game.say("mod", "!ban cheat 2h a script")[0]
    assert (scores(game, "cheat"), scores(game, "cheat", "#other")) == (False, False)
    assert "only its moderators" in game.say("op", "!unban cheat")[0]
    assert "for moderators only" in game.say("op", f"!undo {last_ruling(game).id} no")[0]
    game.wall_offset += 7190
    assert not scores(game, "cheat")
    game.wall_offset += 20
    assert scores(game, "cheat")


def test_a_moderator_can_keep_a_ban_to_one_channel(game):
    game.say("mod", "!ban cheat here a script")
    assert (scores(game, "cheat"), scores(game, "cheat", "#other")) == (False, True)


@pytest.mark.parametrize(
    "who",
    [
        {"nick": "fresh", "address": "c@cheat.test"},
        {"nick": "fresh", "address": "x@else.test", "account": "cheat"},
        {"nick": "Cheat", "address": "x@else.test"},
    ],
)
def test_any_one_mark_is_enough_also_after_a_restart(game, who):
    game.net.quit("cheat")
    game.wait(1)
    game.say("op", "!ban cheat a script")
    game.restart()
    game.net.join(**who)
    assert not scores(game, who["nick"])
    assert scores(game, "ann")


def test_it_follows_someone_who_sheds_every_mark_while_in_sight(game):
    game.say("op", "!ban cheat nohost a script")
    game.net.log_in("cheat", None)
    game.net.rename("cheat", "angel")
    assert not scores(game, "angel")


def test_a_shared_host_is_pointed_out_and_can_be_spared(game):
    game.net.join("twin", address="c@cheat.test")
    said = game.say("op", "!ban cheat a script")
    assert "Others with the same user@host are banned too: 1." in said[-1]
    assert not scores(game, "twin")
    game.say("op", f"!undo {last_ruling(game).id} shared")
    assert "Others" not in game.say("op", "!ban cheat nohost a script")[-1]
    assert (scores(game, "cheat"), scores(game, "twin")) == (False, True)


def test_someone_who_has_never_played_can_be_banned(game):
    game.net.join("pest")
    assert "pest is banned" in game.say("op", "!ban pest 1d noise")[0]
    assert not scores(game, "pest")


def test_undoing_an_unban_brings_the_ban_back(game):
    game.say("op", "!ban cheat a script")
    game.say("op", "!unban cheat")
    game.say("op", f"!undo {last_ruling(game).id} too soon")
    assert not scores(game, "cheat")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("!ban cheat", "Type !ban player"),
        ("!ban cheat 12h", "Type !ban player"),
        ("!ban cheat 2 hours a script", "Type !ban player"),
        ("!ban nobody a script", "I know no player nobody."),
        ("!ban mod a script", "mod could lift that ban"),
        ("!ban op a script", "op could lift that ban"),
        ("!unban cheat", "cheat has no ban."),
    ],
)
def test_what_cannot_hold_is_refused(game, typed, said):
    assert said in game.say("op", typed)[0]
    assert stored_rulings.listed([game.reader]) == []


def test_the_shell_bans_on_the_network_unless_it_names_a_channel(game):
    ban = {"kind": "ban", "player": "cheat", "by": "root", "reason": "a script"}
    for wrong, why in (
        ({"duration": "1y"}, "A duration is"),
        ({"channel": "x"}, "begins with #"),
        ({"channel": "#games,#other"}, "is one word"),
        ({"channel": "#games #other"}, "is one word"),
    ):
        with pytest.raises(Denied, match=why):
            game.request("rule", ban | wrong)
    assert game.request("rule", ban | {"channel": "#Other"})["match"] is None
    assert (scores(game, "cheat"), scores(game, "cheat", "#other")) == (True, False)
    game.request("rule", ban)
    assert not scores(game, "cheat")


def test_a_ban_that_is_decided_as_the_bot_stops_finds_its_player_in_the_log(game):
    Deferred.fromCoroutine(game.bot.stop())
    game.wait(10)
    game.request("rule", {"kind": "ban", "player": "cheat", "by": "root", "reason": "a script"})
    game.restart()
    assert not scores(game, "cheat")


def test_erasing_a_player_erases_their_ban(game):
    game.say("op", "!ban cheat a script")
    found = trace(game.reader, "cheat", "home")._asdict()
    game.request("forget", {key: found[key] for key in ("players", "own", "mentions", "last_seq")})
    assert not game.reader.query("SELECT 1 FROM events WHERE personal LIKE '%cheat%'")
    assert scores(game, "cheat")


def test_a_channel_can_refuse_answers_that_come_too_soon(world):
    world = world(soonest_seconds=1)
    world.say("ann", "!trivia")
    answer = world.match.current_round.question.answers[0]
    assert world.say("fast", answer) == [
        "-quiz to fast- That came sooner than #games allows. Type it again."
    ]
    world.wait(1)
    assert world.say("fast", answer)[0].startswith("<quiz> Correct fast")
    assert [each["reason"] for each in world.events("attempt")] == ["too soon", "exact"]
