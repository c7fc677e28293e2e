"""`audit`, `disputes`, `rule`, `verify`, `rebuild` and `forget`, with no bot running."""

import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.books import tables
from tests.support.matches import hint_round


@pytest.fixture
def played(world):
    """A finished match whose first round was a race, and a second with a live round."""
    world = world(hint={"winning_score": 2})
    world.net.join("alice", account="Wonderland", address="liddell@rabbit.hole.test")
    world.tell("host", "hint Rome : City")
    world.wait(2)
    world.say("bob", "=HYPERLINK(1)\x1b[2J")
    world.say("alice", "curiouser")
    world.say("bob", "go on Alice!")
    world.net.rename("alice", "alys")
    world.net.send(
        "@time=2027-01-15T08:00:02.500Z;account=Wonderland"
        " :alys!liddell@rabbit.hole.test PRIVMSG #games :rome"
    )
    world.wait(0.04)
    world.say("bob", "rome")
    world.say("bob", "!dispute alys lagged")
    hint_round(world, "alys")
    world.first = world.matches()[0]
    hint_round(world, "bob")
    world.tell("host", "hint Zanzibar : Island")
    world.say("alys", "madagascar")
    world.kill()
    return world


def tamper(*statements):
    with closing(sqlite3.connect("quizlog.db")) as db:
        triggers = db.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall()
        db.executescript(";".join(f"DROP TRIGGER {name}" for name, _ in triggers))
        db.executescript(";".join([*statements, *(sql for _, sql in triggers)]))


def test_an_audit_has_every_attempt_as_it_was_at_that_moment(quizlog, played):
    command = f"audit {played.first.id} --round 1"
    found = json.loads(quizlog(f"{command} --json").stdout)
    assert (found["question"], found["answers"]) == ("City", ["Rome"])
    assert found["delivered_at"] == "2027-01-15T08:00:00.000Z"
    keys = ("player", "account", "verdict", "ms")
    assert [tuple(map(attempt.get, keys)) for attempt in found["attempts"]] == [
        ("bob", None, "wrong", 2000),
        ("alice", "Wonderland", "wrong", 2000),
        ("bob", None, "wrong", 2000),
        ("alys", "Wonderland", "right", 2000),
        ("bob", None, "late", 2040),
    ]
    assert found["race"] == {"first": "alys", "second": "bob", "gap_ms": 40}
    table = quizlog(command).stdout
    assert all(part in table for part in ("08:00:02.500", "40 ms ahead", "alys lagged", "\\x1b[2J"))
    rows = list(csv.DictReader(quizlog(f"{command} --csv").stdout.splitlines()))
    assert rows[0]["text"] == "'=HYPERLINK(1)\\x1b[2J"


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("audit last --round 2", "is live, and hidden"),
        ("audit last --round 99999999999999999999", "has no round"),
        ("audit nothing --round 1", "no match nothing"),
        ("verify nothing", "no match nothing"),
        ("rule void nothing --reason x", "no match nothing"),
        ("rule void last --round 9 --reason x", "has no round 9"),
        ("rule award last --round 2 --player bob --reason x", "still open"),
        ("rule award last --round 1 --player nobody --reason x", "no player nobody"),
        ("rule undo r00000 --reason x", "no ruling r00000"),
        ("rule void last --reason x --db missing.db", "missing.db: no such file"),
        ("forget nobody --network home --yes", "no player nobody on home"),
        ("forget bob --network hoem --yes", "on hoem; the log has only #games on home"),
        ("player bob --network hoem", "on hoem; the log has only #games on home"),
        ("matches --player bob --network hoem", "on hoem; the log has only #games on home"),
        ("forget bob --network home", "nothing was erased"),
    ],
)
def test_a_refusal_is_one_clear_line(quizlog, played, command, why):
    (line,) = quizlog(command, status=1).stderr.splitlines()
    assert why in line


def test_a_ruling_closes_a_dispute_and_its_undoing_opens_it_again(quizlog, played):
    def listed(command):
        return json.loads(quizlog(f"{command} --json").stdout)

    (dispute,) = listed("disputes")
    assert (dispute["match"], dispute["player"], dispute["reason"]) == (
        played.first.id,
        "bob",
        "alys lagged",
    )
    made = listed(f"rule award {played.first.id} --round 1 --player bob --reason lag --by ada")[
        "id"
    ]
    assert (listed("disputes"), listed("disputes --all")[0]["closed_by"]) == ([], made)
    assert listed("top --game hint")[0].items() >= {"player": "bob", "score": 2}.items()
    assert "round 1 is awarded to bob, by ada: lag" in quizlog(f"replay {played.first.id}").stdout
    assert f"ruling {made} is undone" in quizlog(f"rule undo {made}").stdout
    assert listed("disputes") == [dispute]
    assert [bool(each["undone_by"]) for each in listed("rulings")] == [True, False]
    assert "undone already" in quizlog(f"rule undo {made} --reason no", status=1).stderr
    assert "unchanged up to its end" in quizlog(f"verify --seal {played.first.seal}").stdout


def test_a_seal_is_checked(quizlog, played):
    first = played.first
    assert first.id in quizlog(f"verify {first.id} --seal {first.seal.upper()}").stdout
    assert "not the seal of" in quizlog(f"verify last --seal {first.seal}", 1, quiet=False).stderr
    tamper("UPDATE events SET at = at + 1 WHERE seq = 3")
    found = json.loads(quizlog(f"verify --seal {first.seal} --json", 1, quiet=False).stdout)
    assert (found["ok"], found["sealed_match"]) == (False, None)


