"""Scheduled starts. The world's clock begins on a Friday at 08:00 UTC."""

from datetime import datetime

import pytest

from quizlog.games.engine.events import Place
from quizlog.games.engine.inputs import Command
from quizlog.games.registry import GAMES
from quizlog.history.channel_changes import changes
from quizlog.remote import Denied
from quizlog.runtime.status import survey
from quizlog_storage.records import LogError


@pytest.fixture
def planned(world):
    def make(when="daily 08:20", start="trivia 1", **defaults):
        made = world(schedule=[{"when": when, "start": start}], **defaults)
        made.net.join("op", status="@")
        return made

    return make


def at(world, time):
    """Set the wall clock, and let the bot notice."""
    moment = datetime.fromisoformat(f"{time if 'T' in time else f'2027-01-15T{time}'}Z")
    world.wall_offset = moment.timestamp() - world.time.seconds()
    world.wait(6)
    return world.heard()


def outcomes(world):
    reached = (e for e in changes(world.reader, Place("home", "#games")) if "day" in e)
    return [(each["day"][5:], each["skipped"] or "started") for each in reached]


def test_an_owner_adds_anyone_lists_and_it_starts_on_time_after_a_reminder(world):
    world(self_service=True, timezone="Europe/Berlin").play("""
        <ann> !schedule add fri 9:15 trivia 50
        <quiz> For ann: That is for the operators of #games.
        <@op> !schedule add fri 9:15 trivia 50
        <quiz> Scheduled: trivia 50, fri 09:15 (Europe/Berlin), from 2027-01-15 on.
        <op> !schedule add tomorrow 8pm hint
        <quiz> Scheduled: scramble, once on 2027-01-16 20:00 (Europe/Berlin).
        <ann> !schedule
        <quiz> Schedule (Europe/Berlin, where it is now 09:00): [1. fri 09:15: trivia 50] [2. 2027-01-16 20:00: scramble]
        <ann> !schedule remove 2
        <quiz> For ann: That is for the operators of #games.
        <op> !schedule remove 2
        <quiz> Removed: scramble, 2027-01-16 20:00.
        (299 s later)
        (2 s later)
        <quiz> Trivia starts in 10 minutes, at 09:15 CET.
        (598.9 s later)
        (0.2 s later)
        <quiz> Trivia, match *. 50 questions. Type your answers in the channel.
        <quiz> [Q1] *
    """)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("add 20:00 trivia", "as in: fri 20:00 trivia 50."),
        ("add fri 20:00", "as in: fri 20:00 trivia 50."),
        ("add today 7:00 trivia", "That time has passed: in UTC it is 2027-01-15 08:00."),
        ("add fri 20:00 chess", "I cannot start chess. Choose from: scramble, trivia"),
        ("add fri 20:00 stop", "I cannot start stop."),
        ("add fri 20:00 challenger", "This channel does not play Challenger"),
        ("add fri 20:00 trivia 500", "1 to 100 rounds"),
        ("add fri 20:00 trivia 5 knitting", "with one of:"),
        ("add sat 8:20 trivia", "The schedule has trivia 1 at that time: daily 08:20."),
        ("remove 1", "Only the bot's operator can remove that start."),
        ("remove 2", "Type !schedule remove and a number"),
    ],
)
def test_what_cannot_be_scheduled_is_explained(planned, typed, why):
    world = planned(self_service=True, games=["hint", "trivia"])
    assert why in world.say("op", f"!schedule {typed}")[0]
    assert world.reader.last_seq() == 0


def test_a_schedule_has_a_limit_and_can_be_locked(world):
    world = world(self_service=True)
    said = [world.say("op", f"!schedule add fri {h}:00 hint", status="@") for h in range(9, 24)]
    assert said[-1] == ["<quiz> For op: A schedule can have 14 starts."]
    world.document["defaults"]["locked"] = ["schedule"]
    world.reload()
    assert "Only the bot's operator" in world.say("op", "!schedule add sat 9:00 hint")[0]
    assert at(world, "09:00") == []


@pytest.mark.parametrize("start", ["scramble 2", "1vs100", "challenger different", "trivia 0"])
def test_each_game_starts_with_nobody_seated_and_replays(planned, start):
    world = planned(start=start)
    assert ", match " in at(world, "08:20")[0]
    assert (world.match.starter, world.match.seats.taken) == (None, ())
    world.restart()
    world.wait(600)
    assert [each.status for each in world.matches()] == ["finished"]
    assert not any("unreadable" in event for event in world.replay()["events"])


