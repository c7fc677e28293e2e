"""Nobody loses by a silence that the server may have caused.

The network here drops nothing by itself: whoever a test leaves out stands for a dropped line.
"""

from unittest.mock import patch

import pytest

from quizlog_storage.log import Log
from quizlog_storage.records import LogError
from tests.support.banks import challenger_bank, trivia_bank, wall_banks

WALL = [f"p{number:02}" for number in range(20)]
SOLANUM = {
    "version": "solanum-1.0",
    "network": {"flood": {"burst": 99, "per_second": 99}, "exempt": True},
}


@pytest.fixture
def wall(world, tmp_path):
    """Makes a match whose wall has just been asked its first question."""
    wall_banks(tmp_path)

    def make(nicks=WALL, opped=False, **options):
        bot = world(**SOLANUM | options)
        if opped:
            bot.net.opped.add("#games")
            bot.restart()
        bot.say("ann", "!1vs100")
        for nick in ("ann", *nicks):
            bot.wait(1.5)
            bot.say(nick, "!play")
        bot.until("selection")
        bot.say("ann", "go")
        bot.until("wall")
        bot.heard()
        return bot

    return make


def answer(bot, nicks):
    for nick in nicks:
        bot.net.say(nick, "!say a", "quiz")
    bot.wait(0)


def chatter(bot, target="#games", lines=10):
    for number in range(lines):
        bot.net.send(f":drone{number}!d@d.test NOTICE {target} :noise")
    bot.wait(0)


def test_those_not_heard_in_a_rush_are_called_in_groups(wall):
    bot = wall()
    answer(bot, WALL[:12])
    bot.play("""
        (30 s later)
        <quiz> Half time! No answer yet from p12 p13 p14 p15 p16 p17 p18 p19. /msg quiz !say a, b or c
        <quiz> The server may have dropped your answer, p12 p13 p14 p15 p16. Send it again within 15 s: /msg quiz !say a, b or c | Others, wait for your name.
    """)
    answer(bot, WALL[12:17])
    bot.play("""
        (4.9 s later)
        (0.1 s later)
        <quiz> The server may have dropped your answer, p17 p18 p19. Send it again within 15 s: /msg quiz !say a, b or c
        <p17> /msg quiz !say a
        <p18> /msg quiz !say b
        (15 s later)
        <quiz> Your turn, ann: *
        <ann> !say a
        <quiz> Out (2): p18 p19. Still in (18): *
        <quiz> Right answer: *
    """)
    assert [[*each["called"]] for each in bot.events("window.extended")] == [WALL[12:17], WALL[17:]]


def test_without_a_rush_silence_is_wrong_at_once(wall):
    bot = wall()
    for nick in WALL[:19]:
        answer(bot, [nick])
        bot.wait(1.2)
    bot.wait(8)
    assert bot.match.window.name == "contestant"


def test_a_crowd_is_not_told_to_rush_again_at_half_time(wall):
    crowd = [f"player{number:03}" for number in range(50)]
    bot = wall(crowd)
    answer(bot, crowd[:10])
    bot.play("""
        (15 s later)
        <quiz> Half time! 40 answers are missing, and the server may have dropped some. Wait until I call your name.
    """)


def test_a_call_that_a_rush_spoils_is_repeated(wall):
    bot = wall()
    answer(bot, WALL[:18])
    bot.wait(31)
    chatter(bot, "quiz")
    bot.wait(16)
    answer(bot, WALL[18:])
    assert (bot.match.window.name, len(bot.match.live_round.picks)) == ("contestant", 20)


def test_a_rush_without_end_voids_the_question_and_puts_nobody_out(wall):
    bot = wall()
    for _ in range(30):
        chatter(bot, "quiz")
        bot.wait(5)
    assert [event["outcome"] for event in bot.events("round.closed")] == ["solved", "voided"]
    assert len(bot.match.play.wall) == 20


def test_with_ops_the_seated_are_voiced_and_no_rush_holds_them_up(wall):
    bot = wall(opped=True)
    assert {user.channels["#games"] for user in bot.net.users.values()} == {"+"}
    answer(bot, WALL[:19])
    chatter(bot, "quiz")
    bot.wait(30)
    assert bot.match.window.name == "contestant"


def test_a_voice_that_came_after_the_question_does_not_vouch_for_the_time_before(wall):
    bot = wall()
    answer(bot, WALL[:19])
    bot.net.mode("#games", "+v", WALL[19])
    bot.wait(31)
    assert "may have dropped your answer, p19." in bot.heard()[-1]


@pytest.mark.parametrize("options", [{"version": "InspIRCd-3"}, {"voice_players": False}])
def test_nobody_is_voiced_where_it_does_not_help_or_is_not_wanted(wall, options):
    bot = wall(WALL[:2], opped=True, **options)
    assert {user.channels["#games"] for user in bot.net.users.values()} == {""}


