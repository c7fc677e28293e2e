"""`python -m tools.flags.speed [EVENTS]` times the flags on a large log, in a temporary folder."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from quizlog.eventlog.codec import to_entry
from quizlog.eventlog.projections import Projections
from quizlog.games.engine import events as facts
from quizlog.games.engine.events import Event, PlayerId
from quizlog.history.flags import listing
from quizlog.history.flags.follower import Follower
from quizlog.questions.model import Question
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from tools.benchmark.growth import timed

CHANNELS = 2_000
_ROUNDS = 10
_WRONG_A_ROUND = 10
_START = 1_800_000_000_000
_HOUR_MS = 3_600_000


def _match(channel: int, random: Random) -> Iterator[Event]:
    """A script plays in every hundredth channel."""
    players = [PlayerId(f"p{channel}x{n}") for n in range(10)]
    yield facts.MatchStarted("hint", "home", f"#c{channel}", None, {}, {})
    for number in range(1, _ROUNDS + 1):
        answer = f"word{random.randrange(1000)}"
        yield facts.RoundPosed(number, Question("Which word is it this time?", (answer,)))
        yield facts.WindowOpened("puzzle", 60, prompt=True)
        yield from (facts.PromptWritten(), facts.PromptConfirmed())
        *wrong, ms = sorted(random.randrange(1000, 20_000) for _ in range(_WRONG_A_ROUND + 1))
        for each in wrong:
            guess = facts.Words("another")
            yield facts.Attempted(number, random.choice(players), each, "wrong", "", personal=guess)
        winner, ms = (random.choice(players), ms) if channel % 100 else (players[0], 60)
        yield facts.Attempted(number, winner, ms, "right", "", personal=facts.Words(answer))
        yield facts.PointsWon(number, winner, 1)
        yield facts.RoundClosed(number, "solved", winner)
    yield facts.MatchEnded("finished", "all rounds played")


def _play_an_hour(log: Log, hour: int) -> None:
    """One match in each channel, all at once."""
    random, at = Random(hour), _START + hour * _HOUR_MS
    for events in zip(*(_match(channel, random) for channel in range(CHANNELS)), strict=True):
        log.append([to_entry(f"m{hour}x{n}", event, at, 0) for n, event in enumerate(events)])


def _catch_up(follower: Follower, reader: Reader) -> None:
    while follower.step(reader).is_behind:
        pass


def _read_backlog(follower: Follower, reader: Reader) -> None:
    beats = 1
    while follower.step(reader).has_backlog:
        beats += 1
    print(f"The backlog takes {beats} beats")


def _print_time(what: str, work: Callable[[], object]) -> None:
    started = time.process_time()
    work()
    print(f"{what}: {time.process_time() - started:.2f} s of CPU", flush=True)


def report(folder: Path, events: int) -> None:
    hourly = CHANNELS * len(list(_match(0, Random(0))))
    hours, path = max(2, -(-events // hourly)), folder / "quizlog.db"
    with closing(Log(path, Projections())) as log, closing(Reader(path)) as reader:
        for hour in range(hours - 2):
            _play_an_hour(log, hour)
        follower = Follower(reader.last_seq())
        _play_an_hour(log, hours - 2)
        _print_time(f"{hourly:,} new events after a start", lambda: _catch_up(follower, reader))
        _print_time("The past of all channels", lambda: _read_backlog(follower, reader))
        _play_an_hour(log, hours - 1)
        _print_time(f"{hourly:,} new events later", lambda: _catch_up(follower, reader))
        print(f"{reader.last_seq():,} events in {hours} hours")
        _print_time("!flags", lambda: listing.flags(reader, "home", "#c0"))
        _print_time("!flags all", lambda: listing.flags(reader, "home"))
    for command in ("flags", "flags --since 2000-01-01"):
        print("quizlog {}: {:.1f} s, {:.0f} MiB".format(command, *timed(folder, command)))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        report(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000_000)
