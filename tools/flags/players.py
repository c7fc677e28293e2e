"""The simulated players. Their numbers are assumptions, and come from no real channel."""

from collections.abc import Callable, Sequence
from math import exp, log, sqrt
from random import Random
from typing import NamedTuple

from quizlog.questions.model import Question


class Asked(NamedTuple):
    """A question, with what makes the players at one table behave alike."""

    question: Question
    # What there is to choose from, and the wrong one that tempts most. Empty if it is open.
    options: Sequence[str]
    tempting: str
    # Standard normal: how hard it is to recognise.
    obscurity: float
    # From 0 to 1: everyone who knows a smaller share of the bank tends not to know it.
    rarity: float
    previous_answer: str


class Line(NamedTuple):
    """What reaches the bot, and when."""

    ms: float
    text: str


# It is also given the lines of whoever sits first at the table.
Player = Callable[[Asked, Sequence[Line]], list[Line]]
Maker = Callable[[Random], Player]


def _lag(random: Random) -> Callable[[], float]:
    """There and back."""
    usual = exp(random.uniform(log(10), log(300)))

    def draw() -> float:
        spike = random.uniform(500, 3000) if random.random() < 0.03 else 0
        return usual + random.expovariate(10 / usual) + spike

    return draw


def _guess(random: Random, asked: Asked) -> str:
    if not asked.options:
        return "something else"
    return asked.tempting if random.random() < 0.5 else random.choice(asked.options)


def regular(random: Random, recognises_ms: tuple[float, float] = (600, 1200)) -> Player:
    """A fast honest player who knows most of the bank by heart."""
    knows, lag = random.uniform(0.7, 1), _lag(random)
    usual_ms, spread = random.uniform(*recognises_ms), random.uniform(0.2, 0.35)
    key_ms = 12_000 / random.uniform(90, 180)
    finding_ms = random.uniform(250, 600)
    guesses_blindly = random.random() < 0.1

    def play(asked: Asked, first: Sequence[Line]) -> list[Line]:
        question, gauss = asked.question, random.gauss
        if guesses_blindly and asked.options:
            return [Line(250 * exp(gauss(0, spread)) + lag(), random.choice(asked.options))]
        is_known = (asked.rarity if random.random() < 0.5 else random.random()) < knows
        text = question.answers[0] if is_known else _guess(random, asked)
        slowness = exp(spread * (asked.obscurity + gauss(0, 1)) / sqrt(2))
        thinking = usual_ms * slowness if is_known else 4000 * slowness**2
        doing = key_ms * (len(text) + 1) + finding_ms * bool(question.choices)
        lines = [Line(thinking + doing * exp(gauss(0, 0.15)) + lag(), text)]
        if asked.previous_answer and random.random() < 0.03:
            lines.insert(0, Line(random.uniform(0, 500), asked.previous_answer))
        return lines

    return play


def quicker_regular(random: Random) -> Player:
    """Beyond the model, to show where it ends."""
    return regular(random, (400, 600))


def _own_delay(random: Random) -> Callable[[], float]:
    """Half of the scripts wait a fixed time, and the others a random one."""
    longest = random.choice((500, random.uniform(0, 500)))
    shortest = random.choice((longest, random.uniform(0, longest)))
    return lambda: random.uniform(shortest, longest)


def script(random: Random) -> Player:
    """Its answer reaches the bot within half a second."""
    delay = _own_delay(random)
    return lambda asked, first: [Line(delay(), asked.question.answers[0])]


def lagged_script(random: Random) -> Player:
    """It sends within half a second, and the lag comes on top."""
    delay, lag = _own_delay(random), _lag(random)
    return lambda asked, first: [Line(delay() + lag(), asked.question.answers[0])]


def timed_script(random: Random) -> Player:
    """It always waits as long, to look human."""
    delay, lag = random.uniform(1500, 5000), _lag(random)
    return lambda asked, first: [Line(delay + lag(), asked.question.answers[0])]


def ponderer(random: Random) -> Player:
    """An honest player who does not know the bank, for others to copy."""
    lag = _lag(random)

    def play(asked: Asked, first: Sequence[Line]) -> list[Line]:
        text = asked.question.answers[0] if random.random() < 0.5 else _guess(random, asked)
        return [Line(6000 * exp(random.gauss(0, 0.5)) + lag(), text)]

    return play


def copying_script(random: Random) -> Player:
    delay, lag = random.uniform(0, 2000), _lag(random)
    return lambda asked, first: [Line(first[0].ms + delay + lag(), first[0].text)]


def copying_friend(random: Random) -> Player:
    """Someone who is told the pick, and types it."""
    lag = _lag(random)
    return lambda asked, first: [
        Line(first[0].ms + random.uniform(1000, 5000) + lag(), first[0].text)
    ]
