"""Crashes, lost links, kicks, mutes and a log that fails: nobody pays for the bot's absence."""

import sqlite3

import pytest

from quizlog.games.hint import GAME as HINT
from quizlog_storage import writer
from quizlog_storage.records import LogError

BACK = """
    <quiz> Match * goes on after * s. [score]: [aaa - 1]
    <quiz> [unscramble]: * [hint]: City
"""


@pytest.fixture
def mid_round(world):
    def make(**options):
        made = world(hint={"timeout_loss": 1}, **options)
        made.tell("host", "hint Paris : Capital")
        made.say("aaa", "paris")
        made.tell("host", "hint Rome : City")
        made.say("bbb", "oslo")
        return made

    return make


def test_a_crash_keeps_board_puzzle_and_queue_and_restarts_the_window_in_full(mid_round):
    world = mid_round()
    world.tell("host", "hint Oslo : North")
    before = world.match.play
    world.wait(55)
    world.restart(after=50)
    assert world.match.play == before
    world.play(f"""{BACK.rstrip()}
        (59 s later)
        <host> rome
        -quiz to host- You cannot score on your own puzzle.
        <aaa> rome
        <quiz> Correct aaa: Rome [score]: [aaa - 2]
        <quiz> [unscramble]: * [hint]: North
    """)


def test_after_a_minute_the_puzzle_is_revealed_and_costs_nothing(mid_round):
    world = mid_round()
    world.restart(after=61)
    world.play("""
        <quiz> Match * goes on after 61 s. [score]: [aaa - 1]
        <quiz> The open question is void. The answer was: Rome.
    """)
    assert (world.match.play.played, list(world.match.play.board.points.values())) == (1, [1])


def test_a_voided_question_from_the_bank_is_replaced_at_no_cost(world):
    world = world()
    world.say("aaa", "!scramble 1")
    world.restart(after=61)
    world.wait(5)
    assert world.match.live_round.number == 2


def test_after_fifteen_minutes_the_match_is_abandoned_and_the_board_kept(mid_round):
    world = mid_round()
    world.restart(after=901)
    world.play("""
        <quiz> Play was interrupted for too long and is abandoned. The answer was: Rome. Match *
        <aaa> !score
        <quiz> [score]: [aaa - 1] You are number 1 of 1, with 1 point.
    """)
    assert world.matches()[0].status == "abandoned"


def test_crashing_again_does_not_restart_the_outages_clock(mid_round):
    world = mid_round()
    world.net.reachable = False
    for _ in range(3):
        world.restart(after=301)
    world.wait(0)
    assert world.matches()[0].status == "abandoned"


def test_a_clean_stop_says_so_quits_and_resumes(mid_round):
    world = mid_round()
    world.stop()
    world.play("<quiz> I have to go. Match * goes on when I am back.")
    assert world.net.received[-1][1].startswith(b"QUIT")
    world.start()
    world.play(BACK)
    assert [event["cause"] for event in world.events("match.interrupted")] == ["shutdown"]


@pytest.mark.parametrize(("fault", "cause"), [("drop", "link"), ("kick_bot", "kick")])
def test_the_bot_comes_back_by_itself(mid_round, fault, cause):
    world = mid_round()
    getattr(world.net, fault)()
    world.wait(3)
    world.play(BACK)
    assert [event["cause"] for event in world.events("match.interrupted")] == [cause]


def test_silence_on_a_half_open_link_is_not_punished(mid_round):
    world = mid_round()
    world.net.stalled = True
    world.wait(200)
    assert [event["outcome"] for event in world.events("round.closed")] == ["solved", "voided"]
    assert list(world.match.play.board.points.values()) == [1]
    assert world.match.interruption is None


def test_a_mute_interrupts_until_the_bot_is_heard_again(world):
    world = world()
    world.net.muted.add("#games")
    assert world.tell("host", "hint Rome : City") == []
    # The refusal names no cause, so the question is first tried without its formatting.
    world.wait(1)
    world.say("aaa", "rome")
    world.wait(25)
    world.net.muted.clear()
    world.net.send(":op!o@h MODE #games +v quiz")
    world.play("""
        (1 s later)
        <quiz> I can speak again.
        <quiz> Match * goes on after 26 s.
        <quiz> [unscramble]: * [hint]: City
    """)
    world.say("aaa", "rome")
    assert [event["verdict"] for event in world.events("attempt")] == ["refused", "right"]


def test_a_lasting_mute_abandons_the_match_and_the_bot_stops_trying(mid_round):
    world = mid_round()
    world.net.muted.add("#games")
    world.say("aaa", "!score")
    world.wait(1000)
    assert world.matches()[0].status == "abandoned"
    # Its last lines are kept for an hour.
    world.wait(3600)
    tried = len(world.net.received)
    world.wait(1000)
    assert all(raw.startswith(b"PING") for _, raw in world.net.received[tried:])


