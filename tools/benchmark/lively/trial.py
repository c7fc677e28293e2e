"""Plays one scenario once, with a server, a bot and players of its own."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from tools.benchmark.lively import figures
from tools.benchmark.lively.client import Client
from tools.benchmark.lively.nuisance import HEAD_START_SECONDS, Nuisance
from tools.benchmark.lively.processes import Processes
from tools.benchmark.lively.relay import Relay
from tools.benchmark.lively.scenarios import Scenario
from tools.benchmark.lively.table import Table

_PATIENCE_SECONDS = 180
# By then the bot has paid for its joins, and has a whole burst again.
_SETTLE_SECONDS = 10
_TICK_SECONDS = 0.1
# A longer stall of this process would show in the figures as the bot's.
_NOTABLE_STALL_SECONDS = 0.5


def run(scenario: Scenario, fifo: bool, seconds: float, folder: Path) -> figures.Figures:
    """Raises `OSError` if the bot never gets to play, or ends."""
    folder.mkdir(parents=True)
    with ExitStack() as cleanup:
        processes = Processes(scenario, folder, cleanup)
        transcript = cleanup.enter_context((folder / "lines.txt").open("w", encoding="utf-8"))
        trial = _Trial(scenario, processes, Relay(processes.server_port, transcript))
        return asyncio.run(trial.play(fifo, seconds))


class _Trial:
    def __init__(self, scenario: Scenario, processes: Processes, relay: Relay) -> None:
        self._scenario, self._processes, self._relay = scenario, processes, relay
        self._tables = [Table(*each, relay.note) for each in enumerate(scenario.playing)]
        self._clients = [player for table in self._tables for player in table.players]
        self._measured = [each for each in self._tables if each.channel not in scenario.pestered]
        self._nuisance = (
            Nuisance(scenario.server, scenario.pestered, relay.note) if scenario.nuisance else None
        )
        self._longest_stall = 0.0

    async def play(self, fifo: bool, seconds: float) -> figures.Figures:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._seat_everyone()
                await self._bring_bot(fifo)
        except TimeoutError:
            absent = sum(not table.players[0].sees_bot.is_set() for table in self._tables)
            raise OSError(f"play never began, and {absent} channels had no bot") from None
        tasks = []
        if self._nuisance:
            tasks.append(asyncio.create_task(self._nuisance.pester(seconds)))
            await self._watch(HEAD_START_SECONDS)
        self._relay.note("play begins")
        start, self._longest_stall = time.monotonic(), 0
        tasks += (asyncio.create_task(table.play()) for table in self._tables)
        await self._watch(seconds)
        await self._play_overtime(start + seconds)
        status = await asyncio.to_thread(self._processes.status)
        # Before the relay closes, which it would report as a lost link.
        self._processes.kill_bot()
        for task in tasks:
            if task.done():
                task.result()
        return figures.measure(
            self._measured,
            self._relay,
            self._nuisance,
            (start, start + seconds),
            sum(link["lines_a_minute"] for link in status["links"]),
            list(self._remarks()),
        )

    async def _seat_everyone(self) -> None:
        port = self._processes.server_port
        if self._nuisance:
            await self._nuisance.arrive(port)
        await _connect(self._clients, port, self._scenario.server.newcomers)
        await asyncio.gather(
            *(player.join(table.channel) for table in self._tables for player in table.players)
        )

    async def _bring_bot(self, fifo: bool) -> None:
        self._processes.start_bot(await self._relay.listen(), fifo)
        while not all(client.sees_bot.is_set() for client in self._clients):
            await self._watch(_TICK_SECONDS)
        await self._relay.await_quiet(_SETTLE_SECONDS)

    async def _play_overtime(self, end: float) -> None:
        """The last lines of the measured time get their responses under the same load."""
        await self._watch(figures.REPLY_SECONDS)
        while time.monotonic() < end + figures.OVERTIME_SECONDS and any(
            table.awaits_verdict(sent_before=end) for table in self._measured
        ):
            await self._watch(_TICK_SECONDS)

    async def _watch(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (before := time.monotonic()) < until:
            await asyncio.sleep(_TICK_SECONDS)
            stall = time.monotonic() - before - _TICK_SECONDS
            self._longest_stall = max(self._longest_stall, stall)
            if self._processes.bot_has_ended:
                last_words = self._processes.bot_output.strip().rpartition("\n")[2]
                raise OSError(f"the bot ended: {last_words}")

    def _remarks(self) -> Iterator[str]:
        if self._relay.links_lost:
            yield f"Links that the bot lost: {self._relay.links_lost}"
        if tracebacks := self._processes.bot_output.count("Traceback"):
            yield f"Tracebacks that the bot printed: {tracebacks}"
        everyone = self._clients + ([self._nuisance.client] if self._nuisance else [])
        if lost := [client for client in everyone if client.lost]:
            yield f"Not valid: {len(lost)} lost their link, such as {lost[0].nick}: {lost[0].lost}"
        if self._longest_stall > _NOTABLE_STALL_SECONDS:
            yield f"The machine held the players up by as much as {self._longest_stall:.1f} s"


async def _connect(clients: Sequence[Client], port: int, at_once: int) -> None:
    for first in range(0, len(clients), at_once):
        await asyncio.gather(*(each.connect(port) for each in clients[first : first + at_once]))
