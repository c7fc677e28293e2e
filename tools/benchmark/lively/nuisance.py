"""One person who draws all the lines they can, as fast as the server lets one client send."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle

from tools.benchmark.lively.client import Client
from tools.benchmark.lively.scenarios import Server

# Long enough to open a match in each of the channels before anyone else wants one.
HEAD_START_SECONDS = 10

Tactic = Callable[[Sequence[str]], Iterator[str]]


def _to_each(channels: Sequence[str], *texts: str) -> list[str]:
    return [f"PRIVMSG {channel} :{text}" for channel in channels for text in texts]


def _long_matches(channels: Sequence[str]) -> Iterator[str]:
    yield from _to_each(channels, "!challenger 30", "!go")
    yield from cycle(_to_each(channels, "!say 1"))


def _disputes(channels: Sequence[str]) -> Iterator[str]:
    # A round can be disputed only once, so the matches are kept moving.
    return cycle(_to_each(channels, "!say 1", "!dispute that was unfair"))


def _questions(channels: Sequence[str]) -> Iterator[str]:
    return cycle(_to_each(channels, "!help", "!top"))


def _starts_and_stops(channels: Sequence[str]) -> Iterator[str]:
    return cycle(_to_each(channels, "!stop", "!challenger"))


def _seats(channels: Sequence[str]) -> Iterator[str]:
    # The starter of a Challenger cannot leave and come back, but anyone can in this sign-up.
    for channel in cycle(channels):
        yield from _to_each([channel], "!stop", "!1vs100", *["!play", "!leave"] * 4)


def _nick_changes(channels: Sequence[str]) -> Iterator[str]:
    # Only someone with a seat is followed through a change of nick.
    yield from _to_each(channels, "!play")
    for number, channel in zip(count(), cycle(channels)):
        yield f"NICK pest{number}"
        yield from _to_each([channel], "!help")


TACTICS: dict[str, Tactic] = {
    "!challenger 30": _long_matches,
    "disputes": _disputes,
    "!help and !top": _questions,
    "!challenger and !stop": _starts_and_stops,
    "!play and !leave": _seats,
    "nick changes": _nick_changes,
}


class Nuisance:
    """It joins its channels first, so it is their operator and may stop any match there."""

    def __init__(
        self, server: Server, channels: Sequence[str], note: Callable[[str], None]
    ) -> None:
        self.client = Client("pest", note)
        self._note = note
        self._server = server
        self._channels = channels
        self._began: list[tuple[float, str]] = []

    async def arrive(self, port: int) -> None:
        await self.client.connect(port)
        for channel in self._channels:
            await self.client.join(channel)
            # InspIRCd charges two lines for it.
            await asyncio.sleep(2 * self._server.line_seconds)

    async def pester(self, seconds: float) -> None:
        """Until cancelled. After the head start, the tactics take equal turns of `seconds`."""
        until = time.monotonic() + HEAD_START_SECONDS
        for name, tactic in cycle(TACTICS.items()):
            self._note(f"the nuisance turns to {name}")
            self._began.append((time.monotonic(), name))
            until += seconds / len(TACTICS)
            lines = tactic(self._channels)
            while time.monotonic() < until:
                self.client.send(line := next(lines))
                await asyncio.sleep(self._cost(line))

    def tactic_at(self, at: float) -> str:
        return [name for began, name in self._began if began <= at][-1]

    def _cost(self, line: str) -> float:
        server = self._server
        return server.nick_change_seconds if line.startswith("NICK") else server.line_seconds