ATTEMPT = "(SELECT min(seq) FROM events WHERE type = 'attempt')"


@pytest.mark.parametrize(
    ("statements", "told"),
    [
        (
            [f"UPDATE events SET data = replace(data, '2000', '1') WHERE seq = {ATTEMPT}"],
            "event 10: does not fit",
        ),
        (["UPDATE events SET data = x'ff' WHERE seq = 1"], "event 1: does not fit"),
        (
            [f"UPDATE events SET personal = '{{}}' WHERE seq = {ATTEMPT}"],
            "event 10: its personal part was changed",
        ),
        (
            [f"UPDATE events SET personal = NULL WHERE seq = {ATTEMPT}"],
            "event 10: its personal part was erased",
        ),
        (["DELETE FROM events WHERE seq = 10"], "event 10 is missing"),
        (
            ["DELETE FROM events WHERE seq = 10"],
            "event 11: 1 of the match's events before this one",
        ),
        (
            [
                "INSERT INTO events SELECT 999, match, 999, at, elapsed, type, version, data,"
                " subject, personal, salt, personal_digest, hash FROM events WHERE seq = 10"
            ],
            "event 999",
        ),
        (
            [
                f"UPDATE events SET seq = {new} WHERE seq = {old}"
                for old, new in ((10, -1), (12, 10), (-1, 12))
            ],
            "event 10: 2 of the match's events before this one are missing or out of order",
        ),
        (
            ["DELETE FROM events WHERE match = (SELECT match FROM events WHERE seq = 1)"],
            "all of its events are missing",
        ),
        (
            ["DELETE FROM events WHERE match != (SELECT match FROM events WHERE seq = 1)"],
            "all of its events are missing",
        ),
        (["UPDATE totals SET points = 9"], "the table totals differs"),
        (["DELETE FROM rounds WHERE round = 1"], "the table rounds lacks a row"),
        (["DROP VIEW standings_v1"], "standings_v1 was changed or dropped"),
    ],
)
def test_verify_finds_tampering_and_says_where(quizlog, played, statements, told):
    assert "events verified" in quizlog("verify").stdout
    tamper(*statements)
    assert told in quizlog("verify", status=1, quiet=False).stdout


def test_one_match_verifies_whatever_was_done_to_another(quizlog, played):
    tamper(f"UPDATE rounds SET winner = NULL WHERE match = '{played.first.id}'")
    quizlog("verify last")
    assert "round 1" in quizlog(f"verify {played.first.id}", status=1, quiet=False).stdout


def test_rebuild_mends_every_projection(quizlog, played):
    played.start()
    before = tables(played.reader)
    played.kill()
    tamper(*(f"DELETE FROM {table}" for table in before))
    assert "Rebuilt from" in quizlog("rebuild").stdout
    played.start()
    assert tables(played.reader) == before


@pytest.mark.parametrize("name", ["ALYS", "wonderland", "alice"])
def test_forget_leaves_no_byte_of_a_person_and_all_else_whole(quizlog, played, tmp_path, name):
    quizlog(f"rule award {played.first.id} --round 1 --player bob --reason alys-lagged")
    assert "Erased" in quizlog(f"forget {name} --network home --yes").stdout
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("quizlog.db*")).lower()
    for trace in ("alice", "alys", "wonderland", "liddell", "rabbit", "curiouser", "madagascar"):
        assert trace.encode() not in stored
    assert b"hyperlink" in stored
    quizlog(f"verify --seal {played.first.seal}")
    replay = quizlog(f"replay {played.first.id}").stdout
    assert "<anonymous> (erased)  [right" in replay
    assert "won by anonymous" in replay
    quizlog("rebuild")
    quizlog("verify")


def test_scripts_get_a_ruling_in_parts_and_a_damaged_one_spares_the_rest(quizlog, played):
    for points in (2, 3):
        quizlog(f"rule adjust last --player bob --points {points} --reason late --by ada")
    tamper("UPDATE events SET data = '{' WHERE type = 'dispute.raised' OR data LIKE '%nts\":2,%'")
    (listed,) = json.loads(quizlog("rulings --json").stdout)
    keys = ("kind", "player", "points", "moderator", "reason")
    assert tuple(map(listed.get, keys)) == ("adjust", "bob", 3, "ada", "late")
    assert json.loads(quizlog("disputes --json").stdout) == []


def test_a_mistyped_round_place_or_span_is_named(quizlog, played):
    huge = 10**20
    assert f"has no round {huge}" in quizlog(f"rule void last --round {huge} --reason x", 1).stderr
    assert "The log has #games on home" in quizlog("top --game hint --channel games").stderr
    assert quizlog("top --game challenger --channel #Games").stderr == ""
    assert "after" in quizlog("top --game hint --since 2027-02-01 --until 2027-01-01", 2).stderr


def test_matches_know_a_player_as_every_other_command_does(quizlog, played):
    def count(player):
        return len(json.loads(quizlog(f"matches --player {player} --json").stdout))

    assert count("account:wonderland") == 2
    assert "there is no player nobody" in quizlog("matches --player nobody", 1).stderr
    Path("old.csv").write_text("carol,1")
    quizlog("import-scores old.csv --game hint")
    assert count("carol") == 0
    quizlog("rule merge bob carol --reason same")
    assert count("carol") == 2
