"""Says the results that were stored, but not heard before a crash, a stop or a failed commit."""

import logging

from msgspec import Struct

from quizlog.eventlog.saved_values import SavedValue
from quizlog.games.engine.events import Place
from quizlog.games.engine.shared_messages import is_told
from quizlog.history import decisions
from quizlog.history.display_names import DisplayNames
from quizlog.matches import stored_results
from quizlog.moderation import rulings
from quizlog.moderation.request import RulingContext

log = logging.getLogger(__name__)


class _HeardUpTo(Struct, frozen=True):
    """The `seq` up to which all results have been heard, and the channels that are behind that."""

    through: int
    behind: dict[str, int] = {}

    def at(self, place: Place) -> int:
        return self.behind.get(_key(place), self.through)


class MissedResults:
    """How far each channel has heard is saved with the heartbeat, and so costs a verdict nothing.

    What was said since the last beat is therefore said twice after a crash.
    """

    def __init__(self, context: RulingContext) -> None:
        self._context = context
        self._store = store = context.store
        # Of a log that has no such note, nothing is said again.
        self._saved = SavedValue(
            store, "results heard", _HeardUpTo, _HeardUpTo(store.reader.last_seq())
        )
        # Results up to here have been handed to their channels.
        self._handed_on = self._saved.value.through

    def say_after_start(self) -> None:
        self._say(self._saved.value)
        self._saved.write()

    def say_after_failure(self) -> None:
        """Say the results of a commit that succeeded, though it reported failure."""
        self._say(_HeardUpTo(self._handed_on))

    def retell(self, place: Place, after: int) -> None:
        """Word one channel's results afresh, since someone has been erased."""
        self._say_unheard(_HeardUpTo(self._store.reader.last_seq(), {_key(place): after}))

    def note_failure(self) -> None:
        if self._store.writable:
            self._handed_on = max(self._handed_on, self._store.released_seq)

    def save(self) -> None:
        if self._store.writable:
            owed = ((place, c.output.owed_after) for place, c in self._context.channels.items())
            behind = {_key(place): after for place, after in owed if after is not None}
            self._saved.keep(_HeardUpTo(max(self._handed_on, self._store.released_seq), behind))

    def _say(self, heard: _HeardUpTo) -> None:
        self._say_unheard(heard)
        self._handed_on = self._store.reader.last_seq()

    def _say_unheard(self, heard: _HeardUpTo) -> None:
        reader, earliest = self._store.reader, min([heard.through, *heard.behind.values()])
        for match_id in decisions.matches_with_results(reader, earliest):
            try:
                self._say_match(match_id, heard)
            except Exception:
                log.exception("match %s: its last results cannot be said", match_id)
        rulings.tell_missed(self._context, heard.at)

    def _say_match(self, match_id: str, heard: _HeardUpTo) -> None:
        names = DisplayNames(self._store.reader)
        for decision in decisions.with_results(self._store.reader, match_id, names):
            for place in decision.steps[-1].match.places:
                channel = (
                    self._context.channels.get(place) if is_told(decision.steps, place) else None
                )
                if channel and decision.rows[-1].seq > heard.at(place):
                    stored_results.say(decision, names, channel)


def _key(place: Place) -> str:
    return " ".join(place)
