"""Ranks in a table where equals share a place, as in 1, 2, 2, 4."""

from collections.abc import Hashable, Iterable


def shared_ranks(best_first: Iterable[Hashable]) -> list[int]:
    first_at: dict[Hashable, int] = {}
    return [first_at.setdefault(merit, place) for place, merit in enumerate(best_first, 1)]
