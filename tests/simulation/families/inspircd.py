"""InspIRCd 3 with Debian's connect class, and the modules blockcolor and chanhistory."""

from tests.simulation.families.family import Family, Meter, queued_bytes

# Version 4 charges these, and version 3 no more.
_COSTS = {b"JOIN": 2, b"PART": 5}


class _Meter(Meter):
    """src/users.cpp: lines are parsed while the penalty is under 10. It falls by one a second."""

    def __init__(self):
        self._busy_until = 0

    def ready_at(self, now):
        return max(now, self._busy_until - 9)

    def charge(self, line, now):
        cost = _COSTS.get(line.partition(b" ")[0], 1)
        self._busy_until = max(self._busy_until, int(now)) + cost

    def registered(self):
        self._busy_until = 0


class InspIRCd(Family):
    VERSION = "InspIRCd-3"
    CAPABILITIES = (
        "account-notify account-tag batch chghost echo-message extended-join message-tags"
        " multi-prefix server-time userhost-in-names"
    )
    FEATURES = (
        "WHOX CHANTYPES=# CHANMODES=b,k,Hl,cimnpst CHANLIMIT=#:20 PREFIX=(ov)@+ MODES=20"
        " CASEMAPPING=rfc1459 NICKLEN=30 MAXTARGETS=20"
    )
    IS_OFTEN_TUNED = KEEPS_HISTORY = True
    METER = _Meter
    CHECKS_QUEUE_BEFORE_PARSING = True
    FLOODED = "Closing link: (quizlog@bot.test) [RecvQ exceeded]"
    # src/modules/m_blockcolor.cpp: every control character but CTCP's.
    REFUSED_CODES = "".join(map(chr, range(2, 32)))
    NO_COLOUR = (
        "You cannot send messages containing formatting characters to this channel"
        " whilst the +c (blockcolor) mode is set."
    )
    MUTED = "You cannot send messages to this channel whilst the +m (moderated) mode is set."

    def overflows(self, lines):
        return queued_bytes(lines) > 8192

    def before_history(self, channel):
        return f"NOTICE {channel} :Replaying up to 20 lines of pre-join history"
