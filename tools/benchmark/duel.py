"""Quizlog, its peers and the limit on the same work: guesses a second, and time to a verdict."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tools.benchmark import bots
from tools.benchmark.server import BOT, HOST, line

CHANNELS = [f"#c{number}" for number in range(200)]
PLAYERS = 10
# Below the cap of 30, so that Quizlog judges and stores every one.
GUESSES_EACH = 25
VERDICTS = 300
# For what a bot loads in the background after its start.
SETTLE_SECONDS = 2.5
ANSWER = "rolling stones"


class Figures(NamedTuple):
    guesses_a_second: float
    verdict_ms: float


def members(channel: str) -> list[str]:
    return [f"{channel[1:]}p{number}" for number in range(PLAYERS)]


def guess(random: Random) -> str:
    """One or two words of random letters, so that no cache helps."""
    words = (
        random.choices(ascii_lowercase, k=random.randint(4, 9)) for _ in range(random.randint(1, 2))
    )
    return " ".join(map("".join, words))


def puzzle(channel: str) -> bytes:
    return line(HOST, BOT, f"!hint {channel} {ANSWER} : Famous rock band.")


def measure(set_up: bots.SetUp, folder: Path) -> Figures:
    random = Random(1)
    wrong = [
        line(members(channel)[player], channel, guess(random))
        for _ in range(GUESSES_EACH)
        for player in range(PLAYERS)
        for channel in CHANNELS
    ]
    right = [line(members(channel)[0], channel, ANSWER) for channel in CHANNELS]
    with bots.running(set_up, folder, CHANNELS, members, settle_seconds=SETTLE_SECONDS) as bot:
        server, send = bot.server, bot.network.send
        send(b"".join(map(puzzle, CHANNELS)))
        server.hear("[unscramble]", len(CHANNELS))
        list(server.listen(0.5))
        burst, started = b"".join(wrong + right), time.perf_counter()
        send(burst)
        seconds = server.hear("Correct", len(CHANNELS)).at - started
        verdicts = list(_verdict_times(bot))
    if (log := folder / "quizlog.db").exists():
        _check_stored(log, len(wrong))
    return Figures((len(wrong) + len(right)) / seconds, median(verdicts) * 1000)


def fsync_ms(folder: Path) -> float:
    times = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(VERDICTS):
            file.write(bytes(4096))
            started = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
            time.sleep(0.005)
    return median(times) * 1000


def report(folder: Path, runs: int) -> Iterator[str]:
    entrants = {
        "Quizlog": bots.quizlog(),
        "Bare Twisted": bots.bare(),
        "Bare Twisted, committing each reply": bots.bare("bare.db"),
    }
    if obstacle := bots.why_peers_cannot_run():
        yield f"The peers are left out: {obstacle}"
    else:
        entrants |= {"Sopel": bots.sopel, "Limnoria": bots.limnoria}
    found: dict[str, list[Figures]] = {name: [] for name in entrants}
    for _ in range(runs):
        for name, set_up in entrants.items():
            with TemporaryDirectory(dir=folder) as own:
                found[name].append(measure(set_up, Path(own)))
    middle = {name: Figures(*map(median, zip(*each, strict=True))) for name, each in found.items()}
    for name, (rate, verdict) in middle.items():
        rates = [each.guesses_a_second for each in found[name]]
        yield (
            f"{name}: {rate:,.0f} guesses a second ({min(rates):,.0f} to {max(rates):,.0f};"
            f" Quizlog does {middle['Quizlog'].guesses_a_second / rate:.2f} times that),"
            f" verdict in {verdict:.2f} ms"
        )
    yield f"One fsync: {fsync_ms(folder):.2f} ms"


def _verdict_times(bot: bots.Running) -> Iterator[float]:
    for number in range(VERDICTS):
        channel = CHANNELS[number % len(CHANNELS)]
        bot.network.send(puzzle(channel))
        bot.server.hear("[unscramble]")
        list(bot.server.listen(0.005))
        answer, started = line(members(channel)[0], channel, ANSWER), time.perf_counter()
        bot.network.send(answer)
        yield bot.server.hear("Correct").at - started


def _check_stored(log: Path, expected: int) -> None:
    with closing(sqlite3.connect(log)) as db:
        (stored,) = db.execute(
            "SELECT count(*) FROM attempts_v1 WHERE verdict = 'wrong'"
        ).fetchone()
    if stored != expected:
        raise SystemExit(f"Quizlog stored {stored} of {expected} wrong guesses")
