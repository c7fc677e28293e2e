"""A channel's question banks, and which of their questions have been asked there."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from quizlog.games.engine.events import Draw, Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.turn import SET_PREFIX, set_bank
from quizlog.games.registry import GAMES
from quizlog.history import channel_history
from quizlog.questions.bank import Bank, Library, Pool
from quizlog.questions.deck import Deck
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.levels import Difficulties
from quizlog.questions.model import Question
from quizlog.questions.overlay import Overlay
from quizlog.questions.selection import Selection
from quizlog_config.channel_settings import ChannelConfig
from quizlog_config.values import STARTER
from quizlog_storage.reader import Reader


class Decks:
    """All games draw from these, so a question that is asked in one is used up for the others."""

    def __init__(self, place: Place, config: ChannelConfig, library: Library) -> None:
        self._place = place
        self._config = config
        self._library = library
        self.loaded: dict[str, Deck] = {}
        # The overlay that each loaded deck was last amended by.
        self.overlays: dict[str, Overlay] = {}
        # The games whose levels follow `difficulties`, which are handed in once they are read.
        self.learns_levels = {
            name for name, settings in config.games.items() if GAMES[name].learns_levels(settings)
        }
        self.difficulties: Difficulties | None = None

    @property
    def sets(self) -> Collection[str]:
        return self._config.banks.keys()

    def bank(self, game: str, setting: str) -> Bank:
        if setting.startswith(SET_PREFIX):
            return self._library.bank(self._config.banks[setting.removeprefix(SET_PREFIX)])
        return self._library.bank(getattr(self._config.games[game], setting))

    def selection(self, wanted: QuestionFilter) -> Selection:
        settings = self._config.settings
        levels = () if wanted.needs_every_level else settings.levels
        return Selection.of(settings.categories, levels)

    def origin(self, game: Game[Any, Any], key: int) -> tuple[str, int] | None:
        """The file and line of a question."""
        return next(filter(None, (bank.origin(key) for bank in self._banks_of(game))), None)

    def records(self, game: Game[Any, Any], key: int) -> list[Question]:
        """A question as the game's files have it now."""
        return [record for bank in self._banks_of(game) for record in bank.records([key])[key]]

    def _banks_of(self, game: Game[Any, Any]) -> Iterator[Bank]:
        # The starter banks are not loaded until they are played.
        own = (name for name in self.sets if game.plays_sets and not name.startswith(STARTER))
        return (self.bank(game.name, each) for each in (*game.filters, *map(set_bank, own)))

    def load(
        self, reader: Reader, name: str, pool: Pool, selection: Selection, overlay: Overlay
    ) -> None:
        asked = partial(channel_history.asked_since_shuffle, reader, self._place, name)
        if name not in self.loaded:
            self.loaded[name] = Deck(pool, asked(), selection)
        deck = self.loaded[name]
        new = deck.lacks(overlay.joined)
        deck.amend(overlay.hidden, overlay.joined, set(asked(new)) if new else ())
        self.overlays[name] = overlay

    def note(self, draw: Draw) -> None:
        """Mark a drawn question as asked, in every deck."""
        if draw.reshuffled:
            self.loaded[draw.deck].reshuffle()
        for deck in self.loaded.values():
            deck.mark(draw.key)
