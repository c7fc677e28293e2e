"""What a game's rules work with while they decide on one input."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Generic, NamedTuple, Protocol

from msgspec import Struct

from quizlog.games.engine import events as facts
from quizlog.games.engine.events import Draw, Event, PlayerId, Result
from quizlog.games.engine.match import PAUSE, Match, P, S, Step
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.model import Question

SET_PREFIX = "set:"


def set_bank(name: str) -> str:
    return SET_PREFIX + name


class Drawn(NamedTuple):
    """A question taken from a bank, with the record of its draw for the log."""

    question: Question
    draw: Draw


class Supply(Protocol):
    """The game's banks in this channel, each by the name of its setting, and its high scores."""

    def count(self, bank: str, question_filter: QuestionFilter) -> int: ...

    def categories(self, bank: str, question_filter: QuestionFilter) -> Mapping[str, int]: ...

    def draw(
        self,
        bank: str,
        question_filter: QuestionFilter,
        random: Random,
        avoid: Collection[int],
        reshuffle: bool,
    ) -> Drawn | None:
        """Pick a question. It counts as used only once a `RoundPosed` with it is stored."""

    def draw_unasked(
        self,
        bank: str,
        question_filter: QuestionFilter,
        random: Random,
        avoid: Collection[int],
        category: str,
    ) -> Drawn | None:
        """Pick one of a category. None, and no reshuffle, if the channel has had them all."""

    def sets(self) -> Collection[str]:
        """The banks that have a name. `set_bank` gives what to ask for."""

    def in_file_order(
        self, bank: str, question_filter: QuestionFilter, most: int
    ) -> Mapping[int, Question] | None:
        """All of a bank's questions by key, unfiltered by the channel. None if more than `most`."""

    def take(self, bank: str, question_filter: QuestionFilter, random: Random, key: int) -> Drawn:
        """One of the questions from `in_file_order`, as it is to be asked."""

    def high_scores(self, most: int) -> Sequence[Result]:
        """Each player's best result, from the top."""


class Context(Struct, frozen=True):
    """What a decision needs from outside the match: time, randomness, questions and presence."""

    now: float
    random: Random
    supply: Supply
    # Given some players, it returns those who are known to be out of the match's channels.
    absent: Callable[[Sequence[PlayerId]], Sequence[PlayerId]] = lambda players: ()


class Turn(Generic[S, P]):
    """Collects the events of one decision, and keeps the state that they lead to."""

    def __init__(
        self,
        match: Match[S, P],
        context: Context,
        evolve: Callable[[Match[S, P], Event, float], Match[S, P]],
    ) -> None:
        self.match = match
        self.now = context.now
        self.random = context.random
        self.supply = context.supply
        self.absent = context.absent
        self.steps: list[Step[S, P]] = []
        self._evolve = evolve
        # Keys drawn in this decision. A game that draws again has rejected them.
        self._drawn: set[int] = set()

    @property
    def settings(self) -> S:
        return self.match.settings

    @property
    def play(self) -> P:
        return self.match.play

    @property
    def round(self) -> int:
        return self.match.round.number if self.match.round else 0

    def emit(self, event: Event) -> None:
        self.match = self._evolve(self.match, event, self.now)
        self.steps.append(Step(event, self.match))

    def draw(
        self,
        bank: str,
        question_filter: QuestionFilter,
        repeat: bool = True,
        reshuffle: bool = False,
    ) -> Drawn | None:
        """A question that this match has not had; failing that, with `repeat`, one that it has."""
        avoid = self.match.drawn | self._drawn
        drawn = self.supply.draw(bank, question_filter, self.random, avoid, reshuffle)
        if drawn is None and repeat:
            drawn = self.supply.draw(bank, question_filter, self.random, self._drawn, reshuffle)
        self._drawn |= {drawn.draw.key} if drawn else set()
        return drawn

    def pose(
        self, question: Question, host: PlayerId | None = None, draw: Draw | None = None
    ) -> None:
        self.emit(facts.RoundPosed(self.round + 1, question, host, draw))

    def prompt(self, window: str, seconds: float, cues: tuple[float, ...] = ()) -> None:
        self.emit(facts.WindowOpened(window, seconds, prompt=True, cues=cues))

    def wait(self, window: str, seconds: float) -> None:
        self.emit(facts.WindowOpened(window, seconds))

    def pause(self, seconds: float) -> None:
        self.wait(PAUSE, seconds)

    def finish(
        self,
        reason: str,
        *winners: PlayerId,
        continues: bool = False,
        results: tuple[Result, ...] = (),
        teams: tuple[facts.TeamResult, ...] = (),
    ) -> None:
        self.emit(facts.MatchEnded("finished", reason, winners, None, continues, results, teams))
