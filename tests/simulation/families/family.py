"""What a family of servers decides. The classes here are those of a server with no limits."""

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

_FORMATTING = re.compile("\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|[\x02\x0f\x16\x1d\x1f]")


class Message(NamedTuple):
    command: str
    nick: str
    target: str
    text: str
    # The channel or the user, which stays the same under a new nick.
    recipient: object
    # Voiced or opped in the channel, or for a private message in one that both are in.
    has_status: bool = False
    # The channel is +c.
    is_colourless: bool = False

    @property
    def is_public(self):
        return self.target.startswith("#")


class Refusal(NamedTuple):
    # "colour", "rush" or "targets".
    cause: str
    # What the sender is told, if anything.
    reply: str | None
    penalty_seconds: float = 0


class Meter:
    """When the next line of one connection may be parsed."""

    def ready_at(self, now):
        return now

    def charge(self, line, now):
        pass

    def penalise(self, seconds):
        pass

    def registered(self):
        pass


class Targets:
    """Whom one client may address."""

    def refusal(self, message, now):
        return None

    def join_refusal(self, nick, name, channel, now):
        return None

    def heard_from(self, sender):
        pass


class Rush:
    """The messages to one nick or channel."""

    def drops(self, now):
        return False


class Throttle:
    """The connections from one address."""

    def refuses(self, now):
        return False

    def disconnected(self, now):
        pass


class Family:
    """One instance is one server."""

    VERSION = None
    # None if it does not know CAP.
    CAPABILITIES = ""
    FEATURES = ""
    # A PING must be answered before the welcome.
    SENDS_COOKIE = False
    # Its operators often lift the limits, so the bot believes a raised `flood` until a kill.
    IS_OFTEN_TUNED = False
    KEEPS_HISTORY = False
    JOINS_LOGINS = False

    METER, TARGETS, RUSH, THROTTLE = Meter, Targets, Rush, Throttle
    CHECKS_QUEUE_BEFORE_PARSING = False
    FLOODED = "Closing Link: bot.test (Excess Flood)"
    THROTTLED = None

    # With +c it refuses these characters, or strips all formatting. With neither it has no +c.
    REFUSED_CODES = ""
    STRIPS_COLOUR = False
    NO_COLOUR = MUTED = "Cannot send to channel"

    def __init__(self):
        self.throttle = self.THROTTLE()
        self._rushes = WeakKeyDictionary()

    @classmethod
    def has_colour_mode(cls):
        return bool(cls.REFUSED_CODES or cls.STRIPS_COLOUR)

    def overflows(self, lines):
        """Whether so many unparsed lines end the connection."""
        return False

    def refusal(self, message, targets, now):
        """Counts the message against every limit that it reaches."""
        if refusal := targets.refusal(message, now):
            return refusal
        if message.is_colourless and any(code in message.text for code in self.REFUSED_CODES):
            return Refusal("colour", self.cannot_send(message, self.NO_COLOUR))
        if (rush := self._rush(message)) and rush.drops(now):
            is_told = message.command == "PRIVMSG"
            return Refusal("rush", self._rush_reply(message) if is_told else None)
        return None

    def relayed(self, message):
        is_stripped = message.is_colourless and self.STRIPS_COLOUR
        return _FORMATTING.sub("", message.text) if is_stripped else message.text

    def cannot_send(self, message, why):
        return f"404 {message.nick} {message.target} :{why}"

    def before_history(self, channel):
        """What announces a playback to a client without `batch`."""
        return

    def _rush(self, message):
        """The counter that the message is held against, or None if its sender is exempt."""
        return self._counter(message.recipient, None, self.RUSH)

    def _counter(self, recipient, kind, make):
        counters = self._rushes.setdefault(recipient, {})
        if kind not in counters:
            counters[kind] = make()
        return counters[kind]

    def _rush_reply(self, message):
        return f"NOTICE {message.nick} :*** Message to {message.target} throttled due to flooding"


def queued_bytes(lines):
    return sum(len(line) + 2 for line in lines)
