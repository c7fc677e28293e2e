"""A made-up kind of stream, with an event and a table of its own, is kept like any other."""

import json
import sqlite3
from contextlib import closing

import pytest

from quizlog.eventlog import codec, projections, rebuild, streams
from quizlog.games.engine.events import Event, Place, PlayerId, Words
from quizlog.history.public_view import PublicReader
from quizlog_storage.log import Log
from quizlog_storage.migrations import PROJECTIONS, migrations
from tests.support.books import faults
from tests.support.matches import hint_round
from tests.web.visitor import Visitor

STREAM = streams.named("motto", "home", "#Games")


class MottoSet(Event, frozen=True):
    TYPE = "motto.set"
    player: PlayerId
    colour: str
    personal: Words | None = None


def create_table(db):
    db.execute("CREATE TABLE mottoes (stream TEXT, seq INTEGER PRIMARY KEY, colour TEXT)")


def project(db, row, event):
    db.execute("INSERT INTO mottoes VALUES (?, ?, ?)", [row.match, row.seq, event.colour])


def change(script):
    with closing(sqlite3.connect("quizlog.db")) as db:
        db.executescript(script)


@pytest.fixture(autouse=True)
def played(world, quizlog, monkeypatch):
    monkeypatch.setitem(codec._BY_TYPE, MottoSet.TYPE, MottoSet)
    monkeypatch.setitem(codec._PERSONAL_TYPES, MottoSet, Words)
    monkeypatch.setitem(projections._BY_TYPE, MottoSet.TYPE, [project])
    for module in (projections, rebuild):
        monkeypatch.setattr(module, "PROJECTED_TYPES", module.PROJECTED_TYPES | {MottoSet.TYPE})
    monkeypatch.setitem(PROJECTIONS, "mottoes", "stream")
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    migrations()(create_table)
    bot = world()
    hint_round(bot, "zelda")
    hint_round(bot, "ann")
    ids = dict(bot.reader.query("SELECT name, id FROM players"))
    bot.stop()
    events = [
        MottoSet(PlayerId(ids[nick]), "mauve", Words(text))
        for nick, text in (("zelda", "carpe diem"), ("ann", "beat Zelda"), ("ann", "play fair"))
    ]
    with closing(Log(bot.config.database, projections.Projections())) as log:
        log.append([codec.to_entry(STREAM, event, 1_800_000_100_000, 0) for event in events])
    return bot


def test_a_name_tells_the_kind():
    names = "k3v9x2ma", streams.LEDGER, streams.named("channel", "home", "#a:b")
    assert list(map(streams.kind_of, names)) == ["match", "ledger", "channel"]


def test_it_is_verified(quizlog):
    assert "3 events verified" in quizlog(f"verify {STREAM}").stdout
    change(
        "DROP TRIGGER events_are_not_changed; DROP TRIGGER events_are_only_erased;"
        f" UPDATE events SET at = 0 WHERE match = '{STREAM}' AND position = 2"
    )
    assert f"stream {STREAM}, event" in quizlog("verify", 1).stdout
    fault = json.loads(quizlog("verify --json", 1).stdout)["logs"][0]["faults"][0]
    assert (fault["match"], fault["stream"]) == (None, STREAM)


def test_it_is_rebuilt_and_backed_up(quizlog):
    change("DELETE FROM mottoes")
    assert "the table mottoes lacks a row" in quizlog("verify", 1).stdout
    quizlog("rebuild")
    quizlog("backup copy.db")
    assert "3 events verified" in quizlog(f"verify {STREAM} --db copy.db").stdout


def test_only_a_log_that_awaits_migration_may_lack_its_table(quizlog):
    change("DROP TABLE mottoes")
    assert "mottoes" in quizlog("verify", 1).stderr
    change("DELETE FROM _sqlite_migrations WHERE name = 'create_table'")
    assert "events verified" in quizlog("verify").stdout


def test_a_person_and_mentions_of_them_are_erased_from_it(played, quizlog):
    quizlog("forget zelda --network home --yes")
    stored = played.config.database.read_bytes().lower()
    kept = [text for text in (b"zelda", b"carpe diem", b"play fair") if text in stored]
    assert kept == [b"play fair"]
    assert faults(played.config.database) == []


def test_the_feed_gives_it_as_no_match(quizlog):
    events = map(json.loads, quizlog("events").stdout.splitlines())
    mottoes = [(e["match"], e["stream"], e["colour"]) for e in events if e["type"] == "motto.set"]
    assert mottoes == [(None, STREAM, "mauve")] * 3


def test_it_is_not_listed_exported_or_resumed(played, quizlog, tmp_path):
    assert len(json.loads(quizlog("matches --json").stdout)) == 1
    assert "there is no match" in quizlog(f"replay {STREAM}", 1).stderr
    quizlog("export out.db")
    assert b"motto" not in (tmp_path / "out.db").read_bytes()
    played.start()
    assert len(list(played.reader.rows(STREAM))) == 3


def test_the_public_sees_nothing_of_it(played, tmp_path):
    places = [Place("home", "#games"), Place("home", "#Games")]
    with closing(PublicReader(played.config.database, places)) as reader:
        assert list(reader.rows(STREAM)) == reader.query("SELECT * FROM mottoes") == []
    pages = "".join(Visitor(tmp_path, public=True).crawl("/").values())
    assert "zelda" in pages
    assert "mauve" not in pages
