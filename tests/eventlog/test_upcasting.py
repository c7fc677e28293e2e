"""Rows of an earlier version read exactly as if the newest had been stored."""

import json

import pytest
from msgspec.structs import replace

from quizlog.eventlog import codec
from quizlog.games.engine.events import (
    Attempted,
    PlayerId,
    PlayerSeen,
    PointsWon,
    RoundClosed,
    RoundPosed,
    Words,
)
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.audit import audit
from quizlog.history.personal_data import trace
from quizlog_storage import chain
from quizlog_storage.log import Log
from tests.support.banks import trivia_bank
from tests.support.books import faults, tables
from tests.support.world import World
from tests.web.visitor import Visitor

CHANGED = Attempted, PlayerSeen, PointsWon, Ruled
GUESS = Attempted(1, PlayerId("p"), 5, "right", "exact", personal=Words("secret"))


def missing_steps(kind):
    return set(range(1, kind.VERSION)) - set(kind.UPCASTS)


def respelled(fields, spell):
    spelled = {spell(key): value for key, value in fields.items() if key != "personal"}
    if "personal" in fields:
        spelled["personal"] = respelled(fields["personal"], spell)
    return spelled


def as_version_1(entry):
    """The made-up version 1 has every field's name in capitals."""
    if entry.type not in {kind.TYPE for kind in CHANGED}:
        return entry
    data, personal = (
        text and json.dumps(respelled(json.loads(text), str.upper))
        for text in (entry.data, entry.personal)
    )
    return replace(entry, version=1, data=data, personal=personal)


def stored(entry):
    return chain.link([entry], 0, {}, lambda _: chain.START)[0]


@pytest.fixture
def version_2(monkeypatch):
    for kind in CHANGED:
        monkeypatch.setattr(kind, "VERSION", 2)
        monkeypatch.setattr(kind, "UPCASTS", {1: lambda old: respelled(old, str.lower)})


def test_every_event_can_be_read_from_each_earlier_version():
    assert [kind for kind in codec.EVENT_TYPES if missing_steps(kind)] == []
    assert len({kind.TYPE for kind in codec.EVENT_TYPES}) == len(codec.EVENT_TYPES)


def test_a_missing_step_is_noticed(version_2, monkeypatch):
    monkeypatch.setattr(Attempted, "VERSION", 3)
    assert missing_steps(Attempted) == {2}


def test_the_views_know_the_versions_that_they_read():
    """SQL tools cannot upcast. Migrate the `_v1` views to read the new version, then note it."""
    assert {kind.VERSION for kind in (Attempted, RoundPosed, RoundClosed, Ruled)} == {1}


def test_steps_are_taken_in_order(version_2, monkeypatch):
    row = stored(as_version_1(codec.to_entry("m", GUESS, 0, 0)))
    steps = Attempted.UPCASTS | {2: lambda old: old | {"ms": old["ms"] * 10}}
    monkeypatch.setattr(Attempted, "VERSION", 3)
    monkeypatch.setattr(Attempted, "UPCASTS", steps)
    assert codec.from_row(row) == replace(GUESS, ms=50)
    assert codec.from_row(replace(row, personal=None)) == replace(GUESS, ms=50, personal=None)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ({"version": 3}, "does not know version 3"),
        ({"version": 0}, "does not know version 0"),
        ({"version": "x"}, "does not know version x"),
        ({"type": "other"}, "does not know version 1"),
        ({"data": "secret"}, "does not fit version 1"),
        ({"data": "[]"}, "does not fit version 1"),
        ({"data": "{}"}, "missing required field"),
    ],
)
def test_a_newer_or_damaged_row_is_unreadable(version_2, damage, said):
    row = stored(as_version_1(codec.to_entry("m", GUESS, 0, 0)))
    with pytest.raises(codec.UnreadableEvent, match=said):
        codec.from_row(replace(row, **damage))


def play(folder):
    """Returns what was said and what readers see, and the versions of the stored attempts."""
    folder.mkdir()
    bot = World(folder, trivia=trivia_bank(folder, "KAOS: Colours*red*green*blue"))
    try:
        bot.net.join("op", status="@")
        bot.net.join("bob", account="robert")
        bot.say("ann", "!trivia kaos")
        for nick, text in (("ann", "ask robert"), ("bob", "red"), ("ann", "green")):
            bot.wait(1)
            bot.say(nick, text)
        bot.restart(after=5)
        said = bot.heard() + bot.say("bob", "blue")
        bot.wait(3)
        bot.tell("host", "!hint #games Rome : City")
        for nick, text in (("ann", "oslo"), ("bob", "rome"), ("op", "!award 1 ann lag")):
            bot.wait(1)
            said += bot.say(nick, text)
        before = tables(bot.reader)
        bot.rebuild()
        assert tables(bot.reader) == before
        assert faults(bot.config.database) == []
        guest, matches = Visitor(folder, public=True), bot.matches()
        seen = {
            "said": [line for line in said if "eal " not in line],
            "rounds": before["rounds"],
            "totals": before["totals"],
            "replays": [bot.replay(match.id)["events"] for match in matches],
            "audits": [audit(match, 1).as_json() for match in matches],
            "public": [guest.json(f"/api/matches/{match.id}")["events"] for match in matches],
            "traces": trace(bot.reader, "account:robert", "home"),
        }
        return seen, bot.reader.query("SELECT DISTINCT version FROM events WHERE type = 'attempt'")
    finally:
        bot.kill()


def test_old_rows_resume_replay_and_rebuild_as_new_ones_do(version_2, tmp_path, monkeypatch):
    new, new_versions = play(tmp_path / "new")
    prepare = Log.prepare
    monkeypatch.setattr(
        Log, "prepare", lambda log, entries: prepare(log, list(map(as_version_1, entries)))
    )
    old, old_versions = play(tmp_path / "old")
    assert (old_versions, new_versions) == ([(1,)], [(2,)])
    assert old == new
    assert "The answer was: red, green, blue." in old["said"][1]
    assert [len(each["attempts"]) for each in old["audits"]] == [2, 4]
    assert len(old["traces"].mentions) == 1
    public = json.dumps(old["public"])
    assert [text for text in ("green", "oslo", "robert") if text in public] == ["green"]
