"""The outcomes of disputes, reports and submissions that their players have yet to be told."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from quizlog.eventlog.saved_values import SavedValue
from quizlog.eventlog.store import EventStore

_MOST_KEPT = 500
_KEPT_SECONDS = 30 * 86_400


class Outcome(NamedTuple):
    """Only ids, so that there is nothing here to erase."""

    network: str
    player: str
    item: str
    ruling: str
    since: float


class Outcomes:
    """Kept over a restart, since a player may be away for days and a ruling needs no bot."""

    def __init__(self, store: EventStore) -> None:
        self._saved = SavedValue(store, "outcomes", tuple[Outcome, ...], ())

    def on(self, network: str, now: float) -> list[Outcome]:
        fresh = (each for each in self._saved.value if now - each.since < _KEPT_SECONDS)
        return [each for each in fresh if each.network == network]

    def add(self, outcomes: Iterable[Outcome]) -> None:
        self._saved.keep((*self._saved.value, *outcomes)[-_MOST_KEPT:])

    def told(self, outcomes: Collection[Outcome]) -> None:
        self._saved.keep(tuple(each for each in self._saved.value if each not in outcomes))
