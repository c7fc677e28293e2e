"""The longest wait for a verdict during each kind of upkeep, on a log of 10 million events."""

import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from quizlog.history.ratings import stored
from quizlog.history.score_imports import MOST_SCORES
from quizlog_storage.reader import Reader
from tools.benchmark import bots, duel, growth
from tools.benchmark.server import HOST, line

EVENTS = growth.SIZES[-1]
QUESTIONS = 100_000

# The scores are imported in a channel in which nothing is played.
_ASIDE, *_PLAYED = growth.CHANNELS
_REST_SECONDS = 0.02
# Until the WAL is folded in and the files are gone, an upkeep may still delay play.
_AFTERWARDS_SECONDS = 1.0
_PATIENCE_SECONDS = 600.0
_PAUSE = "I am tidying my log"


class Wait(NamedTuple):
    """`stolen` is the processor time that a virtual machine's host took away meanwhile."""

    seconds: float
    stolen: float


class Play:
    """Solves one puzzle after another, and times the bot's every answer."""

    def __init__(self, bot: bots.Running, folder: Path) -> None:
        self._bot = bot
        self._folder = folder
        self._channels = cycle(_PLAYED)
        self._heard: list[str] = []
        self.printed = ""

    def beside_command(self, command: str) -> str:
        with subprocess.Popen(
            [*bots.QUIZLOG, *command.split()], cwd=self._folder, stdout=subprocess.PIPE, text=True
        ) as process:
            found = self.until(lambda: process.poll() is not None)
            self.printed = process.communicate()[0]
        if process.returncode:
            raise SystemExit(f"quizlog {command} failed")
        return found

    def beside_line(self, text: str, reply: str) -> str:
        self._bot.network.send(line(HOST, _ASIDE, text))
        return self.until(partial(self._was_said, reply))

    def beside_rating(self) -> str:
        """Until the stored ratings have caught up with what the log holds now."""
        with closing(Reader(self._folder / "quizlog.db")) as reader:
            last = reader.last_seq()
            return self.until(lambda: stored.progress(reader).rated >= last)

    def beside_nothing(self, seconds: float) -> str:
        end = time.perf_counter() + seconds
        return self.until(lambda: time.perf_counter() > end)

    def until(self, is_done: Callable[[], bool]) -> str:
        self._heard.clear()
        started, waits, paused = time.perf_counter(), [], 0.0
        while not is_done():
            waits += self._round()
            paused += self._sit_out_a_pause(is_done)
        ended = time.perf_counter()
        while time.perf_counter() < ended + _AFTERWARDS_SECONDS:
            waits += self._round()
        longest = max(waits)
        return (
            f"{ended - started:.1f} s, longest wait {longest.seconds * 1000:.0f} ms"
            f" with {longest.stolen * 1000:.0f} ms stolen,"
            f" {sum(wait.seconds > 0.1 for wait in waits)} of {len(waits):,} above 100 ms"
            + (f", and an announced pause of {paused:.1f} s" if paused else "")
        )

    def _round(self) -> list[Wait]:
        """The question's wait counts too, or a stall between two verdicts would be missed."""
        channel = next(self._channels)
        answer = line(duel.members(channel)[0], channel, duel.ANSWER)
        waits = [self._wait(duel.puzzle(channel), channel, "[unscramble]")]
        self._heard += (said.text for said in self._bot.server.listen(_REST_SECONDS))
        return [*waits, self._wait(answer, channel, "Correct")]

    def _wait(self, sent: bytes, channel: str, word: str) -> Wait:
        """Until the bot answers, or says that play is paused."""
        if self._was_said(_PAUSE):
            return Wait(0.0, 0.0)
        stolen, started = _stolen_seconds(), time.perf_counter()
        self._bot.network.send(sent)
        while time.perf_counter() < started + _PATIENCE_SECONDS:
            said = list(self._bot.server.poll(1))
            self._heard += (each.text for each in said)
            for each in said:
                if _PAUSE in each.text or (each.target == channel and word in each.text):
                    return Wait(each.at - started, _stolen_seconds() - stolen)
        raise TimeoutError(f"the bot did not say {word!r}")

    def _sit_out_a_pause(self, is_done: Callable[[], bool]) -> float:
        if not self._was_said(_PAUSE):
            return 0.0
        started = time.perf_counter()
        while not is_done():
            list(self._bot.server.listen(0.1))
        seconds = time.perf_counter() - started
        self._bot.network.send(b"".join(line(HOST, each, "!stop") for each in _PLAYED))
        list(self._bot.server.listen(1))
        self._heard.clear()
        return seconds

    def _was_said(self, word: str) -> bool:
        return any(word in text for text in self._heard)


def report(folder: Path, runs: int) -> Iterator[str]:
    (own := folder / "site").mkdir()
    growth.fill(own / "quizlog.db", growth.play(folder), EVENTS)
    yield f"{EVENTS:,} events, {MOST_SCORES:,} imported scores, {QUESTIONS:,} questions"
    yield from measure(own)


def measure(folder: Path) -> Iterator[str]:
    _write_inputs(folder)
    set_up = bots.quizlog({"trivia.questions": ["bank.txt"]})
    with bots.running(set_up, folder, growth.CHANNELS, duel.members) as bot:
        play = Play(bot, folder)
        yield f"Rating all matches, as after an upgrade: {play.beside_rating()}"
        yield f"No upkeep: {play.beside_nothing(10)}"
        importing = f"import-scores scores.csv --game hint --channel {_ASIDE}"
        yield f"import-scores: {play.beside_command(importing)}"
        ruling = play.printed.split()[1]
        yield f"!top: {play.beside_line('!top hint', 'Top of')}"
        yield f"!top year: {play.beside_line('!top hint year', 'Top of')}"
        yield f"rule merge: {play.beside_command('rule merge old1 c1p0 --reason same')}"
        yield f"Rating all matches again, after it: {play.beside_rating()}"
        yield f"rule undo, of the import: {play.beside_command(f'rule undo {ruling}')}"
        yield f"reload: {play.beside_command('reload')}"
        yield f"forget: {play.beside_command('forget c1p5 --network n0 --yes')}"
        with closing(sqlite3.connect(folder / "quizlog.db")) as db, db:
            db.execute("UPDATE totals SET points = points + 1")
        yield f"rebuild, with every total wrong: {play.beside_command('rebuild')}"
        yield f"backup: {play.beside_command('backup copy.db')}"
        yield f"verify: {play.beside_command('verify')}"
    yield f"The bot's peak memory: {bot.peak_mib:.0f} MiB"


def _stolen_seconds() -> float:
    """Since boot, over all cores. Only Linux counts it, in steps of 10 ms."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


def _write_inputs(folder: Path) -> None:
    random = Random(3)
    # In no order, which makes the most work for the indexes.
    numbers = random.sample(range(MOST_SCORES), MOST_SCORES)
    scores = (f"old{number},{random.randint(1, 9999)}\n" for number in numbers)
    (folder / "scores.csv").write_text("".join(scores))
    questions = (f"What is {number}?#{duel.guess(random)}\n" for number in range(QUESTIONS))
    (folder / "bank.txt").write_text("".join(questions))