def test_a_scheduled_challenger_is_played_by_those_who_join(planned):
    world = planned(start="challenger")
    at(world, "08:20")
    for nick, text in (("bob", "!play"), ("bob", "!leave"), ("ann", "!play")):
        world.say(nick, text)
    assert "[Q1]" in world.say("ann", "!go")[-1]


@pytest.mark.parametrize("commits", range(4))
def test_a_crash_around_the_start_neither_misses_nor_doubles_it(planned, commits):
    world = planned()
    at(world, "08:19:50")
    world.held_writes = []
    world.wait(5)
    for _ in range(commits):
        if world.held_writes:
            world.held_writes.pop(0)()
            world.wait(0)
    world.kill()
    world.start()
    world.wait(300)
    assert (len(world.matches()), outcomes(world)) == (1, [("01-15", "started")])


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_failed_commit_neither_misses_nor_doubles_it(planned, monkeypatch, is_stored):
    world = planned()
    store = world.log.store

    def fail(prepared):
        if is_stored:
            store(prepared)
        raise LogError("the disk is full")

    with monkeypatch.context() as full:
        full.setattr(world.log, "store", fail)
        at(world, "08:19:56")
    world.wait(300)
    assert (len(world.matches()), outcomes(world)) == (1, [("01-15", "started")])


@pytest.mark.parametrize(
    ("minutes", "outcome"), [(34, "started"), (36, "more than 15 minutes late")]
)
def test_after_an_outage_it_is_made_up_for_or_skipped_and_logged(planned, caplog, minutes, outcome):
    world = planned()
    world.restart(after=minutes * 60)
    world.wait(10)
    assert outcomes(world) == [("01-15", outcome)]
    assert len(world.matches()) == (outcome == "started")
    assert ("trivia 1 of daily 08:20 is skipped" in caplog.text) == (outcome != "started")


def test_a_time_that_had_passed_when_it_was_listed_is_not_missed(planned):
    world = planned("daily 07:55")
    world.restart(after=10)
    world.wait(10)
    assert (world.matches(), outcomes(world)) == ([], [])


def test_a_reminder_is_said_once_also_over_a_restart(planned):
    world = planned()
    assert at(world, "08:13") == ["<quiz> Trivia starts in 7 minutes, at 08:20 UTC."]
    world.restart()
    assert at(world, "08:14") == []


def test_the_hour_that_the_clocks_repeat_has_one_start(planned):
    world = planned("daily 02:30", timezone="Europe/Berlin")
    for time in ("31T00:30", "31T00:40", "31T01:30"):
        at(world, f"2027-10-{time}")
        world.wait(100)
    assert outcomes(world) == [("10-31", "started")]


def test_neither_a_clock_set_back_nor_another_time_zone_repeats_a_day(planned):
    world = planned(self_service=True)
    at(world, "08:20")
    world.wait(100)
    at(world, "08:19:58")
    world.say("op", "!set timezone Atlantic/Azores")
    assert at(world, "09:10") == at(world, "09:20") == []
    at(world, "2027-01-16T09:20")
    assert outcomes(world) == [("01-15", "started"), ("01-16", "started")]


def test_a_single_start_leaves_the_schedule(world):
    world = world(self_service=True)
    world.say("op", "!schedule add today 8:05 trivia 1", status="@")
    at(world, "08:05")
    world.restart()
    assert world.say("ann", "!schedule")[-1] == "<quiz> Nothing is scheduled in #games."
    assert outcomes(world) == [("01-15", "started")]


def test_an_endless_match_gives_way_and_keeps_its_points(planned):
    world = planned(start="1vs100")
    world.say("ann", "!trivia 0")
    world.say("ann", world.match.current_round.question.answers[0])
    world.wait(5)
    world.heard()
    said = at(world, "08:20")
    assert said[0].startswith("<quiz> This match makes way for the next one. The answer was")
    assert world.match.game == "one_vs_100"
    assert "[1. ann - 3]" in world.say("ann", "!top trivia")[0]


def test_another_match_is_waited_for_and_nobody_gets_in_between(planned):
    world = planned(start="1vs100")
    world.say("ann", "!trivia 5")
    assert at(world, "08:20") == ["<quiz> 1 vs 100 starts when this match is over."]
    assert survey(world.bot).warnings == []
    world.say("op", "!stop")
    assert "in the queue already, for 1 vs 100" in world.say("ann", "!trivia")[0]
    world.wait(5)
    assert (world.match.game, outcomes(world)) == ("one_vs_100", [("01-15", "started")])


