"""Counting in a fixed period, which UnrealIRCd and Ergo both do."""

from math import inf

from tests.simulation.families.family import Rush, Throttle


class Window(Rush, Throttle):
    """So many in a period. The first to come after its end begins the next."""

    def __init__(self, most, seconds):
        self._most, self._seconds = most, seconds
        self._count, self._since = 0, -inf

    def drops(self, now):
        if int(now) - self._since >= self._seconds:
            self._count, self._since = 0, int(now)
        self._count += 1
        return self._count > self._most

    refuses = drops
