"""Lets simulated players play, and feeds the events to the detector that the bot uses."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from quizlog.games.engine import events as facts
from quizlog.games.engine.events import Event, Place, PlayerId
from quizlog.history.flags.detector import Detector
from tools.flags import players
from tools.flags.players import Asked, Line, Maker, Player
from tools.flags.questions import BANKS

SEATS = 6
_ROUND_MS = 30_000


def flagged(bank: str, makers: Sequence[Maker], rounds: int, seed: str) -> dict[int, int]:
    """For each seat that is flagged, the round of its first flag."""
    random = Random(f"{seed} {bank}")
    seated = [make(random) for make in makers]
    detector, seqs = Detector(Place("home", "#games"), {}), count(1)
    found: dict[int, int] = {}
    previous = ""
    for number in range(1, rounds + 1):
        asked = _ask(bank, random, previous)
        previous = asked.question.answers[0]
        for ms, event in _round(number, asked, seated):
            for each in detector.take("match", next(seqs), number * _ROUND_MS + ms, event):
                found.setdefault(int(each.first.player), number)
    return found


def honest_flagged(
    bank: str, tables: int, rounds: int, maker: Maker = players.regular, seats: int = SEATS
) -> int:
    return sum(len(flagged(bank, [maker] * seats, rounds, f"honest {n}")) for n in range(tables))


def rounds_to_flag(bank: str, cheat: Maker, cheats: int, rounds: int) -> list[int | None]:
    """Each cheat sits beside one honest player. None for those that are not flagged."""
    makers = players.ponderer, cheat
    return [flagged(bank, makers, rounds, f"cheat {n}").get(1) for n in range(cheats)]


def _ask(bank: str, random: Random, previous: str) -> Asked:
    question = BANKS[bank](random)
    options = question.choices or (("yes", "no") if bank == "yes or no" else ())
    wrong = [each for each in options if each != question.answers[0]]
    tempting = random.choice(wrong) if wrong else ""
    return Asked(question, options, tempting, random.gauss(0, 1), random.random(), previous)


def _round(number: int, asked: Asked, seated: Sequence[Player]) -> Iterator[tuple[int, Event]]:
    """Every line is stored, as if nobody ever held theirs back because another had won."""
    first = seated[0](asked, ())
    typed = [first, *(play(asked, first) for play in seated[1:])]
    lines: list[tuple[Line, int]] = [(line, n) for n, each in enumerate(typed) for line in each]
    question = asked.question
    yield 0, facts.RoundPosed(number, question)
    yield 0, facts.PromptWritten()
    for (exact_ms, text), seat in sorted(lines):
        if question.choices and text not in question.choices:
            continue
        ms, pick = round(exact_ms), question.choices.index(text) if question.choices else None
        verdict: facts.Verdict = "right" if text == question.answers[0] else "wrong"
        player, words = PlayerId(seat), facts.Words(text)
        is_private = pick is not None
        yield (
            ms,
            facts.Attempted(number, player, ms, verdict, "", None, pick, is_private, None, words),
        )
    yield _ROUND_MS, facts.RoundClosed(number, "judged")
