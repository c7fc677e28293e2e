"""The lines of one connection that the server has yet to parse."""

from collections import deque

# What arrives within this time is read from the socket together.
_READ_SECONDS = 0.002


class Intake:
    def __init__(self, timeline, family, parse, overflow):
        self.meter = family.METER()
        self._timeline, self._family = timeline, family
        self._parse, self._overflow = parse, overflow
        self._unread = b""
        self._lines = deque()
        self._reading = self._parsing = None
        self._is_open = True

    @property
    def is_behind(self):
        return bool(self._lines)

    def receive(self, data):
        self._unread += data
        self._reading = self._reading or self._timeline.later(_READ_SECONDS, self.read)

    def read(self):
        self._reading = None
        *lines, self._unread = self._unread.split(b"\r\n")
        self._lines.extend(lines)
        if not self._family.CHECKS_QUEUE_BEFORE_PARSING:
            self._parse_what_is_due()
        if self._is_open and self._family.overflows(self._lines):
            self._overflow()
        self._parse_what_is_due()

    def close(self):
        """What is still queued is lost."""
        self._is_open = False

    def _parse_what_is_due(self):
        now = self._timeline.now
        while self._is_open and self._lines:
            if (ready_at := self.meter.ready_at(now)) > now:
                self._parsing = self._parsing or self._timeline.at(ready_at, self._go_on)
                return
            line = self._lines.popleft()
            self.meter.charge(line, now)
            self._parse(line)

    def _go_on(self):
        self._parsing = None
        self._parse_what_is_due()
