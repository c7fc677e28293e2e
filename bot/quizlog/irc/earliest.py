"""The first of several times at which something may be due."""

from math import inf


def earliest(*times: float | None) -> float:
    """Infinity if there is none. A loop, since `min` with a filter is several times as slow."""
    first = inf
    for time in times:
        if time is not None and time < first:
            first = time
    return first
