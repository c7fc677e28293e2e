"""A message of the bot's, from the outbox to the socket."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from quizlog.irc.splitting import harmless, take_line
from quizlog.text import strip_formatting

MOST_LINES_A_MESSAGE = 12


class Urgency(Enum):
    """What a message is to those who wait for it. `Scheduler` orders lines by this."""

    # A verdict, or anything else that a game has decided.
    RESULT = auto()
    # It opens a window. No clock runs while it waits.
    QUESTION = auto()
    # A clue, a reminder or a remark.
    ASIDE = auto()
    REPLY = auto()
    # A reply which says that something was stored, and so may wait for longer.
    ACKNOWLEDGEMENT = auto()
    # A courtesy that is sent only if it holds nothing else up.
    RECEIPT = auto()


_OF_GAMES = Urgency.RESULT, Urgency.QUESTION, Urgency.ASIDE


class Outgoing(NamedTuple):
    """A message for a channel or a nick. It may take several lines."""

    # A channel, or "" for everything else. A lane's game messages keep their order.
    lane: str
    target: str
    text: str
    urgency: Urgency = Urgency.RESULT
    notice: bool = False
    # Anything; it comes back in `Written`, and then in `Confirmed` or `Unconfirmed`.
    watch: object | None = None
    # Whoever caused this, and whose share it is taken from. For a question: who plays it alone.
    asker: str = ""
    # Without this, a watch ends with `Written`, and costs no PING.
    confirm: bool = True
    # What to say in the lane's channel if the server will not take a line to the target.
    fallback: str | None = None
    # A game's lane waits for this time, unless the message is withdrawn.
    not_before: float | None = None
    ctcp: bool = False
    # Anything; it comes back in `Passed` or `Missed`. Unlike a watch, it hurries no PING.
    token: object | None = None

    @property
    def is_of_game(self) -> bool:
        return self.urgency in _OF_GAMES


@dataclass(slots=True, eq=False)
class Queued:
    """A message, and how much of it is still to be sent."""

    message: Outgoing
    since: float
    # Gives a message that was refused its place back.
    serial: int
    # Whether its asker had kept to their share when they asked.
    in_share: bool = True
    rest: str = field(init=False)
    lines: int = 0
    # Lines that the server has refused, by their number.
    again: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rest = harmless(self.message.text)

    def fall_back(self) -> bool:
        """Become the message for the channel. False if there is none."""
        message = self.message
        if message.fallback is None:
            return False
        self.message = message._replace(
            target=message.lane, text=message.fallback, notice=False, fallback=None
        )
        self.rest, self.lines, self.again = harmless(message.fallback), 0, {}
        return True

    def next_part(self, room: int, plain: bool) -> "Part":
        if is_repeat := bool(self.again):
            number = min(self.again)
            text = self.again.pop(number)
        else:
            text, rest = take_line(strip_formatting(self.rest) if plain else self.rest, room)
            number = self.lines = self.lines + 1
            self.rest = rest if number < MOST_LINES_A_MESSAGE else ""
        text = strip_formatting(text) if plain else text
        return Part(self, self.message, text, number, not (self.rest or self.again), is_repeat)


class Part(NamedTuple):
    """As much of a message as one line holds."""

    queued: Queued
    message: Outgoing
    text: str
    number: int
    last: bool
    is_repeat: bool


class SentLine(NamedTuple):
    """One line, with parts of one or more messages for the same target."""

    raw: bytes
    head: tuple[str, ...]
    text: str
    parts: list[Part]


class Waiting(NamedTuple):
    """Messages that leave in order: a lane's game, or the replies to one person in a lane."""

    lane: str
    # None for the game.
    asker: str | None
    messages: deque[Queued]
