"""Who and what is on a server."""

from collections import deque
from dataclasses import dataclass, field
from math import inf

BOT_ADDRESS = "quizlog@a-rather-long-cloak.of-the-kind.that-networks-give.test"


@dataclass(eq=False)
class Person:
    nick: str
    address: str
    account: str | None = None
    # With "@" for an operator.
    channels: dict = field(default_factory=dict)
    # Every name that the bot may know them by.
    names: list = field(default_factory=list)
    # The channels in which they are voiced.
    voices: set = field(default_factory=set)
    # False for those who only do what a fault or a checker has them do.
    plays: bool = True
    # Their latest stay on the server.
    here_since: float = -inf
    here_until: float = inf
    # When a WHO last told the bot their account.
    listed_at: float = -inf

    def has_status(self, channel):
        return bool(self.channels.get(channel)) or channel in self.voices


@dataclass(eq=False)
class Client:
    """The bot under one nick. Only on Ergo can it have more than one connection."""

    targets: object
    nick: str = ""
    account: str | None = None
    # With "@" where it is opped.
    channels: dict = field(default_factory=dict)

    @property
    def source(self):
        return f"{self.nick}!{BOT_ADDRESS}"

    def has_status(self, channel):
        return bool(self.channels.get(channel))


@dataclass(eq=False)
class Connection:
    """`peer` has `deliver(bytes)` and `hang_up()`."""

    peer: object
    client: Client
    intake: object = None
    capabilities: set = field(default_factory=set)
    # The commands that must still come before the welcome.
    owed: set = field(default_factory=lambda: {"NICK", "USER"})
    welcomed: bool = False


@dataclass(eq=False)
class Channel:
    is_colourless: bool
    # When each line was said, and the line.
    history: deque = field(default_factory=lambda: deque(maxlen=20))
    # When the bot was last put out of it, left it or was muted in it.
    shut_at: float = -1
    # Each time that the bot has joined it.
    joined_at: list = field(default_factory=list)
