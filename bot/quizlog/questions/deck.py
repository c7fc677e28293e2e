"""Draws questions for one channel, none twice until its pool is used up."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from quizlog.questions.bank import Pool
from quizlog.questions.selection import ALL, Selection

_RANDOM_PROBES = 32
# With fewer left, a new question waits for the reshuffle, or its author would know it comes soon.
_FEWEST_TO_HIDE_AMONG = 20


class Card(NamedTuple):
    """A drawn question's place in its deck, and whether drawing it takes a reshuffle."""

    place: int
    reshuffled: bool


class Deck:
    """Which questions of a pool a channel has had: a byte each, so many can share a large pool."""

    def __init__(self, pool: Pool, asked: Iterable[int], selection: Selection = ALL) -> None:
        self.pool = pool
        self._selection = selection
        # The pool's keys that are not drawn, and further keys, whose places follow the pool's.
        self._hidden: Collection[int] = ()
        self._joined: Sequence[int] = ()
        self._joined_at: dict[int, int] = {}
        self._used = self._none_used()
        self._last: int | None = None
        for key in asked:
            self.mark(key)

    def mark(self, key: int) -> None:
        """Note that a question was asked in the channel, from this deck or another."""
        for place in (self.pool.place_of(key), self._joined_at.get(key)):
            if place is not None:
                self._used[place] = 1
                self._last = key

    def key_at(self, place: int) -> int:
        keys = self.pool.keys
        return keys[place] if place < len(keys) else self._joined[place - len(keys)]

    def lacks(self, keys: Iterable[int]) -> list[int]:
        return [key for key in keys if key not in self._joined_at]

    def amend(self, hidden: Collection[int], joined: Sequence[int], asked: Collection[int]) -> None:
        """Take on an overlay. `asked`: the newly joined keys asked since the last shuffle."""
        size, before = len(self.pool), self._joined_at
        must_wait = (self._last is not None or bool(asked)) and (
            self._used.count(0) - len(hidden) + len(self.lacks(joined)) - len(asked)
            < _FEWEST_TO_HIDE_AMONG
        )
        self._used[size:] = bytes(
            self._used[before[key]] if key in before else must_wait or key in asked
            for key in joined
        )
        self._hidden, self._joined = hidden, joined
        self._joined_at = {key: place for place, key in enumerate(joined, size)}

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

    def draw_unasked(self, random: Random, avoid: Collection[int], category: str) -> Card | None:
        """Like `draw`, but from one of the pool's categories, and never with a reshuffle."""
        others = self.pool.groups.where(lambda group: group.category != category)
        others += b"\1" * len(self._joined)
        used = (int.from_bytes(self._used) | int.from_bytes(others)).to_bytes(len(others))
        place = self._unused(used, random, avoid)
        return None if place is None else Card(place, reshuffled=False)

    def _none_used(self) -> bytearray:
        """What the channel has not selected always counts as used."""
        if self._selection == ALL:
            return bytearray(len(self.pool) + len(self._joined))
        unselected = self.pool.groups.where(lambda group: not self._selection.admits(group))
        return unselected + bytes(len(self._joined))

    def _is_free(self, place: int, avoid: Collection[int | None]) -> bool:
        return (key := self.key_at(place)) not in avoid and key not in self._hidden

    def _unused(
        self, used: bytes | bytearray, random: Random, avoid: Collection[int | None]
    ) -> int | None:
        if (size := len(used)) == 0:
            return None
        for _ in range(_RANDOM_PROBES):
            place = random.randrange(size)
            if not used[place] and self._is_free(place, avoid):
                return place
        # Nearly used up: scan on from the last probe, at the speed of memchr.
        for start, end in ((place, size), (0, place)):
            while (start := used.find(0, start, end)) >= 0:
                if self._is_free(start, avoid):
                    return start
                start += 1
        return None
