"""ircd-hybrid 8.2 with Debian's settings, and OFTC's fork of hybrid 7."""

from math import inf

from tests.simulation.families.family import Family, Rush, Throttle, queued_bytes
from tests.simulation.families.ratbox import DrainingRush, TickMeter


class _ResettingRush(Rush):
    """modules/core/m_message.c: ten messages, until the clock has moved on by two seconds."""

    def __init__(self):
        self._count, self._since = 0, -2

    def drops(self, now):
        if int(now) > self._since + 1:
            self._count, self._since = 0, int(now)
        self._count += 1
        return self._count > 10


class _Throttle(Throttle):
    """ircd.conf: one dial in two seconds."""

    def __init__(self):
        self._last = -inf

    def refuses(self, now):
        last, self._last = self._last, int(now)
        return self._last - last < 2


class Hybrid(Family):
    VERSION = "hybrid-8.2.43"
    CAPABILITIES = "account-notify away-notify chghost extended-join multi-prefix userhost-in-names"
    FEATURES = (
        "WHOX CHANTYPES=# CHANMODES=beI,k,l,CKLMNOQRSTVZcimnprstz CHANLIMIT=#:25 PREFIX=(ohv)@%+"
        " MODES=6 CASEMAPPING=ascii NICKLEN=30 MAXTARGETS=4"
    )
    METER, RUSH, THROTTLE = TickMeter, _ResettingRush, _Throttle
    THROTTLED = "Your host is trying to (re)connect too fast -- throttled."
    # src/channel.c tests this before it looks at the sender's status.
    REFUSED_CODES = "\x02\x03\x0f\x16\x1b\x1d\x1f"
    NO_COLOUR = "Cannot send to channel: control codes are not permitted"
    MUTED = "Cannot send to channel: channel is moderated (+m)"

    def overflows(self, lines):
        return queued_bytes(lines) > 2560

    def _rush(self, message):
        """Status counts only in the channel itself."""
        return None if message.is_public and message.has_status else super()._rush(message)


class Oftc(Hybrid):
    VERSION = "hybrid-7.2.2+oftc1.7.3"
    CAPABILITIES = "multi-prefix"
    FEATURES = (
        "CHANTYPES=# CHANMODES=eIqb,k,l,cimnpstzMRS CHANLIMIT=#:90 PREFIX=(ov)@+ MODES=4"
        " CASEMAPPING=rfc1459 NICKLEN=30 MAXTARGETS=1 NETWORK=OFTC"
    )
    RUSH = DrainingRush
    REFUSED_CODES, STRIPS_COLOUR = "", True
    MUTED = "Cannot send to channel"
