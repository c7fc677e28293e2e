"""How often one person can make the bot reply, or store an event."""

from enum import Enum
from typing import Protocol

from quizlog.clock import Clock
from quizlog.token_bucket import TokenBuckets
from quizlog_config.settings import Flood

# One person can ask for this part of a connection's pace. `Scheduler` gives less on a busy one.
_REPLY_SHARE = 0.4
_WARNING_SECONDS = 120.0


class Someone(Protocol):
    """A person as IRC or a match's log shows them."""

    @property
    def nick(self) -> str: ...
    @property
    def address(self) -> str: ...
    @property
    def account(self) -> str | None: ...


class Stored(Enum):
    """The kinds of request that add events to the log, and so are limited for each person.

    After each name come how many are allowed at once, and the seconds until one more is.
    """

    # A dispute, a report, a submission or `!name`.
    COMPLAINT = "complaint", 10, 25
    # A start, or a seat taken.
    ENTRY = "entry", 10, 25
    # A change of nick, account or host during a match.
    RENAMING = "renaming", 5, 60
    RULING = "ruling", 30, 4
    SETTING = "setting", 30, 20
    INVITATION = "invitation", 5, 300


def share_key(person: Someone) -> str:
    """Whose allowance a request counts against. Not the nick, which anyone can change."""
    return f"{person.address} {person.account or ''}"


class Allowances:
    """The limits of one network's people. Replies count across channels, and events in each."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._replies = TokenBuckets(1, 1)
        self._events = {kind: TokenBuckets(kind.value[1], 1 / kind.value[2]) for kind in Stored}
        self._signs = TokenBuckets(1, 1 / _WARNING_SECONDS)

    def follow(self, pace: Flood) -> None:
        """Fit each person's replies to the pace that the server allows the bot."""
        self._replies.change(max(pace.burst, 2), pace.per_second * _REPLY_SHARE)

    def take_reply(self, person: Someone) -> bool:
        return self._replies.take(share_key(person), self._clock.now())

    def take_event(self, kind: Stored, channel: str, person: Someone) -> bool:
        return self._events[kind].take((channel, share_key(person)), self._clock.now())

    def return_event(self, kind: Stored, channel: str, person: Someone) -> None:
        """The command was refused, and stored nothing."""
        self._events[kind][channel, share_key(person)].spend(self._clock.now(), -1)

    def take_sign(self, about: str, person: Someone) -> bool:
        """Whether someone may be told `about` this again. It limits warnings that repeat."""
        return self._signs.take((about, share_key(person)), self._clock.now())
