"""The web console's login links and sessions.

They are kept in memory alone, and by their hashes, so no log, backup or export can hold one.
"""

import secrets
from dataclasses import dataclass, field

from quizlog.clock import Clock
from quizlog.console_messages import LINK_SECONDS, SESSION_SECONDS, hashed
from quizlog.irc.events import Person

_TOKEN_BYTES = 24
_MOST_EACH = 5
_MOST_IN_ALL = 10_000


@dataclass(frozen=True)
class Login:
    """Whom a link or session is for: a services account or, with no network, the bot's operator."""

    name: str
    network: str | None = None
    # The account as `Person.identity` spells it.
    identity: str = ""
    is_tls: bool = field(default=False, compare=False)
    # By channel, the client that was last seen to have rights there.
    last_seen: dict[str, Person] = field(default_factory=dict, compare=False)


class Tokens:
    """Secrets that each stand for a login, for a set time."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock = clock
        self._seconds = seconds
        # By hash, oldest first, each with its end.
        self._issued: dict[bytes, tuple[Login, float]] = {}

    def issue(self, login: Login) -> str:
        """A new token. At a person's limit their oldest ends, so nobody can crowd others out."""
        now, issued = self._clock.now(), self._issued
        own = [key for key, (each, _) in issued.items() if each == login]
        over = [key for key, (_, end) in issued.items() if end <= now]
        for key in {*over, *own[: 1 - _MOST_EACH]}:
            del issued[key]
        if len(issued) >= _MOST_IN_ALL:
            del issued[next(iter(issued))]
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        issued[hashed(token)] = login, now + self._seconds
        return token

    def find(self, token: str) -> Login | None:
        login, end = self._issued.get(hashed(token), (None, 0.0))
        return login if self._clock.now() < end else None

    def end(self, token: str) -> Login | None:
        """Returns whose it was, if it still held."""
        login = self.find(token)
        self._issued.pop(hashed(token), None)
        return login


class Logins:
    """A link works once, and becomes a session."""

    def __init__(self, clock: Clock) -> None:
        self.links = Tokens(clock, LINK_SECONDS)
        self.sessions = Tokens(clock, SESSION_SECONDS)
