"""A message of the bot's, from the outbox to the socket."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from quizlog.irc.splitting import harmless, take_line
from quizlog.irc.wire import LINE_BYTES, encode
from quizlog.text import strip_formatting

MOST_LINES_A_MESSAGE = 12


class Urgency(Enum):
    """Which messages go first when lines are scarce."""

    GAME = auto()
    REPLY = auto()
    # A courtesy that is sent only if it holds nothing else up.
    RECEIPT = auto()


class Outgoing(NamedTuple):
    """A message for a channel or a nick. It may take several lines."""

    # Lanes take turns, and each keeps its order. A lane is a channel, or "" for everything else.
    lane: str
    target: str
    text: str
    urgency: Urgency = Urgency.GAME
    notice: bool = False
    # Anything; it comes back in `Written`, and then in `Confirmed` or `Unconfirmed`.
    watch: object | None = None
    # Who drew this reply. Within a lane, askers take turns.
    asker: str = ""
    # Without this, a watch ends with `Written`, and costs no PING.
    confirm: bool = True
    # What to say in the lane's channel if the server will not take a line to the target.
    fallback: str | None = None
    # A game's lane waits for this time, unless the message is withdrawn.
    not_before: float | None = None
    ctcp: bool = False


@dataclass(slots=True, eq=False)
class Queued:
    """A message, and how much of it is still to be sent."""

    message: Outgoing
    since: float
    # Gives a message that was refused its place back.
    serial: int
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
        self.message = Outgoing(
            message.lane, message.lane, message.fallback, message.urgency, asker=message.asker
        )
        self.rest, self.lines, self.again = harmless(message.fallback), 0, {}
        return True

    def next_line(self, head: tuple[str, ...], source_bytes: int, plain: bool) -> "SentLine":
        if is_repeat := bool(self.again):
            number = min(self.again)
            text = self.again.pop(number)
        else:
            room = LINE_BYTES - source_bytes - len(encode(*head, trailing=""))
            text, rest = take_line(strip_formatting(self.rest) if plain else self.rest, room)
            number = self.lines = self.lines + 1
            self.rest = rest if number < MOST_LINES_A_MESSAGE else ""
        text = strip_formatting(text) if plain else text
        raw = encode(*head, trailing=f"\x01{text}\x01" if self.message.ctcp else text)
        last = not (self.rest or self.again)
        return SentLine(raw, self, self.message, head, text, number, last, is_repeat)


class SentLine(NamedTuple):
    """One line of a message."""

    raw: bytes
    queued: Queued
    message: Outgoing
    head: tuple[str, ...]
    text: str
    number: int
    last: bool
    is_repeat: bool
