"""Clocks start at delivery."""

import pytest

from quizlog.games.trivia.state import worth
from quizlog_storage.records import LogError
from tests.support.banks import challenger_bank, trivia_bank
from tests.support.matches import challenge
from tests.support.network import IRCV3

SLOW = {"flood": {"burst": 1, "per_second": 0.1}}


def use_up_the_pace(world):
    world.wait(45)
    assert world.say("bob", "!about")


@pytest.mark.parametrize("capabilities", [IRCV3, ""])
def test_time_in_the_outbox_does_not_shorten_the_window(world, capabilities):
    world = world(network=SLOW, capabilities=capabilities)
    use_up_the_pace(world)
    world.tell("host", "hint Rome : City")
    world.wait(10)
    assert "[unscramble]" in world.heard()[0]
    assert world.say("aaa", "oslo") == []
    world.wait(59)
    world.say("aaa", "rome")
    assert [(e["verdict"], e["ms"]) for e in world.events("attempt")] == [
        ("wrong", 0),
        ("right", 59_000),
    ]


def test_an_answer_before_the_line_is_written_is_late_for_the_round_before(world):
    world = world(network=SLOW)
    world.wait(45)
    world.tell("host", "hint Paris : Capital")
    world.tell("host", "hint Rome : City")
    world.wait(10)
    world.say("aaa", "paris")
    world.say("bbb", "rome")
    world.wait(4)
    world.say("ccc", "rome")
    attempts = [(e["player"], e["round"], e["verdict"]) for e in world.events("attempt")]
    assert attempts == [("aaa", 1, "right"), ("bbb", 1, "late")]


def test_an_answer_between_writing_and_confirmation_counts(world):
    world = world(network={"flood": {"burst": 1, "per_second": 0.1}}, capabilities="")
    world.wait(45)
    world.tell("host", "hint Rome : City")
    assert (world.match.window.written, world.match.window.until) == (True, None)
    world.say("aaa", "rome")
    assert world.events("attempt")[0]["verdict"] == "right"


def test_a_missing_confirmation_interrupts_the_match(world):
    world = world()
    world.held_writes = []
    world.tell("host", "hint Rome : City")
    world.net.stalled = True
    world.release_writes()
    world.wait(21)
    assert world.match.interruption.cause == "lag"
    world.net.stalled = False
    world.wait(10)
    assert "[hint]: City" in world.heard()[-1]


def test_a_question_that_was_stopped_in_the_outbox_is_never_asked(world):
    world = world(network=SLOW)
    use_up_the_pace(world)
    world.tell("host", "hint Rome : City")
    world.say("op", "!stop", status="@")
    world.play("""
        (60 s later)
        <quiz> Hint, match *. Type * channel. || Stopped by op. Match * is over, seal *.
    """)


def test_a_late_answer_extends_the_chain_after_the_seal(world):
    world = world(hint={"winning_score": 1})
    world.tell("host", "hint Rome : City")
    world.say("aaa", "rome")
    world.wait(0.04)
    world.say("bbb", "rome")
    last = world.replay()["events"][-1]
    assert (last["player"], last["verdict"], last["ms"]) == ("bbb", "late", 40)


def test_talk_outside_a_question_is_not_stored(world):
    world = world()
    world.say("aaa", "before")
    world.tell("host", "hint Rome : City")
    world.tell("bbb", "identify hunter2")
    world.say("aaa", "rome")
    world.wait(3.1)
    world.say("ccc", "after")
    stored = str(world.reader.query("SELECT data, personal FROM events"))
    assert not any(word in stored for word in ("before", "hunter2", "after", "bbb", "ccc"))


def test_the_servers_time_and_message_id_are_kept(world):
    world = world()
    world.tell("host", "hint Rome : City")
    world.net.send("@time=2026-01-02T03:04:05.678Z;msgid=m1 :aaa!a@a PRIVMSG #games :oslo")
    world.wait(0)
    (attempt,) = world.events("attempt")
    assert (attempt["server_time"], attempt["message_id"]) == ("2026-01-02T03:04:05.678Z", "m1")


@pytest.mark.parametrize("jump", [3600, -3600])
def test_a_jump_of_the_wall_clock_changes_no_duration(world, jump):
    world = world()
    world.tell("host", "hint Rome : City")
    world.wall_offset += jump
    world.wait(59)
    world.say("aaa", "rome")
    assert world.events("attempt")[0]["ms"] == 59_000


def test_a_clue_that_waits_costs_no_point_and_the_next_takes_its_place(world, tmp_path):
    bot = world(trivia=trivia_bank(tmp_path, "Capital of Iceland?*Reykjavik"))
    bot.say("ann", "!trivia")
    outbox = bot.channel().client.session.outbox
    outbox.hold("#games", bot.time.seconds() + 35)
    bot.wait(34)
    assert worth(bot.match) == 3
    bot.wait(2)
    (clue,) = bot.heard()
    assert clue.endswith("(1 point)")
    assert "(+1, now 1)" in bot.say("ann", "reykjavik")[0]


def test_a_reminder_for_a_window_that_has_closed_is_not_sent(world, tmp_path):
    bot = challenge(world(challenger=challenger_bank(tmp_path)))
    bot.until("answer")
    bot.heard()
    bot.channel().client.session.outbox.hold("#games", bot.time.seconds() + 20)
    bot.wait(16)
    bot.tell("ann", "1")
    bot.tell("bob", "1")
    bot.wait(5)
    said = " ".join(bot.heard())
    assert "Right answer" in said
    assert "Half time" not in said


def test_a_clue_that_was_refused_and_then_replaced_is_stored_as_sent_only_once(world, tmp_path):
    bot = world(trivia=trivia_bank(tmp_path, "Capital of Iceland?*Reykjavik"), capabilities="")
    bot.say("ann", "!trivia")
    bot.wait(15)
    bot.channel().client.session.outbox.hold("#games", bot.time.seconds() + 20)
    bot.net.send(":server NOTICE quiz :*** Message to #games throttled due to flooding")
    bot.wait(22)
    assert len(bot.events("cue.written")) == 2


@pytest.mark.parametrize("waits", [(31, 31, 31), (16, 31, 16), (1, 31, 1, 31)])
def test_each_clue_costs_a_point_whatever_clues_the_round_before_had(world, tmp_path, waits):
    bank = trivia_bank(tmp_path, *(f"Capital number {n}?*Reykjavik" for n in range(4)))
    bot = world(trivia=bank)
    bot.say("ann", "!trivia")
    for seconds in waits:
        bot.until("question")
        bot.wait(seconds)
        bot.say("ann", "reykjavik")
    worths = {1: 3, 16: 2, 31: 1}
    assert [each["points"] for each in bot.events("points.won")] == [worths[n] for n in waits]


def test_a_verdict_that_was_worded_during_a_failed_commit_is_not_said(world):
    world = world()
    world.tell("host", "hint Rome : City")

    def fail(prepared, before_commit):
        before_commit()
        raise LogError("the disk is full")

    world.log.store = fail
    assert world.say("ann", "rome") == ["<quiz> I cannot write my log just now, so play is paused."]
