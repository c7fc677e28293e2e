"""The categories and levels that a channel asks from, and which questions of a pool they cover.

Channels share their pools whatever they select, so a selection costs a byte a question at most.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple, Self


class Group(NamedTuple):
    """The level at which a question is played, and its category or ""."""

    level: int
    category: str


class Selection(NamedTuple):
    """Categories and levels to ask from. An empty set means all."""

    categories: frozenset[str] = frozenset()
    levels: frozenset[int] = frozenset()

    @classmethod
    def of(cls, categories: Iterable[str], levels: Iterable[int]) -> Self:
        made = cls(frozenset(map(str.casefold, categories)), frozenset(levels))
        # Each channel keeps one, and the defaults share their empty sets.
        return made if any(made) else cls()

    def admits(self, group: Group) -> bool:
        return (not self.levels or group.level in self.levels) and (
            not self.categories or group.category.casefold() in self.categories
        )


ALL = Selection()


class Groups:
    """The group of each question of a pool."""

    def __init__(self, distinct: Sequence[Group], numbers: "array[int]") -> None:
        self._distinct = distinct
        self._numbers = numbers
        self._sizes = {distinct[number]: size for number, size in Counter(numbers).items()}

    @classmethod
    def of_each(cls, levels: Iterable[int], categories: Iterable[str]) -> Self:
        known: dict[tuple[int, str], int] = {}
        pairs = zip(levels, categories, strict=True)
        numbers = array("I", (known.setdefault(pair, len(known)) for pair in pairs))
        return cls([Group(*pair) for pair in known], numbers)

    def of(self, place: int) -> Group:
        return self._distinct[self._numbers[place]]

    def where(self, is_wanted: Callable[[Group], bool]) -> bytearray:
        """A byte for each question: 1 if its group is wanted, else 0."""
        return bytearray(map(bytes(map(is_wanted, self._distinct)).__getitem__, self._numbers))

    def part(self, chosen: bytearray) -> "Groups":
        return Groups(self._distinct, array("I", compress(self._numbers, chosen)))

    def count(self, selection: Selection) -> int:
        if selection == ALL:
            return len(self._numbers)
        return sum(size for group, size in self._sizes.items() if selection.admits(group))

    def categories(self, selection: Selection) -> dict[str, int]:
        """The number of questions in each category, the largest first."""
        sizes = Counter[str]()
        for group, size in self._sizes.items():
            if group.category and selection.admits(group):
                sizes[group.category] += size
        return dict(sizes.most_common())
