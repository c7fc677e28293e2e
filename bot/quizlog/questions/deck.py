"""Draws questions for one channel, none twice until its pool is used up."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from random import Random
from typing import NamedTuple

from quizlog.questions.bank import Pool
from quizlog.questions.selection import ALL, Selection

_RANDOM_PROBES = 32


class Card(NamedTuple):
    """A drawn question's place in its pool, and whether drawing it takes a reshuffle."""

    place: int
    reshuffled: bool


class Deck:
    """Which questions of a pool a channel has had: a byte each, so many can share a large pool."""

    def __init__(self, pool: Pool, asked: Iterable[int], selection: Selection = ALL) -> None:
        self.pool = pool
        self._selection = selection
        self._used = self._none_used()
        self._last: int | None = None
        for key in asked:
            self.mark(key)

    def mark(self, key: int) -> None:
        """Note that a question was asked in the channel, from this deck or another."""
        place = bisect_left(self.pool.keys, key)
        if place < len(self._used) and self.pool.keys[place] == key:
            self._used[place] = 1
            self._last = key

    def reshuffle(self) -> None:
        self._used = self._none_used()

    def draw(
        self, random: Random, avoid: Collection[int] = (), reshuffle: bool = False
    ) -> Card | None:
        """Changes nothing. None if the pool holds nothing but the keys to `avoid`."""
        if not reshuffle and (place := self._unused(self._used, random, avoid)) is not None:
            return Card(place, reshuffled=False)
        none_used = self._none_used()
        # The question just asked does not come straight back, unless there is no other.
        for avoided in ({*avoid, self._last}, avoid):
            if (place := self._unused(none_used, random, avoided)) is not None:
                return Card(place, reshuffled=True)
        return None

    def _none_used(self) -> bytearray:
        """What the channel has not selected always counts as used."""
        if self._selection == ALL:
            return bytearray(len(self.pool))
        return self.pool.groups.where(lambda group: not self._selection.admits(group))

    def _unused(
        self, used: bytes | bytearray, random: Random, avoid: Collection[int | None]
    ) -> int | None:
        if (size := len(used)) == 0:
            return None
        for _ in range(_RANDOM_PROBES):
            place = random.randrange(size)
            if not used[place] and self.pool.keys[place] not in avoid:
                return place
        # Nearly used up: scan on from the last probe, at the speed of memchr.
        for start, end in ((place, size), (0, place)):
            while (start := used.find(0, start, end)) >= 0:
                if self.pool.keys[start] not in avoid:
                    return start
                start += 1
        return None
