"""ircu2, which Undernet runs, and QuakeNet's fork of it, snircd."""

from math import inf

from tests.simulation.families.family import Family, Meter, Refusal, Targets, Throttle, queued_bytes

_TARGET_SECONDS = 128
_SLOTS, _FIRST_REPLY_SLOT = 20, 12


class _Meter(Meter):
    """ircd/parse.c charges by length, from the first line on. ircd/s_bsd.c allows 10 s of it."""

    def __init__(self):
        self._busy_until = 0

    def ready_at(self, now):
        return max(now, self._busy_until - 9)

    def charge(self, line, now):
        parameters = line.partition(b" ")[2]
        self._busy_until = max(self._busy_until, int(now)) + 2 + len(parameters) // 120


class _Targets(Targets):
    """ircd/s_user.c. Status exempts nobody, and channels share the list with nicks."""

    FREE_AT_FIRST = 10

    def __init__(self):
        self._recent = [None] * _SLOTS
        self._next_at = None

    def refusal(self, message, now):
        return self.join_refusal(message.nick, message.target, message.recipient, now)

    def join_refusal(self, nick, name, channel, now):
        now = int(now)
        if self._next_at is None:
            self._next_at = now - _TARGET_SECONDS * (self.FREE_AT_FIRST - 1)
        if channel in self._recent:
            self._recent.remove(channel)
        elif now < self._next_at:
            return Refusal("targets", self._reply(nick, name, now))
        else:
            earliest = now - _TARGET_SECONDS * (_SLOTS - 1)
            self._next_at = max(self._next_at + _TARGET_SECONDS, earliest)
            self._recent.pop()
        self._recent.insert(0, channel)
        return None

    def heard_from(self, sender):
        if sender not in self._recent:
            self._recent.pop()
            self._recent.insert(_FIRST_REPLY_SLOT, sender)

    def _reply(self, nick, name, now):
        """Each one lengthens the wait, and after a few the server stops replying."""
        if self._next_at - now >= _TARGET_SECONDS + 8:
            return None
        self._next_at += 2
        wait = self._next_at - now
        return f"439 {nick} {name} :Target change too fast. Please wait {wait} seconds."


class _SnircdTargets(_Targets):
    FREE_AT_FIRST = 20


class _Throttle(Throttle):
    """ircd/IPcheck.c: three dials, until 40 s pass with no dial and no last disconnect."""

    def __init__(self):
        self._count, self._last, self._connected = 0, -inf, 0

    def refuses(self, now):
        self._count = 1 if now - self._last > 40 else self._count + 1
        self._last = now
        self._connected += self._count < 4
        return self._count >= 4

    def disconnected(self, now):
        self._connected -= 1
        if not self._connected:
            self._count = 0 if now - self._last > 160 else self._count
            self._last = now


class Ircu(Family):
    VERSION = "u2.10.12.19"
    FEATURES = (
        "WHOX CPRIVMSG CNOTICE MODES=6 MAXCHANNELS=10 NICKLEN=12 CHANTYPES=#& PREFIX=(ov)@+"
        " CHANMODES=b,k,l,imnpstrDdRcC CASEMAPPING=rfc1459"
    )
    SENDS_COOKIE = True
    METER, TARGETS, THROTTLE = _Meter, _Targets, _Throttle
    # So one write of more than the limit is fatal, however long the client was silent.
    CHECKS_QUEUE_BEFORE_PARSING = True
    FLOODED = "Closing Link: quiz by irc.test (Excess Flood)"
    THROTTLED = "Your host is trying to (re)connect too fast -- throttled"
    # ircd/ircd_relay.c, which words the 404 as it does for a mute.
    REFUSED_CODES = "\x03\x1b"

    def overflows(self, lines):
        return queued_bytes(lines) > 1024


class Snircd(Ircu):
    VERSION = "u2.10.12.10+snircd(1.3.4a)"
    CAPABILITIES = None
    FEATURES = (
        "WHOX CPRIVMSG CNOTICE MODES=6 MAXCHANNELS=20 NICKLEN=15 CHANTYPES=#& PREFIX=(ov)@+"
        " CHANMODES=b,k,l,imnpstrDducCNMT CASEMAPPING=rfc1459 NETWORK=QuakeNet"
    )
    TARGETS = _SnircdTargets
    REFUSED_CODES = "\x02\x03\x16\x1b\x1f"
