"""The workload of one channel: three players who keep a game going, and what they wait for."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from tools.benchmark.lively import questions
from tools.benchmark.lively.client import Client

PLAYERS = 3
THINK_SECONDS = (4, 12)
COMMAND_SECONDS = 30
_SEED = 1
# Real channels are never in step.
_START_WITHIN_SECONDS = 10
_RESTART_SECONDS = 10
_RETRY_SECONDS = 30
_REPLIES = {
    "!top": re.compile("Top of "),
    "!help": re.compile("Games: "),
    "!stats": re.compile("Statistics of |no statistics"),
}
_REFUSED = "can carry"
_QUEUED = "in the queue"
_ENDED = " is over, seal "


@dataclass
class Wait:
    """From a player's line to the bot's response. It is infinite while there is none."""

    since: float
    seconds: float = inf

    def end(self) -> None:
        self.seconds = min(self.seconds, time.monotonic() - self.since)


class Table:
    """Every third channel plays `!scramble`, and the others endless Trivia."""

    def __init__(self, number: int, channel: str, note: Callable[[str], None]) -> None:
        self.channel = channel
        self.players = [Client(f"c{number}p{seat}", note) for seat in range(PLAYERS)]
        self.started_at = inf
        self.was_turned_away = False
        self.asked_at: list[float] = []
        self.verdicts: list[Wait] = []
        self.replies: list[Wait] = []
        self._start_command = "!scramble 100" if number % 3 == 2 else "!trivia 0"
        # Two streams, so that how fast the bot asks does not change who sends which command.
        self._for_rounds = Random(f"{_SEED} rounds {number}")
        self._for_commands = Random(f"{_SEED} commands {number}")
        self._awaited_verdicts: dict[str, Wait] = {}
        self._awaited_replies: dict[str, Wait] = {}
        # The guesses or the start that are to come. Whatever happens next replaces them.
        self._planned: list[asyncio.TimerHandle] = []
        for player in self.players:
            player.on_message = partial(self._hear, player)

    async def play(self) -> None:
        """Until it is cancelled."""
        random, commands = self._for_commands, list(_REPLIES)
        self._plan((random.uniform(0, _START_WITHIN_SECONDS), self._start))
        random.shuffle(commands)
        await asyncio.sleep(random.uniform(0, COMMAND_SECONDS))
        # In turns, so that a late reply is not taken for that to the next command.
        while True:
            for command in commands:
                random.choice(self.players).say(self.channel, command)
                self._awaited_replies[command] = _begin_wait(self.replies)
                await asyncio.sleep(COMMAND_SECONDS)

    def awaits_verdict(self, sent_before: float) -> bool:
        return any(wait.since < sent_before for wait in self._awaited_verdicts.values())

    def _hear(self, player: Client, target: str, text: str) -> None:
        # All three hear what is said in the channel.
        if target == self.channel and player is not self.players[0]:
            return
        for command, wait in self._awaited_replies.items():
            if _REPLIES[command].search(text):
                wait.end()
        if verdict := re.search(r"Correct \S+: (\w+)", text):
            self._awaited_verdicts.pop(verdict[1], Wait(0)).end()
        if _ENDED in text:
            self._plan((_RESTART_SECONDS, self._start))
        if answer := questions.answer_to(text):
            self._think(answer)
        elif _REFUSED in text:
            self.was_turned_away = True
        elif _QUEUED in text:
            self.was_turned_away = True
            self._plan()

    def _start(self) -> None:
        self.started_at = min(self.started_at, time.monotonic())
        self.players[0].say(self.channel, self._start_command)
        self._plan((_RETRY_SECONDS, self._start))

    def _think(self, answer: str) -> None:
        self.asked_at.append(time.monotonic())
        random = self._for_rounds
        seconds = random.uniform(*THINK_SECONDS)
        loser, winner = random.sample(self.players, 2)
        self._plan(
            (seconds / 2, partial(loser.say, self.channel, questions.made_up_word(random))),
            (seconds, partial(self._answer, winner, answer)),
        )

    def _answer(self, player: Client, answer: str) -> None:
        player.say(self.channel, answer.lower())
        self._awaited_verdicts[answer] = _begin_wait(self.verdicts)

    def _plan(self, *steps: tuple[float, Callable[[], None]]) -> None:
        for timer in self._planned:
            timer.cancel()
        self._planned = [asyncio.get_running_loop().call_later(*step) for step in steps]


def _begin_wait(waits: list[Wait]) -> Wait:
    waits.append(Wait(time.monotonic()))
    return waits[-1]
