"""Solanum, which Libera.Chat runs, with the settings of its ircd.conf.example."""

from math import inf

from tests.simulation.families.family import Family, Refusal, Targets, Throttle
from tests.simulation.families.ratbox import DrainingRush, TickMeter

_SLOTS, _REPLY_SLOTS = 10, 5


class _Targets(Targets):
    """ircd/tgchange.c. Channels share the list with nicks, so one can be pushed off its end."""

    def __init__(self):
        self._recent = [None] * (_SLOTS + _REPLY_SLOTS)
        self._free, self._refilled_at = _SLOTS, 0

    def refusal(self, message, now):
        is_ctcp_reply = message.command == "NOTICE" and message.text.startswith("\x01")
        if message.has_status or (is_ctcp_reply and not message.is_public):
            return None
        if message.recipient in self._recent:
            self._recent.remove(message.recipient)
        elif self._takes_a_slot(int(now)):
            self._recent.pop()
        else:
            why = "Targets changing too fast, message dropped"
            return Refusal("targets", f"707 {message.nick} {message.target} :{why}")
        self._recent.insert(0, message.recipient)
        return None

    def heard_from(self, sender):
        if sender not in self._recent[:_SLOTS]:
            self._recent.pop(self._recent.index(sender) if sender in self._recent else -1)
            self._recent.insert(_SLOTS, sender)

    def _takes_a_slot(self, now):
        minutes = (now - self._refilled_at) // 60
        if minutes or self._free == _SLOTS:
            self._free, self._refilled_at = min(_SLOTS, self._free + minutes), now
        if not self._free:
            return False
        self._free -= 1
        return True


class _Throttle(Throttle):
    """ircd/reject.c: five dials. A sweep every 10 s forgets them a minute after the last."""

    def __init__(self):
        self._count, self._last = 0, -inf

    def refuses(self, now):
        if now // 10 * 10 >= self._last + 60:
            self._count = 0
        if self._count > 4:
            return True
        self._count, self._last = self._count + 1, now
        return False


class Solanum(Family):
    VERSION = "solanum-1.0-dev"
    CAPABILITIES = (
        "account-notify account-tag away-notify cap-notify chghost echo-message extended-join"
        " multi-prefix server-time userhost-in-names"
    )
    FEATURES = (
        "WHOX CHANTYPES=# CHANMODES=eIbq,k,flj,CFLMPQScgimnprstz CHANLIMIT=#:15 PREFIX=(ov)@+"
        " MODES=4 CASEMAPPING=rfc1459 NICKLEN=30 TARGMAX=PRIVMSG:4,NOTICE:4"
    )
    METER, TARGETS, RUSH, THROTTLE = TickMeter, _Targets, DrainingRush, _Throttle
    THROTTLED = "Reconnecting too fast, throttled."
    # modules/chm_nocolour.c
    STRIPS_COLOUR = True
    MUTED = "Cannot send to nick/channel"

    def overflows(self, lines):
        return len(lines) > 20

    def _rush(self, message):
        return None if message.has_status else super()._rush(message)