def test_a_restart_amid_the_calls_asks_everyone_who_is_left_afresh(wall):
    bot = wall()
    answer(bot, WALL[:12])
    bot.wait(31)
    bot.restart(after=2)
    assert "Wall, answer in secret within 30 s" in bot.heard()[-1]
    assert len(bot.match.unheard()) == 8


def test_a_contestant_in_a_busy_channel_is_called_again(wall):
    bot = wall(WALL[:2])
    answer(bot, WALL[:2])
    bot.heard()
    chatter(bot)
    bot.play("""
        (30 s later)
        <quiz> The server may have dropped your answer, ann. Say it again within 15 s: !say a, b or c
        <ann> !say a
        <quiz> The wall holds. *
        <quiz> Right answer: * Well done, ann!
    """)


def test_challenger_does_not_count_a_dropped_answer_as_none(world, tmp_path):
    bot = world(challenger=challenger_bank(tmp_path), **SOLANUM)
    for nick, text in (("ann", "!challenger"), ("bob", "!play"), ("ann", "!go")):
        bot.say(nick, text)
    bot.tell("ann", "!say 1")
    chatter(bot, "quiz")
    bot.wait(31)
    bot.tell("bob", "!say 1")
    assert sorted(bot.events("round.closed")[0]["right"]) == ["ann", "bob"]


def test_sign_up_stays_open_until_three_rushes_in_a_row_bring_nobody(world, tmp_path):
    wall_banks(tmp_path)
    bot = world(**SOLANUM)
    bot.say("ann", "!1vs100")
    for nick in WALL[:10]:
        bot.say(nick, "!play")
    bot.wait(90)
    call = (
        "<quiz> The server may have dropped some lines. Not signed up yet? Type !play within 15 s."
    )
    assert bot.heard()[-1] == call
    for nick in WALL[10:]:
        bot.say(nick, "!play")
    bot.wait(16)
    for _ in range(3):
        assert bot.heard()[-1] == call
        bot.wait(5)
        chatter(bot)
        told = len(bot.net.said)
        while len(bot.net.said) == told:
            bot.wait(1)
    assert [each.get("fruitless", 0) for each in bot.events("window.extended")] == [0, 0, 1, 2]
    assert (bot.match.window.name, len(bot.match.seats.taken)) == ("selection", 20)


def test_a_rush_of_private_lines_keeps_sign_up_open(world, tmp_path):
    wall_banks(tmp_path)
    bot = world(**SOLANUM)
    bot.say("ann", "!1vs100")
    for nick in WALL[:10]:
        bot.net.join(nick)
        bot.tell(nick, "!play")
    bot.wait(90)
    assert "Not signed up yet?" in bot.heard()[-1]


@pytest.mark.parametrize("opped", [False, True])
def test_a_rush_at_another_connections_nick_counts_whoever_is_voiced_here(wall, opped):
    network = SOLANUM["network"] | {"connections": 2, "channels": ["#games", "#other"]}
    bot = wall(opped=opped, network=network)
    for nick in WALL[:19]:
        bot.net.sides["quiz2"].send(f":{nick}!{nick}@{nick}.test PRIVMSG quiz2 :!say a")
    bot.wait(31)
    assert "may have dropped your answer, p19." in bot.heard()[-1]


def test_a_raced_question_gets_one_more_chance_and_keeps_its_clock(world, tmp_path):
    bot = world(trivia=trivia_bank(tmp_path, "Capital of Italy?*Rome"), **SOLANUM)
    bot.say("ann", "!trivia 2")
    chatter(bot)
    bot.wait(44)
    bot.heard()
    bot.play("""
        (1 s later)
        <quiz> The server may have dropped some lines. Say your answer again within 15 s.
        (2 s later)
        <ann> rome
        <quiz> Correct*
    """)
    assert bot.events("attempt")[0]["ms"] == 47_000
    for _ in range(17):
        chatter(bot)
        bot.wait(5)
    assert [event["outcome"] for event in bot.events("round.closed")] == ["solved", "timeout"]


def test_a_rush_that_the_bot_was_away_for_is_reckoned_with(wall):
    bot = wall(WALL[:2])
    answer(bot, WALL[:2])
    bot.restart(after=2)
    bot.wait(30)
    assert "may have dropped your answer, ann." in bot.heard()[-1]


def test_a_rush_is_reckoned_with_if_the_bot_joins_while_it_cannot_write(wall):
    bot = wall(WALL[:2])
    answer(bot, WALL[:2])
    bot.note_heard()
    bot.kill()
    bot.wait(2)
    with patch.object(Log, "store", side_effect=LogError("database or disk is full")):
        bot.start()
        bot.wait(1)
        assert bot.channel().is_joined
        assert not bot.bot.matches.running
    bot.wait(36)
    assert "may have dropped your answer, ann." in bot.heard()[-1]
