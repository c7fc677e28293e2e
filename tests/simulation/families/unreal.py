"""UnrealIRCd 6, as it treats a client that is not logged in (unknown-users in src/conf.c)."""

from functools import partial
from math import inf

from tests.simulation.families.family import Family, Meter, Refusal, Targets, queued_bytes
from tests.simulation.families.windows import Window

_SLOTS, _TARGET_SECONDS = 4, 15
# src/modules/targetfloodprot.c: in 5 s, by command and by whether it is to a channel.
_MOST = {("PRIVMSG", True): 45, ("NOTICE", True): 15, ("PRIVMSG", False): 30, ("NOTICE", False): 10}


class _Meter(Meter):
    """src/parse.c: a second for each 90 bytes begun, from the first line on; 10 s are allowed."""

    def __init__(self):
        self._busy_until = 0

    def ready_at(self, now):
        return max(now, self._busy_until - 9)

    def charge(self, line, now):
        self._busy_until = max(self._busy_until, int(now)) + 1 + len(line) // 90

    def penalise(self, seconds):
        self._busy_until += seconds


class _Targets(Targets):
    """src/user.c. Channels do not count. Neither status nor having been written to helps."""

    def __init__(self):
        self._recent = []
        self._next_at = -inf

    def refusal(self, message, now):
        now = int(now)
        if message.is_public:
            return None
        if message.recipient in self._recent:
            self._recent.remove(message.recipient)
        elif now < self._next_at:
            self._next_at += 2
            why = f"Message target change too fast. Please wait {self._next_at - now} seconds"
            return Refusal("targets", f"439 {message.nick} {message.target} :{why}", 2)
        else:
            if now > self._next_at + _SLOTS * _TARGET_SECONDS:
                self._next_at = now - (_SLOTS - 1) * _TARGET_SECONDS
            self._next_at += _TARGET_SECONDS
        self._recent = [message.recipient, *self._recent][:_SLOTS]
        return None


class Unreal(Family):
    VERSION = "UnrealIRCd-6.1.0"
    CAPABILITIES = (
        "account-notify account-tag batch chghost echo-message extended-join message-tags"
        " multi-prefix server-time userhost-in-names"
    )
    FEATURES = (
        "WHOX BOT=B CHANTYPES=# CHANMODES=beI,fkL,lFH,cdimnprstzCDGKMNOPQRSTVZ CHANLIMIT=#:10"
        " PREFIX=(qaohv)~&@%+ MODES=12 CASEMAPPING=ascii NICKLEN=30"
    )
    SENDS_COOKIE = KEEPS_HISTORY = True
    METER, TARGETS, THROTTLE = _Meter, _Targets, staticmethod(partial(Window, 3, 60))
    FLOODED = "Closing Link: quiz[192.0.2.1] (Excess Flood)"
    THROTTLED = "Closing Link: [192.0.2.1] (Throttled: Reconnecting too fast)"
    # src/modules/chanmodes/nocolor.c
    REFUSED_CODES = "\x03\x04\x16\x1b"
    NO_COLOUR = "Color is not permitted in this channel"
    MUTED = "You need voice (+v)"

    def overflows(self, lines):
        return queued_bytes(lines) > 8000

    def cannot_send(self, message, why):
        return super().cannot_send(message, f"{why} ({message.target})")

    def _rush(self, message):
        most = _MOST[message.command, message.is_public]
        return self._counter(message.recipient, message.command, partial(Window, most, 5))

    def _rush_reply(self, message):
        if message.is_public:
            return self.cannot_send(message, "Channel is being flooded. Message not delivered.")
        return f"531 {message.nick} {message.target} :User is being flooded. Message not delivered."
