"""Rules that Solanum and the hybrids have from their common ancestor. They count whole seconds."""

from tests.simulation.families.family import Meter, Rush


class TickMeter(Meter):
    """packet.c: five lines at once, and two more at each tick of the server's clock."""

    def __init__(self):
        self._parsed = self._tick = 0

    def ready_at(self, now):
        self._parsed = max(0, self._parsed - 2 * (int(now) - self._tick))
        self._tick = int(now)
        return now if self._parsed < 5 else self._tick + 1

    def charge(self, line, now):
        self._parsed += 1

    def registered(self):
        self._parsed = 0


class DrainingRush(Rush):
    """m_message.c: the count falls by one a second. Once it has reached 10 it must reach 0."""

    def __init__(self):
        self._count, self._drained_at, self._is_blocked = 0, -2, False

    def drops(self, now):
        if (seconds := int(now) - self._drained_at) > 1:
            self._count, self._drained_at = max(0, self._count - seconds), int(now)
            self._is_blocked &= self._count > 0
        if self._is_blocked:
            return True
        self._is_blocked = self._count >= 10
        self._count += 2 if self._is_blocked else 1
        return self._is_blocked
