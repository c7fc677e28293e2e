"""A result that a mute, a kick, a lost link or a crash left unsaid is said when the bot is back."""

import pytest
from twisted.internet.defer import Deferred

from quizlog_storage.log import Log
from quizlog_storage.records import LogError
from tests.support.banks import trivia_bank, wall_banks
from tests.support.matches import trivia_round, wall_round
from tests.support.network import IRCV3

VERDICT = "<quiz> Correct ann: Paris (+3, now 3) in 0.0 s, rank 1."


@pytest.fixture(params=[IRCV3, ""], ids=["echoes", "no echoes"])
def game(world, tmp_path, request):
    wall_banks(tmp_path)
    bank = trivia_bank(tmp_path, *(f"Question {number}?*Paris" for number in range(9)))
    return world(capabilities=request.param, trivia=bank)


def asked(game, rounds=3):
    game.say("ann", f"!trivia {rounds}")
    game.until("question")
    game.heard()


def verdicts(lines):
    return [line for line in lines if "Correct" in line]


def under_a_mute(game):
    game.net.muted.add("#games")
    game.say("ann", "paris")
    game.wait(25)
    game.net.muted.clear()


def as_the_bot_is_kicked(game):
    def kick_first(*line):
        del game.net._relay
        game.net.kick_bot()
        game.net._relay(*line)

    game.net._relay = kick_first
    game.say("ann", "paris")


def on_a_link_that_is_dead(game):
    game.net.write = lambda data: None
    game.say("ann", "paris")
    # More lines follow than the bot keeps track of for refusals.
    for number in range(40):
        game.say(f"visitor{number}", "!stop")
    del game.net.write
    game.net.drop()


def as_the_bot_crashes(game):
    game.held_writes = []
    game.say("ann", "paris")
    game.on_owner = lambda call: None
    game.release_writes()
    del game.on_owner
    game.kill()
    game.start()


def under_a_mute_and_two_restarts(game):
    game.net.muted.add("#games")
    game.say("ann", "paris")
    game.stop()
    game.start()
    game.wait(12)
    game.net.muted.clear()
    game.kill()
    game.start()


def as_a_commit_succeeds_and_reports_failure(game):
    def store_and_fail(*arguments):
        del game.log.store
        Log.store(game.log, *arguments)
        raise LogError("disk I/O error")

    game.log.store = store_and_fail
    game.say("ann", "paris")


def behind_a_bouncer_whose_server_refuses(game):
    def refuse_late(command, target, text):
        if "echo-message" in game.net.capabilities:
            game.net.send(f":quiz!quizlog@bot.test {command} {target} :{text}")
        game.time.callLater(0.5, game.net.send, f":server 404 quiz {target} :Cannot send (+m)")

    game.net._relay = refuse_late
    game.say("ann", "paris")
    game.wait(65)
    del game.net._relay


MISHAPS = [
    under_a_mute,
    as_the_bot_is_kicked,
    on_a_link_that_is_dead,
    as_the_bot_crashes,
    under_a_mute_and_two_restarts,
    as_a_commit_succeeds_and_reports_failure,
    behind_a_bouncer_whose_server_refuses,
]


@pytest.mark.parametrize("ann_answers", MISHAPS)
def test_a_verdict_is_said_once_and_before_the_next_question(game, ann_answers):
    asked(game)
    ann_answers(game)
    game.wait(35)
    heard = game.heard()
    assert verdicts(heard) == [VERDICT]
    assert "[Q" not in " ".join(heard[: heard.index(VERDICT)])
    assert "[Q" in " ".join(heard)


@pytest.mark.parametrize("ann_answers", MISHAPS)
def test_the_last_lines_of_a_match_are_said_with_its_seal(game, ann_answers):
    asked(game, rounds=1)
    ann_answers(game)
    game.wait(35)
    heard = " ".join(game.heard())
    assert heard.count(VERDICT) == heard.count("The winner is ann!") == 1
    assert f"is over, seal {game.reader.value('SELECT seal FROM matches')} " in heard


def test_a_verdict_that_is_swallowed_without_an_error_is_said_again(world, tmp_path):
    game = world(trivia=trivia_bank(tmp_path, "Capital?*Paris"))
    asked(game, rounds=1)
    game.net._relay = lambda *line: None
    game.say("ann", "paris")
    del game.net._relay
    game.wait(30)
    assert verdicts(game.heard()) == [VERDICT]


def test_a_verdict_that_a_filter_always_refuses_does_not_stop_the_match(game):
    def filtered(command, target, text, relay=game.net._relay):
        if "Correct" in text:
            game.net.send(f":server 404 quiz {target} :Your message has a banned word")
        else:
            relay(command, target, text)

    asked(game)
    game.net._relay = filtered
    game.say("ann", "paris")
    game.wait(40)
    interruptions = len(game.events("match.interrupted"))
    game.wait(30)
    assert len(game.events("match.interrupted")) == interruptions <= 3
    assert game.match.live_round


@pytest.mark.parametrize(("ending", "seconds"), [("kill", 25), ("stop", 0)])
def test_what_was_heard_is_not_said_again(game, ending, seconds):
    asked(game, rounds=1)
    game.say("ann", "paris")
    game.wait(seconds)
    getattr(game, ending)()
    game.start()
    assert game.heard() == []


def test_results_are_worded_after_a_crash_as_they_were_before(game):
    wall_round(game)
    game.wait(20)
    game.tell("bob", "a")
    game.tell("cat", "b")
    said = game.say("ann", "!say b")
    game.kill()
    game.start()
    assert game.heard() == said


def test_a_ruling_is_said_after_a_crash(game):
    asked(game, rounds=1)
    game.say("ann", "paris")
    game.wait(25)
    game.net.muted.add("#games")
    game.say("op", "!void 1 leaked", status="@")
    game.wait(6)
    game.kill()
    game.net.muted.clear()
    game.start()
    (line,) = game.heard()
    assert "Reason: leaked" in line


def test_a_match_that_is_voided_as_the_bot_stops_has_its_seal_said(game):
    asked(game)
    Deferred.fromCoroutine(game.bot.stop())
    game.request("rule", {"kind": "void", "match": "last", "by": "ada", "reason": "a mistake"})
    game.wait(10)
    game.restart()
    game.wait(10)
    assert f"is over, seal {game.reader.value('SELECT seal FROM matches')} " in " ".join(
        game.heard()
    )


def test_keeping_track_costs_no_commit(game, monkeypatch):
    asked(game, rounds=9)
    game.wait(5)
    monkeypatch.setattr(Log, "note", lambda *_: pytest.fail("a note had a commit of its own"))
    trivia_round(game, "ann", times=5)
    game.wait(25)
    game.heard()
    game.kill()
    monkeypatch.undo()
    game.start()
    assert verdicts(game.heard()) == []


def test_the_bots_own_line_in_a_channels_history_is_no_echo_of_a_result(world, tmp_path):
    game = world(trivia=trivia_bank(tmp_path, *(f"Question {n}?*Paris" for n in range(9))))
    asked(game)
    game.net._relay = lambda *line: None
    game.say("ann", "paris")
    del game.net._relay
    admit = game.net._admit

    def admit_with_history(channel):
        admit(channel)
        game.net.send(f":quiz!quizlog@bot.test PRIVMSG {channel} :Something from long ago")

    game.net._admit = admit_with_history
    game.net.kick_bot()
    game.wait(20)
    assert verdicts(game.heard()) == [VERDICT]
