"""Flags in a running bot: listed, told as news, cleared and closed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from twisted.internet.defer import Deferred

from quizlog.cli.main import main
from quizlog.eventlog import streams
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import people
from quizlog.history.flags import follower, listing
from quizlog.history.flags.evidence import evidence
from quizlog.moderation import named_flags
from quizlog.remote import Denied
from tests.support.banks import challenger_bank, trivia_bank
from tests.support.books import faults
from tests.support.matches import challenge

DAY = 86_400
RELEASED_LOG = Path(__file__).parents[2] / "fixtures" / "format-1-full.db"


class Told(dict):
    """Stands in for a channel's news, and keeps count even when the moderators are told."""

    total = 0

    def __missing__(self, key):
        return 0

    def __setitem__(self, key, value):
        self.total += key == "flags"


@pytest.fixture
def game(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = world(
        network={"moderators": ["account:mod"], "channels": ["#games", "#other"]},
        challenger=challenger_bank(tmp_path),
    )
    world.net.join("op", status="@")
    world.net.join("mod", account="mod")
    world.channel().news = Told()
    return world


def solve(world, times, nick="cheat", seconds=0.06, channel="#games"):
    for _ in range(times):
        word = f"word{world.reader.last_seq()}"
        world.tell("host", f"!hint {channel} {word} : Puzzle")
        world.wait(seconds)
        world.say(nick, word, channel)


def flags(world, **options):
    return listing.flags(world.reader, **options).flags


def news(world):
    world.wait(5)
    world.heard()
    return world.channel().news.total


def quizlog(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def last_ruling(world):
    return world.reader.value("SELECT id FROM rulings ORDER BY seq DESC")


def test_a_script_is_flagged_once_and_keeps_its_id_and_its_points(game):
    solve(game, 5)
    assert (news(game), flags(game)) == (0, [])
    solve(game, 1)
    (flag,) = flags(game)
    assert news(game) == 1
    solve(game, 6, seconds=0.08)
    assert news(game) == 1
    game.play(f"""
        <op> !flags
        -quiz to op- Open flags in #games: 1. [{flag.id} 08:00 cheat: 12 right answers too fast to read and type, in 60 to 80 ms ({game.match.id} Q1 Q2 Q3 Q4 Q5 Q6 Q7 Q8 Q9 Q10 …)]
        <ann> !flags
        <quiz> For ann: *
        <mod> /msg quiz flags #other
        -quiz to mod- Open flags in #other: 0.
    """)
    assert game.reader.value("SELECT sum(points) FROM points") == 12


def test_the_command_line_needs_no_bot(game):
    solve(game, 6)
    (flag,), match = flags(game), game.match.id
    game.stop()
    (listed,) = json.loads(quizlog("flags --db quizlog.db --json").stdout)
    assert listed == {
        "id": flag.id,
        "at": "2027-01-15T08:00:00.360Z",
        "player": "cheat",
        "player_id": flag.player_id,
        "network": "home",
        "channel": "#games",
        "kind": "fast",
        "evidence": "6 right answers too fast to read and type, in 60 to 60 ms",
        "matches": [match],
        "rounds": [{"match": match, "round": n, "ms": 60} for n in range(1, 7)],
        "answers": 6,
        "wrong": 0,
        "least_ms": 60,
        "most_ms": 60,
        "follows": None,
        "closed_by": None,
    }
    assert quizlog("flags --csv --channel #GAMES").stdout.splitlines() == [
        "id,at,player,network,channel,kind,evidence,matches,closed_by",
        f'{flag.id},{flag.at},cheat,home,#games,fast,"{evidence(flag)}",{match},',
    ]
    assert quizlog(f"flags {flag.id}").stdout.splitlines()[-1].split() == [match, "6", "60"]
    assert "there is no flag f-1" in quizlog("flags f-1", status=1).stderr
    assert "Nothing has been played there" in quizlog("flags --channel #gmaes").stderr
    made = json.loads(quizlog(f"rule clear {flag.id} --reason test --json").stdout)
    assert quizlog("flags --json").stdout == "[]\n"
    assert json.loads(quizlog("flags --all --json").stdout)[0]["closed_by"] == made["id"]


def test_a_log_of_the_release_has_flags(tmp_path):
    log = shutil.copy(RELEASED_LOG, tmp_path)
    listed = json.loads(quizlog(f"flags --db {log} --json").stdout)
    assert [(each["id"], each["player"], each["answers"]) for each in listed] == [
        ("f-235", "ann", 13),
        ("f-302", "Robert", 14),
    ]
    assert Path(log).read_bytes() == RELEASED_LOG.read_bytes()


def test_clearing_fresh_evidence_and_undoing(game):
    solve(game, 8)
    (first,) = flags(game)
    assert news(game) == 1
    game.play(f"""
        <op> !clear {first.id} cheat was testing for us
        <quiz> Ruling *: a flag is cleared.
        -quiz to op- Done: ruling *
        <op> !clear {first.id} again
        <quiz> For op: Flag {first.id} is closed already, by ruling *
    """)
    ruling = last_ruling(game)
    solve(game, 5)
    assert (news(game), flags(game)) == (1, [])
    solve(game, 1)
    (second,) = flags(game)
    assert [each.round for each in second.rounds] == [9, 10, 11, 12, 13, 14]
    assert news(game) == 2
    game.play(f"""
        <op> !undo {ruling} too hasty
        <quiz> Ruling *: ruling {ruling} is undone. *
        -quiz to op- Done: ruling *
    """)
    solve(game, 1)
    assert [(each.id, each.answers) for each in flags(game)] == [(first.id, 15)]
    assert listing.find(game.reader, second.id).id == first.id
    assert news(game) == 2
    game.rebuild()
    assert faults(game.config.database) == []


def test_clearing_leaves_another_kind_open(game):
    solve(game, 6)
    solve(game, 10, seconds=3)
    fast, even = flags(game)
    assert evidence(even) == "10 right answers at too even times, in 3000 to 3000 ms"
    game.say("op", f"!clear {fast.id} fine")
    assert flags(game) == [even]


def test_operators_clear_only_in_their_own_channel(game):
    game.net.join("host", "#other")
    solve(game, 6, channel="#other")
    (flag,) = flags(game)
    assert "moderators" in game.say("op", f"!clear {flag.id} mine")[0]
    grounds = {"by": "ada", "reason": "r", "network": "elsewhere"}
    with pytest.raises(Denied, match="There is no flag"):
        game.request("rule", {"kind": "clear", "flag": flag.id, **grounds})
    assert flags(game) == [flag]
    game.say("mod", f"!clear {flag.id} checked")
    assert "moderators" in game.say("op", f"!undo {last_ruling(game)} mine")[0]
    assert flags(game) == []


@pytest.mark.parametrize("typed", ["f-999999999999999999", "f-0", "d-3", "';--"])
def test_an_id_that_names_no_flag(game, typed):
    solve(game, 6)
    assert game.say("op", f"!clear {typed} why") == [f"<quiz> For op: There is no flag {typed}."]


@pytest.mark.parametrize(
    ("kind", "stream", "channel", "name", "is_closed"),
    [
        ("disqualify", "ledger", "#games", "cheat", True),
        ("disqualify", "ledger", "#games", "host", False),
        ("disqualify", "ledger", "#other", "cheat", False),
        ("ban", "ledger", "#other", "cheat", True),
        ("ban", streams.named("bans", "home", "#games"), "#games", "cheat", True),
        ("ban", streams.named("bans", "home", "#other"), "#other", "cheat", False),
    ],
)
def test_a_ban_or_a_disqualification_closes_a_flag(game, kind, stream, channel, name, is_closed):
    solve(game, 6)
    (player,) = people.called(game.reader, name)
    game.bot.store.append(stream, [Ruled("r11111", kind, "home", (channel,), player=player.id)])
    game.wait(0)
    (flag,) = flags(game, include_closed=True)
    assert flag.closed_by == ("r11111" if is_closed else None)


def test_an_id_gives_the_player_and_the_matches(game):
    played = []
    for _ in range(2):
        solve(game, 3)
        played.append(game.match.id)
        game.say("op", "!stop")
    (flag,), found = flags(game), []
    asked = named_flags.flag_called(game.bot.moderation, "home", flag.id.upper())
    Deferred.fromCoroutine(asked).addBoth(found.append)
    game.wait(0)
    assert (found[0].player_id, found[0].matches) == (
        people.called(game.reader, "cheat")[0].id,
        played,
    )
    assert named_flags.is_flag_id(flag.id)
    assert not named_flags.is_flag_id("cheat")


def test_a_live_round_shows_in_no_flag(game):
    challenge(game, ("ann", "bob"))
    for _ in range(9):
        game.until("answer")
        before = flags(game)
        game.tell("ann", "!say 1")
        seq = game.reader.last_seq()
        assert news(game) == bool(before)
        assert flags(game) == before
        assert listing.place_of(game.reader, f"f-{seq}") is None
        assert game.say("op", f"!clear f-{seq} x")[0].endswith(f"There is no flag f-{seq}.")
        game.tell("bob", "!say 2")
        game.wait(2.5)
    assert [(each.player, each.answers) for each in flags(game)] == [("ann", 9)]


def test_private_picks_that_follow_another_player(game):
    challenge(game, ("ann", "bob"))
    for n, seconds in enumerate((2, 9, 4, 12, 3, 7, 14, 5, 10, 6)):
        game.until("answer")
        game.wait(seconds)
        game.tell("ann", f"!say {1 + n % 3}")
        game.wait(0.8)
        game.tell("bob", f"!say {1 + n % 3}")
    (flag,) = flags(game)
    assert (flag.player, flag.kind, news(game)) == ("bob", "follows", 1)
    assert evidence(flag) == (
        "10 private picks the same as ann's and 800 to 800 ms later, 6 of them wrong"
    )


def test_the_script_that_loses_the_race_is_flagged_too(world, tmp_path):
    bank = trivia_bank(tmp_path, *(f"Question {n}?*answer{n}" for n in range(20)))
    game = world(trivia=bank | {"pause_seconds": 1})
    game.say("ann", "!trivia")
    for _ in range(6):
        game.until("question")
        answer = game.match.round.question.answers[0]
        game.say("ann", answer)
        game.say("bob", answer)
    assert [each.player for each in flags(game)] == ["ann", "bob"]


def test_a_restart_loses_no_evidence_and_repeats_no_news(game):
    for times, told in ((4, 0), (2, 1), (3, 0)):
        game.restart()
        game.channel().news = Told()
        solve(game, times)
        assert news(game) == told


def test_the_check_waits_its_turn_and_catches_up_in_steps(game, monkeypatch):
    monkeypatch.setattr(follower, "_NEW_EVENTS", 7)
    game.held_reads = []
    for _ in range(6):
        solve(game, 1)
        assert news(game) == 0
    # One for the flags, and one for the ratings.
    assert len(game.held_reads) == 2
    game.release_reads()
    assert game.channel().news.total == 1
    game.wait(5)
    game.held_reads = []
    game.wait(60)
    assert game.held_reads == []


@pytest.mark.parametrize(("limit", "value"), [("_PAST_EVENTS", 10), ("_PAST_CHANNELS", 1)])
def test_after_a_start_the_channels_are_read_a_few_at_each_beat(game, monkeypatch, limit, value):
    monkeypatch.setattr(follower, limit, value)
    game.net.join("host", "#other")
    game.net.join("host", "#games")
    game.held_reads = []
    solve(game, 10, seconds=3, channel="#other")
    solve(game, 10, "ann", seconds=3)
    game.release_reads()
    assert game.channel().news.total == 0
    assert [news(game), news(game)] == [1, 1]


def test_the_follower_keeps_no_entry_for_a_match_that_has_ended(game):
    following = follower.Follower(0)
    solve(game, 3)
    game.tell("host", "!hint #games running : Puzzle")
    game.wait(1)
    following.step(game.reader)
    assert len(following._places) == 1


def test_a_forgotten_player_has_no_flags(game):
    solve(game, 6)
    game.stop()
    quizlog("forget cheat --network home --yes")
    assert quizlog("flags --all --json").stdout == "[]\n"


def test_the_span_is_bounded_and_ids_do_not_depend_on_it(game, monkeypatch):
    ids = []
    for days in (40, 1, 0):
        solve(game, 6)
        game.say("op", "!stop")
        ids.append(flags(game)[-1].id)
        game.wall_offset += days * DAY + 60
    game.stop()

    def listed(options=""):
        result = quizlog(f"flags --json {options}")
        return [each["id"] for each in json.loads(result.stdout)], result.stderr

    left_out = "Flags before {} are left out: --since lists them.\n".format
    assert listed() == (ids[1:], left_out("2027-01-26 00:00"))
    assert listed("--since 2027-01-01") == (ids, "")
    assert listed("--since 2027-02-25") == (ids[2:], "")
    assert listed(ids[0]) == (ids[:1], "")
    monkeypatch.setattr(listing, "MOST_EVENTS", 10)
    assert listed() == (ids[2:], left_out("2027-02-25 08:02"))


@pytest.mark.parametrize("damage", ["'{'", "x'ff00'", "CAST(x'22ff22' AS TEXT)"])
def test_a_damaged_attempt_is_passed_over(game, damage):
    solve(game, 8)
    game.stop()
    with closing(sqlite3.connect("quizlog.db")) as db, db:
        db.execute("DROP TRIGGER events_are_not_changed")
        db.execute("DROP TRIGGER events_are_only_erased")
        last = "SELECT max(seq) FROM events WHERE type = 'attempt'"
        db.execute(f"UPDATE events SET data = {damage} WHERE seq = ({last})")
    assert json.loads(quizlog("flags --json").stdout)[0]["answers"] == 7