def test_it_waits_for_a_quarter_of_an_hour_and_not_if_it_is_removed(planned):
    world = planned(start="1vs100", trivia={"round_seconds": 3000})
    world.say("ann", "!trivia 5")
    at(world, "08:20")
    assert at(world, "08:35") == [
        "<quiz> The start of 1 vs 100 is called off. This match has not ended in time."
    ]
    at(world, "2027-01-16T08:20")
    world.document["defaults"]["schedule"] = []
    world.reload()
    world.say("op", "!stop")
    world.wait(10)
    assert (world.runner(), outcomes(world)) == (None, [("01-15", "more than 15 minutes late")])


def test_it_waits_for_room_like_any_start(planned):
    slow = {"channels": ["#games", "#other"], "flood": {"burst": 4, "per_second": 0.1}}
    world = planned(network=slow)
    world.wait(200)
    at(world, "08:20")
    world.wait(20)
    assert [each.channel for each in world.matches()] == ["#games"]
    world.wait(300)
    assert [each.channel for each in world.matches()] == ["#other", "#games"]


def test_a_game_that_the_channel_has_dropped_is_skipped_with_the_reason(planned):
    world = planned(self_service=True)
    world.say("op", "!set games hint")
    assert at(world, "08:10") == []
    assert at(world, "08:20") == [
        "<quiz> The scheduled start is skipped: This channel does not play Trivia, only Hint."
    ]


def test_the_shell_starts_a_match_or_queues_it(world):
    world = world()
    first = world.request("start", {"channel": "#games", "start": "trivia 0"})
    assert (first["status"], first["match"]) == ("started", world.match.id)
    assert world.request("start", {"channel": "#Games", "start": "1vs100"})["status"] == "started"
    assert world.request("start", {"channel": "#games", "start": "hint"})["status"] == "waiting"
    for channel, start, why in (
        ("#games", "trivia", "#games is number 1 in the queue already"),
        ("#games", "trivia 500", "1 to 100 rounds"),
        ("#nowhere", "trivia", "the bot is not in #nowhere"),
    ):
        with pytest.raises(Denied, match=why):
            world.request("start", {"channel": channel, "start": start})
    world.wait(100)
    assert world.match.game == "hint"


SLOW = {"channels": ["#games", "#other"], "flood": {"burst": 4, "per_second": 0.1}}


def test_an_endless_match_plays_on_while_there_is_no_room_for_the_start(world):
    world = world(network=SLOW, trivia={"round_seconds": 3000})
    world.wait(200)
    world.say("ann", "!trivia 0")
    world.wait(20)
    endless = world.match.id
    world.bot.matches.begin(
        GAMES["trivia"],
        [world.channel("#other")],
        None,
        lambda actor: Command(actor, "trivia", "5"),
    )
    assert world.request("start", {"channel": "#games", "start": "1vs100"})["status"] == "waiting"
    world.wait(10)
    assert world.match.id == endless


def test_a_start_that_found_no_room_goes_first_the_next_time(planned):
    world = planned(network=SLOW, trivia={"round_seconds": 600})
    world.wait(200)
    at(world, "08:20")
    world.wait(20)
    assert "I am too busy in other channels." in " ".join(at(world, "08:36"))
    world.wait(700)
    at(world, "2027-01-16T08:20")
    assert [each.channel for each in world.matches()] == ["#other", "#games"]


def test_hint_gives_way_however_many_puzzles_its_hosts_have(planned):
    world = planned(hint={"round_seconds": 3000})
    world.net.join("ann")
    for answer in ("Rolling Stones", "Deep Purple"):
        world.tell("ann", f"!hint #games {answer} : A band.")
    assert world.match.play.queue
    at(world, "08:20")
    assert world.match.game == "trivia"


def test_a_passing_change_of_time_zone_does_not_use_up_the_days_start(planned):
    world = planned(when="daily 20:00", self_service=True)
    at(world, "12:00")
    for zone in ("Asia/Tokyo", "Europe/Berlin"):
        world.say("op", f"!set timezone {zone}")
        world.wait(10)
    at(world, "19:00")
    assert outcomes(world) == [("01-15", "started")]


def test_the_operator_is_told_of_starts_that_a_lock_keeps_from_force(world):
    world = world(self_service=True)
    world.say("op", "!schedule add daily 20:00 trivia", status="@")
    world.document["defaults"]["locked"] = ["schedule"]
    world.reload()
    (entry,) = world.request("channels", {})["channels"]
    assert (entry["schedule"], list(entry["unused"])) == ([], ["schedule"])