def test_a_result_that_the_link_lost_is_said_on_return(world):
    world = world(network={"flood": {"burst": 1, "per_second": 0.5}}, hint={"winning_score": 1})
    world.wait(7)
    world.tell("host", "hint Rome : City")
    world.heard()
    assert world.say("aaa", "rome") == []
    world.net.drop()
    world.play("""
        (10 s later)
        <quiz> Correct aaa: Rome [score]: [aaa - 1] The winner is aaa! Match * is over, seal *.
    """)


def test_one_networks_trouble_does_not_touch_another(mid_round):
    world = mid_round(networks=("home", "away"))
    world.networks["away"].reachable = False
    world.networks["away"].drop()
    world.wait(30)
    assert world.say("aaa", "rome") == ["<quiz> Correct aaa: Rome [score]: [aaa - 2]"]


def test_nothing_is_said_before_it_is_committed(mid_round):
    world = mid_round()
    world.held_writes = []
    assert world.say("aaa", "rome") + world.say("bbb", "!score") == []
    world.release_writes()
    assert [line[:20] for line in world.heard()] == ["<quiz> Correct aaa: ", "<quiz> [score]: [aaa"]


def test_a_crash_before_the_commit_loses_only_what_was_never_said(mid_round):
    world = mid_round()
    world.note_heard()
    world.held_writes = []
    world.say("aaa", "rome")
    world.restart()
    world.play(BACK)


def test_sockets_are_not_read_while_the_writer_is_behind(mid_round, monkeypatch):
    monkeypatch.setattr(writer, "BEHIND_ENTRIES", 5)
    monkeypatch.setattr(writer, "CAUGHT_UP_ENTRIES", 2)
    world = mid_round()
    world.held_writes = []
    for number in range(10):
        world.say("bbb", f"guess {number}")
    assert not world.net.reading
    world.release_writes()
    assert world.net.reading
    assert len(world.events("attempt")) == 12


@pytest.mark.parametrize("broken", [("store", "beat"), ("store",)])
def test_a_failed_commit_pauses_play_until_the_log_works_again(mid_round, monkeypatch, broken):
    def full(_):
        raise LogError("disk is full")

    world = mid_round()
    for method in broken:
        monkeypatch.setattr(world.log, method, full)
    world.play("""
        <aaa> rome
        <quiz> I cannot write my log just now, so play is paused.
        (21 s later)
        <host> /msg quiz hint Oslo : North
        -quiz to host- I cannot write my log just now, so play is paused.
    """)
    monkeypatch.undo()
    world.wait(5)
    world.play(BACK)
    assert world.say("bbb", "rome") == ["<quiz> Correct bbb: Rome [score]: [aaa - 1] [bbb - 1]"]


def test_an_exception_suspends_its_match_alone(mid_round, monkeypatch, swallowed_errors):
    world = mid_round(network={"channels": ["#games", "#other"]})
    broken = world.match.id
    world.say("ccc", "!scramble", "#other")
    with monkeypatch.context() as patch:
        patch.setitem(HINT.__dict__, "rules", lambda turn, move: 1 / 0)
        assert f"Match {broken} is suspended" in world.say("aaa", "rome")[0]
    assert broken in swallowed_errors.pop()
    answer = world.runner("#other").state.round.question.answers[0]
    assert "Correct ccc" in world.say("ccc", answer, "#other")[0]
    world.tell("host", "hint Oslo : North")
    assert "[aaa - 2]" in world.say("aaa", "oslo")[0]
    assert {match.id: match.status for match in world.matches()}[broken] == "abandoned"


@pytest.mark.parametrize("kind", ["attempt", "match.started"])
def test_an_unreadable_event_does_not_stop_the_next_start(mid_round, kind, caplog):
    world = mid_round()
    broken = world.match.id
    world.kill()
    with sqlite3.connect(world.config.database) as db:
        db.executescript("DROP TRIGGER events_are_not_changed; DROP TRIGGER events_are_only_erased")
        db.execute("UPDATE events SET data = '{' WHERE type = ?", [kind])
    db.close()
    world.start()
    assert f"Match {broken} is suspended" in world.heard()[0]
    assert f"match {broken}: event" in caplog.text
    assert world.events(kind, broken)[0]["unreadable"]
    assert "[hint]: North" in world.tell("host", "hint Oslo : North")[-1]


def test_a_match_in_a_channel_that_left_the_config_is_abandoned(mid_round):
    world = mid_round()
    world.document["networks"]["home"]["channels"] = ["#other"]
    world.restart()
    assert world.matches()[0].status == "abandoned"


def test_a_recovered_match_keeps_its_own_settings(mid_round):
    world = mid_round()
    world.document["defaults"]["hint"]["round_seconds"] = 1
    world.restart()
    world.wait(59)
    assert world.match.live_round


def test_a_quick_restart_keeps_the_question_under_a_short_resume_seconds(mid_round):
    world = mid_round(resume_seconds=3)
    world.wait(4.5)
    world.restart(after=2)
    world.play(BACK)
