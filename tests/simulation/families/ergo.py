"""Ergo with its default.yaml. It delays a fast client, and does not disconnect it."""

from functools import partial
from math import inf

from tests.simulation.families.family import Family, Meter
from tests.simulation.families.windows import Window


class _Meter(Meter):
    """irc/fakelag.go: five lines, then two a second. Only a pause brings the five back."""

    def __init__(self):
        self._in_a_row, self._last = 0, -inf

    def ready_at(self, now):
        return now if self._in_a_row < 5 else max(now, self._last + 0.5)

    def charge(self, line, now):
        self._in_a_row = 1 if now - self._last > 2 else self._in_a_row + 1
        self._last = now

    def registered(self):
        self._in_a_row = 0


class Ergo(Family):
    VERSION = "ergo-2.20.0"
    CAPABILITIES = (
        "account-notify account-tag batch chghost echo-message extended-join message-tags"
        " multi-prefix sasl=PLAIN server-time userhost-in-names"
    )
    FEATURES = (
        "WHOX BOT=B CHANTYPES=# CHANMODES=Ibe,k,fl,CEMRUimnstu CHANLIMIT=#:100 PREFIX=(qaohv)~&@%+"
        " MODES CASEMAPPING=ascii NICKLEN=32 MAXTARGETS=4"
    )
    # irc/client_lookup_set.go: connections that log in to one account become one client.
    IS_OFTEN_TUNED = KEEPS_HISTORY = JOINS_LOGINS = True
    METER, THROTTLE = _Meter, staticmethod(partial(Window, 32, 600))
    THROTTLED = "You have attempted to connect too many times within a short duration"
    MUTED = "Cannot send to channel (+m)"
