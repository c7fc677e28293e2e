"""A log of 10 million events against one of 100,000: what must not slow down, and what may."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import astuple

from quizlog.eventlog.projections import Projections
from quizlog.history.ratings import stored
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import Entry, Row
from tools.benchmark import bots, duel
from tools.benchmark.server import HOST, line

SIZES = (100_000, int(os.environ.get("EVENTS", 10_000_000)))
CHANNELS = [f"#c{number}" for number in range(20)]
ROUNDS = 10
WRONG_A_ROUND = 10

_BATCH = 20_000


def report(folder: Path, runs: int) -> Iterator[str]:
    played = play(folder)
    timers = []
    for size in SIZES:
        (own := folder / str(size)).mkdir()
        match = fill(own / "quizlog.db", played, size)
        yield f"{size:,} events take {(own / 'quizlog.db').stat().st_size / size:.0f} bytes each"
        seconds, mib = timed(own, "ratings --game hint")
        yield f"  ratings, with none stored: {seconds:.1f} s, {mib:.0f} MiB at most"
        # The rebuild stores the ratings, which the rest then read or check.
        for command in ("rebuild", "verify"):
            seconds, mib = timed(own, command)
            yield f"  {command}: {size / seconds:,.0f} events a second, {mib:.0f} MiB at most"
        yield f"  {_stored_ratings(own / 'quizlog.db'):,} ratings are stored"
        timers.append(_steady(own, match))
    for name in timers[0]:
        # In turns, since a shared machine's speed changes from one minute to the next.
        turns = [[each[name]() for each in timers] for _ in range(2 * runs + 1)]
        small, large = map(median, zip(*turns, strict=True))
        yield f"{name}: {small * 1000:.0f} ms, then {large * 1000:.0f} ms ({large / small:.2f}x)"


def timed(folder: Path, command: str) -> tuple[float, float]:
    """The seconds and the peak memory of a whole command."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [*bots.QUIZLOG, *command.split()],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    mib = bots.reap(process)
    if process.returncode:
        raise SystemExit(f"quizlog {command} failed")
    return time.perf_counter() - started, mib


def _stored_ratings(path: Path) -> int:
    with closing(Reader(path)) as reader:
        count = reader.value("SELECT count(*) FROM ratings")
        if not count or stored.progress(reader).rated != reader.last_seq():
            sys.exit("the rebuild did not store all ratings")
    return int(count)


def _steady(folder: Path, match: str) -> dict[str, Callable[[], float]]:
    commands = (
        "--help",
        "matches",
        f"replay {match}",
        f"audit {match} --round 5",
        "top --game hint",
        "ratings --game hint",
    )
    player = duel.members(CHANNELS[0])[-1]
    return {
        "restart": partial(_restart, folder),
        **{each.split()[0]: partial(_seconds, folder, each) for each in commands},
        "match page": partial(_page, folder, f"/matches/{match}", match),
        "player's page": partial(_page, folder, f"/players/{player}", "Rating in Hint"),
    }


def _seconds(folder: Path, command: str) -> float:
    return timed(folder, command)[0]


def _restart(folder: Path) -> float:
    """Until every channel's open puzzle is asked again."""
    with bots.running(bots.quizlog(), folder, CHANNELS, duel.members) as bot:
        bot.network.send(
            b"".join(line(HOST, channel, "!stop") + duel.puzzle(channel) for channel in CHANNELS)
        )
        list(bot.server.listen(0.5))
    started = time.perf_counter()
    with bots.running(bots.quizlog(), folder, CHANNELS, duel.members, settle_seconds=0) as bot:
        return bot.server.hear("[unscramble]", len(CHANNELS)).at - started


def _page(folder: Path, path: str, shows: str) -> float:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [*bots.QUIZLOG, "web", "--port", str(port)]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            for _ in range(200):
                try:
                    # The first request of a process compiles its templates.
                    return [_get(port, path, shows) for _ in range(2)][1]
                except ConnectionRefusedError:
                    time.sleep(0.05)
            sys.exit("quizlog web did not start")
        finally:
            process.kill()


def _get(port: int, path: str, shows: str) -> float:
    started = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        if response.status != 200 or shows.encode() not in response.read():
            sys.exit(f"{path} gave {response.status}, and does not show {shows}")
    return time.perf_counter() - started


def play(folder: Path) -> list[Row]:
    """A real match of Hint in each channel."""
    random = Random(1)
    with bots.running(bots.quizlog(), folder, CHANNELS, duel.members) as bot:
        for channel in CHANNELS:
            for _ in range(ROUNDS):
                bot.network.send(duel.puzzle(channel))
                bot.server.hear("[unscramble]")
                for text in (*(duel.guess(random) for _ in range(WRONG_A_ROUND)), duel.ANSWER):
                    bot.network.send(line(random.choice(duel.members(channel)), channel, text))
                bot.server.hear("Correct")
            bot.network.send(line(HOST, channel, "!stop"))
            bot.server.hear("is over")
    with closing(Reader(folder / "quizlog.db")) as reader:
        return reader.page(0, reader.last_seq())


def fill(path: Path, played: list[Row], size: int) -> str:
    """Append those matches again and again under new ids, and return one id from the middle."""
    random, copies = Random(2), size // len(played) + 1
    entries: list[Entry] = []
    with closing(Log(path, Projections())) as log:
        for copy in range(copies):
            ids = {
                match: f"m{random.getrandbits(40):010x}"
                for match in dict.fromkeys(row.match for row in played)
            }
            ago = (copies - copy) * 600_000
            entries += (Entry(ids[row.match], row.at - ago, *astuple(row)[4:10]) for row in played)
            if copy == copies // 2:
                middle = ids[played[0].match]
            if len(entries) > _BATCH or copy == copies - 1:
                log.append(entries)
                entries = []
    return middle
