"""Who is in the bot's channels, with what status, under which account."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from quizlog.irc.events import Changed, Person
from quizlog.irc.isupport import ISupport

# Far above any real network's channels; it only keeps a broken server from filling the memory.
_MOST_PEOPLE = 200_000
_MOST_LEAVERS = 256


@dataclass(slots=True)
class _Member:
    person: Person
    # By channel, the letters of their status modes. A set would take 200 bytes for each.
    statuses: dict[str, str] = field(default_factory=dict)
    # Where they have spoken without a status, since the modes last changed.
    heard_in: tuple[str, ...] = ()

    def forget_heard(self, channel: str) -> None:
        if channel in self.heard_in:
            self.heard_in = tuple(each for each in self.heard_in if each != channel)


class Roster:
    """The people in a connection's channels, by nick."""

    def __init__(self, isupport: ISupport) -> None:
        self._isupport = isupport
        self._members: dict[str, _Member] = {}
        self._by_source: dict[str, Person] = {}
        # By `nick!user@host`, exactly as it was last seen.
        self.sender = self._by_source.get
        # By presence, the time of the last message or JOIN.
        self.heard_at: dict[object, float] = {}
        # The addresses of the latest who had an account when they left.
        self.left_logged_in: deque[str] = deque(maxlen=_MOST_LEAVERS)

    def find(self, nick: str) -> Person | None:
        member = self._member(nick)
        return member.person if member else None

    def people(self, channel: str) -> Iterator[Person]:
        return (member.person for member in self._members.values() if channel in member.statuses)

    def everyone(self) -> Iterator[tuple[Person, Iterable[str]]]:
        """Each with their channels."""
        return ((member.person, member.statuses) for member in self._members.values())

    def channels_of(self, nick: str) -> tuple[str, ...]:
        member = self._member(nick)
        return tuple(member.statuses) if member else ()

    def is_in(self, nick: str, channel: str) -> bool:
        member = self._member(nick)
        return member is not None and channel in member.statuses

    def is_operator(self, nick: str, channel: str) -> bool:
        return not self._isupport.operator_modes.isdisjoint(self._statuses(nick, channel))

    def is_voiced(self, nick: str, channel: str) -> bool:
        return "v" in self._statuses(nick, channel)

    def has_status(self, nick: str, channel: str | None) -> bool:
        """Voice or more, in that channel, or with None in any of the bot's."""
        member = self._member(nick)
        if member is None:
            return False
        return bool(member.statuses.get(channel)) if channel else any(member.statuses.values())

    def was_heard(self, nick: str, channel: str) -> bool:
        """Whether a line of theirs has shown that they need no voice to speak there."""
        member = self._member(nick)
        return member is not None and channel in member.heard_in

    def note_heard(self, nick: str, channel: str) -> None:
        member = self._member(nick)
        if member and channel not in member.heard_in and member.statuses.get(channel) == "":
            member.heard_in += (channel,)

    def forget_heard(self, channel: str) -> None:
        for member in self._members.values():
            member.forget_heard(channel)

    def describe(
        self, nick: str, address: str, account: str | None, presence: object | None = None
    ) -> Person:
        identity = f"account:{account}" if account else f"nick:{nick}"
        return Person(nick, address, account, self._isupport.fold(identity), presence)

    def add(self, channel: str, nick: str, address: str, statuses: str) -> None:
        member = self._member(nick)
        if member is None:
            if len(self._members) >= _MOST_PEOPLE:
                return
            member = _Member(self.describe(nick, address, None, object()))
            self._enter(member)
        member.statuses[channel] = statuses
        member.forget_heard(channel)

    def remove(self, channel: str, nick: str) -> None:
        member = self._member(nick)
        if member and member.statuses.pop(channel, None) is not None and not member.statuses:
            self.forget(nick)

    def forget(self, nick: str) -> None:
        if member := self._members.pop(self._isupport.fold(nick), None):
            self._by_source.pop(_source(member.person), None)
            self.heard_at.pop(member.person.presence, None)
            if member.person.account:
                self.left_logged_in.append(member.person.address)

    def empty(self, channel: str) -> None:
        for person in list(self.people(channel)):
            self.remove(channel, person.nick)

    def set_status(self, channel: str, nick: str, mode: str, given: bool) -> None:
        if (member := self._member(nick)) and channel in member.statuses:
            others = member.statuses[channel].replace(mode, "")
            member.statuses[channel] = others + mode if given else others

    def update(self, known: Person, nick: str, address: str, account: str | None) -> list[Changed]:
        member = self._member(known.nick)
        if address.startswith("@") and known.address.endswith(address):
            # A source of `nick@host` says nothing new of someone whose user is known.
            address = known.address
        if member is None or (nick, address, account) == known[:3]:
            return []
        heard_at = self.heard_at.get(known.presence, -inf)
        self.forget(known.nick)
        self.heard_at[known.presence] = heard_at
        member.person = self.describe(nick, address, account, known.presence)
        self._enter(member)
        return [Changed(known, member.person, tuple(member.statuses))]

    def _enter(self, member: _Member) -> None:
        person = member.person
        # Whoever had the nick before must have left without the bot being told.
        self.forget(person.nick)
        self._members[self._isupport.fold(person.nick)] = member
        if person.address:
            self._by_source[_source(person)] = person

    def _member(self, nick: str) -> _Member | None:
        return self._members.get(self._isupport.fold(nick))

    def _statuses(self, nick: str, channel: str) -> str:
        member = self._member(nick)
        return member.statuses.get(channel, "") if member else ""


def _source(person: Person) -> str:
    return f"{person.nick}!{person.address}"
