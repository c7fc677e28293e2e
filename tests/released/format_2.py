"""The sample log of format 2, and the setup that it was played on.

`tests/fixtures/make_format_2_log.py` says what was played.
"""

import shutil
import sqlite3
from contextlib import closing

from quizlog.eventlog import streams
from tests.released import sample
from tests.support.banks import trivia_bank
from tests.support.nights import friday

LOG = sample.LOG.with_name("format-2.db")
# What the code that wrote the log declared of its events.
EVENTS = LOG.with_name("format-2-events.json")

# All are worth the same, so that no score depends on which one is drawn.
CODES = tuple(f"Codes: Which code opens door {n}?*key{n}" for n in range(10, 30))
# Who is in each channel, as the arguments of `FakeNetwork.join`.
PRESENT = {
    "home": [
        *(("op", channel, "@") for channel in (*sample.SERVER["channels"], "#film")),
        ("ada", "#games", "", "ada"),
        ("ann", "#games", "", "ann"),
        *((nick, "#games") for nick in ("bob", "cat", "quinn")),
        *((nick, "#quiz") for nick in ("hal", "ivy")),
        *((nick, "#hint") for nick in ("jo", "host")),
        ("kim", "#trivia"),
        *((nick, "#film") for nick in ("lea", "mia", "ned")),
    ],
    "away": [("vera", "#games", "@"), ("xavi", "#games"), ("yara", "#games")],
}


def world_options(folder):
    """Writes the banks, and returns what `World` needs to play on them."""
    return {
        **sample.world_options(folder),
        **friday(folder),
        "network": sample.SERVER | {"invites": "ops"},
        "trivia": trivia_bank(folder, *sample.TRIVIA, *CODES),
        "self_service": True,
    }


def start_on(world, log):
    """Starts the world's bot again on a copy of that log, ten seconds after its last event."""
    world.kill()
    for path in world.folder.glob("quizlog.db*"):
        path.unlink()
    shutil.copyfile(log, world.config.database)
    for network, people in PRESENT.items():
        for person in people:
            world.networks[network].join(*person)
    [(last_ms,)] = rows(world.config.database, "SELECT max(at) FROM events")
    start_at(world, last_ms / 1000 + 10)


def start_at(world, utc):
    world.wall_offset = utc - world.time.seconds()
    world.start()


def from_away(world, nick, text, to="#games"):
    world.networks["away"].say(nick, text, to)
    world.wait(0)


def rows(path, query):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as log:
        return log.execute(query).fetchall()


def event_types(path):
    return {f"{name} v{n}" for name, n in rows(path, "SELECT type, version FROM events")}


def ruling_kinds(path):
    return {kind for (kind,) in rows(path, "SELECT kind FROM rulings_v1")}


def stream_kinds(path):
    return {streams.kind_of(name) for (name,) in rows(path, "SELECT match FROM events")}
