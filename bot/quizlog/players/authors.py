"""Whether a player may be the author of a submitted question, under another nick or logged out."""

from typing import NamedTuple

from quizlog.games.engine.events import PlayerId, Sighting
from quizlog.history import bans, people
from quizlog.irc.events import Person
from quizlog_storage.reader import Reader


class _Author(NamedTuple):
    merged: frozenset[PlayerId]
    last_seen: Sighting | None


class Authors:
    """Remembers the authors for one match, in which they may play only under another nick."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._known: dict[PlayerId, _Author] = {}

    def may_be(self, author: PlayerId, player: PlayerId, seen: Person | Sighting | None) -> bool:
        """Pass None for `seen` if its address is shared by many, as a gateway's is."""
        if author not in self._known:
            merged = frozenset(people.counted_as_one(self._reader, author))
            self._known[author] = _Author(merged, bans.last_sighting(self._reader, author))
        merged, last = self._known[author]
        if player == author or player in merged:
            return True
        if not (seen and last and seen.address and seen.address == last.address):
            return False
        # Two accounts at one address are two people, as they are for a host's puzzle.
        return not (seen.account and last.account and seen.account != last.account)

    def forget(self) -> None:
        self._known.clear()
