"""The vote by which a sample of records settles how a whole file is read."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def most(sample: Sequence[T], test: Callable[[T], bool]) -> bool:
    """Whether more than half pass the test."""
    return sum(map(test, sample)) * 2 > len(sample)
