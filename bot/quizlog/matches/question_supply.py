"""The questions and high scores that a game may ask for while it decides.

`decide` does no I/O and changes nothing. When it asks for something that is not in memory, it is
cut short, that thing is read from the log, and it is run again.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from quizlog.channels.decks import Decks
from quizlog.games.engine.events import Draw, Place, Result
from quizlog.games.engine.turn import Drawn
from quizlog.history import reports, standings
from quizlog.questions.bank import Pool
from quizlog.questions.filters import QuestionFilter, is_judged_whole, pose
from quizlog.questions.selection import Selection
from quizlog_storage.reader import Reader

T = TypeVar("T")


class _NotLoaded(Exception):
    def __init__(self, load: Callable[[Reader], None]) -> None:
        self.load = load


def loading(reader: Reader, decide: Callable[[], T]) -> T:
    """Run a pure function that uses a `QuestionSupply`, and load what it turns out to need."""
    while True:
        try:
            return decide()
        except _NotLoaded as missing:
            missing.load(reader)


class QuestionSupply:
    """Serves one decision, so each sees the rulings on questions that stand at that moment."""

    def __init__(self, decks: Decks, place: Place, game: str) -> None:
        self._decks = decks
        self._place = place
        self._game = game
        self._amendments: reports.Amendments | None = None
        self._high_scores: dict[int, Sequence[Result]] = {}

    def count(self, bank: str, wanted: QuestionFilter) -> int:
        pool, selection = self._pool(bank, wanted)
        retired = sum(pool.holds(key, selection) for key in self._amended().retired)
        return pool.groups.count(selection) - retired

    def categories(self, bank: str, wanted: QuestionFilter) -> Mapping[str, int]:
        pool, selection = self._pool(bank, wanted)
        return pool.groups.categories(selection)

    def draw(
        self,
        bank: str,
        wanted: QuestionFilter,
        random: Random,
        avoid: Collection[int],
        reshuffle: bool,
    ) -> Drawn | None:
        name, amended = f"{self._game}.{bank}{wanted.part}", self._amended()
        if (deck := self._decks.loaded.get(name)) is None:
            pool, selection = self._pool(bank, wanted)
            raise _NotLoaded(partial(self._decks.load, name=name, pool=pool, selection=selection))
        if (card := deck.draw(random, amended.retired.union(avoid), reshuffle)) is None:
            return None
        key, question = deck.pool.keys[card.place], pose(deck.pool[card.place], wanted, random)
        if is_judged_whole(question):
            answers = (*question.answers, *amended.added_answers.get(key, ()))
            question = replace(question, answers=tuple(dict.fromkeys(answers)))
        return Drawn(question, Draw(name, key, card.reshuffled))

    def high_scores(self, most: int) -> Sequence[Result]:
        if most not in self._high_scores:
            raise _NotLoaded(partial(self._load_high_scores, most))
        return self._high_scores[most]

    def _pool(self, bank: str, wanted: QuestionFilter) -> tuple[Pool, Selection]:
        return self._decks.bank(self._game, bank).pool(wanted), self._decks.selection(wanted)

    def _amended(self) -> reports.Amendments:
        if self._amendments is None:
            raise _NotLoaded(self._load_amendments)
        return self._amendments

    def _load_amendments(self, reader: Reader) -> None:
        self._amendments = reports.amendments(reader)

    def _load_high_scores(self, most: int, reader: Reader) -> None:
        scope = standings.Scope(self._game, *self._place)
        self._high_scores[most] = standings.high_scores(reader, scope, most)


class BankOnlySupply(QuestionSupply):
    """For trying a start with no log at hand. It counts questions, and draws none."""

    def draw(self, *_: object, **__: object) -> None:
        return None

    def _amended(self) -> reports.Amendments:
        return reports.Amendments(set(), {})
