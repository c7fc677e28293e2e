"""The lines that a round of each game costs, and so the channels that one connection can carry."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from quizlog_config.settings import Flood
from tools.benchmark import bots
from tools.benchmark.server import BOT, HOST, line

CHANNEL = "#games"
ROUNDS = 5

_WINDOWS = ("hint.round", "trivia.round", "challenger.answer", "one_vs_100.wall")
_SETTINGS = {
    **{f"{window}_seconds": 0.6 for window in _WINDOWS},
    **{f"{window.partition('.')[0]}.pause_seconds": 0.1 for window in _WINDOWS},
    "challenger.signup_seconds": 0.3,
    "challenger.questions": "questions.txt",
}


class Scenario(NamedTuple):
    start: str
    players: int
    # In the line that asks, and the default length of a round whose windows run in full.
    asks: str
    seconds: int


SCENARIOS = {
    "Hint": Scenario("!scramble", 0, "[unscramble]", 60 + 5),
    "Trivia": Scenario("!trivia", 0, "[Q", 45 + 5),
    "Challenger, six players, same": Scenario("!challenger same", 5, "[Q", 30 + 3),
    "Challenger, each turn of different": Scenario("!challenger different", 5, "[Q", 30 + 3),
    "1 vs 100, full wall": Scenario("!1vs100", 101, "Closed", 30 + 30 + 5),
}


def report(folder: Path, runs: int) -> Iterator[str]:
    for name, scenario in SCENARIOS.items():
        with TemporaryDirectory(dir=folder) as own:
            said, sent = _count(Path(own), scenario)
        channels = Flood().per_second * scenario.seconds / sent
        yield f"{name}: {said:.1f} lines a round, {sent:.1f} with PINGs; {channels:.1f} channels"


def _count(folder: Path, scenario: Scenario) -> tuple[float, float]:
    """For one round: the lines said, and all lines sent to a server with no echo-message."""
    (folder / "questions_selection.txt").write_text("Open?#go\n")
    (folder / "questions.txt").write_text(
        "".join(f"Closed {n}?#yes#no#if#but#A#{n % 5 + 1}\n" for n in range(50))
    )
    nicks = [f"player{number:03}" for number in range(scenario.players)]
    marks, said_so_far = [], 0
    with bots.running(bots.quizlog(_SETTINGS), folder, [CHANNEL], lambda _: nicks) as bot:
        send = bot.network.send
        send(
            line(HOST, CHANNEL, scenario.start)
            + b"".join(line(each, CHANNEL, "!play") for each in nicks)
        )
        for said in bot.server.listen():
            said_so_far += said.target == CHANNEL
            if scenario.asks in said.text:
                marks.append((said_so_far, bot.network.lines_received - bot.network.notices))
                send(line("onlooker", CHANNEL, "hm"))
            send(_moves(said.text, nicks, len(marks)))
            if len(marks) > ROUNDS + 1:
                break
        else:
            raise TimeoutError(f"{scenario.start} ended after {len(marks)} questions")
    first, last = marks[1], marks[-1]
    return (last[0] - first[0]) / ROUNDS, (last[1] - first[1]) / ROUNDS


def _moves(text: str, nicks: list[str], asked: int) -> bytes:
    """Only what keeps everyone in the match. A wall answers after the reminder, and rightly."""
    if len(nicks) < 100:
        # Each in turn stays silent, so that the window runs in full and nobody counts as idle.
        players = [HOST, *nicks] if "in secret" in text else []
        answering = (nick for place, nick in enumerate(players) if place != asked % len(players))
        return b"".join(line(nick, BOT, "!say 1") for nick in answering)
    if "Open?" in text:
        return line(nicks[0], CHANNEL, "go")
    if "Half time" in text:
        return b"".join(line(nick, BOT, "a") for nick in nicks[1:])
    return line(nicks[0], CHANNEL, "!say a") if text.startswith("Your turn") else b""
