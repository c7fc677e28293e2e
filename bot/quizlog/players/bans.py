"""Whether someone on IRC is banned."""

from collections import defaultdict
from collections.abc import Iterator

from quizlog.clock import Clock
from quizlog.eventlog.name_keys import loosely
from quizlog.games.engine.events import Sighting
from quizlog.history import bans
from quizlog.history.bans import Ban
from quizlog.irc.events import Person
from quizlog_storage.reader import Reader

_MOST_FOLLOWED = 1_000


class Bans:
    """One network's bans in force, looked up by nick, account and user@host."""

    def __init__(self, reader: Reader, network: str, clock: Clock) -> None:
        self._reader = reader
        self._network = network
        self._clock = clock
        # The bans that each client has matched, so that a new nick or account does not end them.
        self._followed: dict[object, set[str]] = {}
        self.read()

    def read(self) -> None:
        found = bans.in_force(self._reader, self._network, self._clock.utc())
        self.are_any = bool(found)
        self._by_id = {ban.ruled.id: ban for ban in found}
        self._by_mark: dict[str, set[str]] = defaultdict(set)
        for ban in found:
            for mark in marks_of(ban.marks):
                self._by_mark[mark].add(ban.ruled.id)

    def of(self, person: Person, channel: str) -> list[Ban]:
        matched = (self._by_mark.get(mark, ()) for mark in marks_of(person))
        ids = self._followed.get(person.presence, set()).union(*matched)
        own = [self._by_id[each] for each in ids if each in self._by_id]
        if person.presence is not None:
            self._follow(person, own)
        return [ban for ban in own if ban.holds_in(channel) and ban.until > self._clock.utc()]

    def _follow(self, person: Person, matched: list[Ban]) -> None:
        """Tie the bans to this client. A nick alone is not enough: a stranger may have it."""
        firm = set(marks_of(person)) - {f"nick:{loosely(person.nick)}"}
        if ids := {ban.ruled.id for ban in matched if not firm.isdisjoint(marks_of(ban.marks))}:
            self._followed[person.presence] = self._followed.pop(person.presence, set()) | ids
        if len(self._followed) > _MOST_FOLLOWED:
            del self._followed[next(iter(self._followed))]


def marks_of(seen: Person | Sighting) -> Iterator[str]:
    """What a ban knows someone by: nick, account and user@host."""
    yield f"nick:{loosely(seen.nick)}"
    if seen.account:
        yield f"account:{loosely(seen.account)}"
    if seen.address:
        yield seen.address.lower()
