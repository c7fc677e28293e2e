"""The questions and high scores that a game may ask for while it decides.

`decide` does no I/O and changes nothing. When it asks for something that is not in memory, it is
cut short, that thing is read from the log, and it is run again.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from quizlog.channels.decks import Decks
from quizlog.games.engine.events import Draw, Place, PlayerId, Result
from quizlog.games.engine.turn import Drawn
from quizlog.history import standings
from quizlog.history.amendments import amendments
from quizlog.questions.amendments import Amendments
from quizlog.questions.edits import fingerprint
from quizlog.questions.filters import QuestionFilter, pose
from quizlog.questions.overlay import Overlay, overlay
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

    def __init__(
        self,
        decks: Decks,
        place: Place,
        game: str,
        is_seated: Callable[[PlayerId], bool] = lambda author: False,
    ) -> None:
        self._is_seated = is_seated
        self._decks = decks
        self._place = place
        self._game = game
        self._amendments: Amendments | None = None
        self._high_scores: dict[int, Sequence[Result]] = {}

    def count(self, bank: str, wanted: QuestionFilter) -> int:
        return self._overlay(bank, wanted).count

    def categories(self, bank: str, wanted: QuestionFilter) -> Mapping[str, int]:
        return self._overlay(bank, wanted).categories

    def draw(
        self,
        bank: str,
        wanted: QuestionFilter,
        random: Random,
        avoid: Collection[int],
        reshuffle: bool,
    ) -> Drawn | None:
        name, amended = f"{self._game}.{bank}{wanted.part}", self._overlay(bank, wanted)
        if self._decks.overlays.get(name) is not amended:
            pool = self._decks.bank(self._game, bank).pool(wanted)
            selection = self._decks.selection(wanted)
            raise _NotLoaded(lambda log: self._decks.load(log, name, pool, selection, amended))
        deck = self._decks.loaded[name]
        if (card := deck.draw(random, avoid, reshuffle)) is None:
            return None
        key, author = deck.key_at(card.place), None
        if mended := amended.mended.get(key):
            question, record, _, author = mended
            # Refusing the author's pick would put them out of the game.
            if author and self._is_seated(PlayerId(author)):
                own = (k for k, each in amended.mended.items() if each.author == author)
                return self.draw(bank, wanted, random, {*avoid, *own}, reshuffle)
        else:
            question = record = deck.pool.record(card.place)
        posed = pose(deck.pool.at_level(question), wanted, random)
        draw = Draw(
            name, key, card.reshuffled, PlayerId(author) if author else None, fingerprint(record)
        )
        return Drawn(self._amended().completed(key, record, posed), draw)

    def high_scores(self, most: int) -> Sequence[Result]:
        if most not in self._high_scores:
            raise _NotLoaded(partial(self._load_high_scores, most))
        return self._high_scores[most]

    def _overlay(self, bank: str, wanted: QuestionFilter) -> Overlay:
        selection = self._decks.selection(wanted)
        return overlay(self._decks.bank(self._game, bank), wanted, selection, self._amended())

    def _amended(self) -> Amendments:
        if self._amendments is None:
            raise _NotLoaded(self._load_amendments)
        return self._amendments

    def _load_amendments(self, reader: Reader) -> None:
        self._amendments = amendments(reader, self._place)

    def _load_high_scores(self, most: int, reader: Reader) -> None:
        scope = standings.Scope(self._game, *self._place)
        self._high_scores[most] = standings.high_scores(reader, scope, most)


class BankOnlySupply(QuestionSupply):
    """For trying a start with no log at hand. It counts questions, and draws none."""

    def draw(self, *_: object, **__: object) -> None:
        return None

    def _amended(self) -> Amendments:
        return Amendments()
