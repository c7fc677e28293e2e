"""100 channels on each of 20 networks, all playing: peak memory, and how late countdowns end."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from tools.benchmark import bots
from tools.benchmark.duel import guess
from tools.benchmark.server import HOST, Network, line

NETWORKS = int(os.environ.get("NETWORKS", 20))
CHANNELS = [f"#c{number}" for number in range(100)]
PLAYERS = 5
GUESSES_A_SECOND = NETWORKS * len(CHANNELS)
# Short, so that each channel runs out of time several times in one run.
ROUND_SECONDS = 10
RUN_SECONDS = 180


def members(channel: str) -> list[str]:
    return [f"{channel[1:]}p{number}" for number in range(PLAYERS)]


def report(folder: Path, runs: int) -> Iterator[str]:
    random = Random(1)
    set_up = bots.quizlog({"hint.round_seconds": ROUND_SECONDS, "hint.pause_seconds": 1})
    asked: dict[tuple[Network, str], float] = {}
    late, guesses = [], 0
    with bots.running(set_up, folder, CHANNELS, members, NETWORKS, settle_seconds=3) as bot:
        places = [(network, channel) for channel in CHANNELS for network in bot.server.networks]
        started, playing = time.perf_counter(), 0
        while (now := time.perf_counter() - started) < RUN_SECONDS:
            # They start over the time of one round, as real channels are never in step.
            while playing < min(len(places), len(places) * now / ROUND_SECONDS):
                network, channel = places[playing]
                network.send(line(HOST, channel, "!scramble 100"))
                playing += 1
            while guesses < now * GUESSES_A_SECOND:
                network, channel = places[random.randrange(playing)]
                network.send(line(random.choice(members(channel)), channel, guess(random)))
                guesses += 1
            for at, network, channel, text in bot.server.poll(0.002):
                if "[unscramble]" in text:
                    asked[network, channel] = at
                elif "Time is up" in text:
                    late.append(1000 * (at - asked[network, channel] - ROUND_SECONDS))
    yield f"{len(asked):,} channels, {guesses / RUN_SECONDS:,.0f} guesses a second"
    yield f"Memory: {bot.peak_mib:.0f} MiB at most"
    yield f"{len(late):,} countdowns, late by {median(late):.1f} ms; at worst {max(late):.0f} ms"
    yield f"Late by 100 ms or more: {sum(each >= 100 for each in late):,}"
