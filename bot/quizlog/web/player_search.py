"""Whom a name or an id in a page's address means."""

from typing import NamedTuple

from quizlog.history import people
from quizlog.history.near_names import near_names
from quizlog.web.visit import Visit


class Sought(NamedTuple):
    """The players who go by what was typed, or else the names that come near it."""

    typed: str
    players: list[people.Player]
    near: list[str]

    @property
    def by_id(self) -> people.Player | None:
        """Links name a player by id, which a page shows as their name."""
        return next((each for each in self.players if each.id == self.typed.lower()), None)


def sought(visit: Visit, typed: str | None) -> Sought | None:
    if not typed:
        return None
    network = visit.text("network")
    found = [each for reader in visit.readers for each in people.meant(reader, typed, network)]
    return Sought(typed, found, [] if found else near_names(visit.readers, typed, network))
