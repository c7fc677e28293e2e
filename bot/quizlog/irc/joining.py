"""Keeps the bot in its channels, and out of those that are no longer its own."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from quizlog.irc.isupport import ISupport
from quizlog.irc.wire import LINE_BYTES, encode
from quizlog.token_bucket import TokenBucket

_FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 120.0
# Anyone can invite the bot and then lock it out, which must not cost the others many lines.
_LONGEST_INVITED_RETRY_SECONDS = 1800.0
# Each try shows the bot for a moment in a channel that is not its own.
_FORWARD_RETRY_SECONDS = 600.0
# A bouncer may keep the bot in channels of its own choice.
_MOST_FOREIGN = 1000
# After a stay this long the wait is reset; a bot that is kicked at once comes back ever slower.
_SETTLED_SECONDS = 60.0
# A JOIN may wait its turn in the outbox, and its answer may lag.
_ANSWER_SECONDS = 30.0
# Few enough for every server's limit on targets.
_CHANNELS_A_LINE = 4
_ROOM = LINE_BYTES - len("JOIN  \r\n")
# What InspIRCd charges for these, in ordinary lines.
_JOIN_COST = 2
_PART_COST = 5

# From each channel to its key.
Keys = Mapping[str, str | None]


@dataclass(slots=True)
class _Stay:
    join_at: float | None = None
    retry_seconds: float = _FIRST_RETRY_SECONDS
    since: float | None = None
    ready: bool = False
    modes: str = ""
    muted_at: float | None = None
    problem: str | None = None


class Channels:
    """One connection's channels: which it is in, and when to send the next JOIN or PART."""

    def __init__(self, keys: Keys, isupport: ISupport, pace: TokenBucket) -> None:
        """`pace` is for JOIN and PART alone, so that other lines can pass between them."""
        self._isupport = isupport
        self._pace = pace
        self._keys = keys
        # Those that the config does not list.
        self.invited: Set[str] = frozenset()
        self._stays = {name: _Stay() for name in keys}
        self._leaving: list[str] = []
        self._given_up: set[str] = set()
        self._foreign: set[str] = set()
        self._may_join = False
        self._next_join: float | None = None
        self.refold()

    def __iter__(self) -> Iterator[str]:
        return iter(self._stays)

    def refold(self) -> None:
        self._names = {self._isupport.fold(name): name for name in self._stays}

    def change(self, keys: Keys, now: float) -> list[str]:
        """Serve these from now on. Returns those that are given up."""
        dropped = [name for name in self._stays if name not in keys]
        self._leaving += (name for name in dropped if self.joined(name))
        # A server does not answer the JOIN of a channel that the bot is in.
        self._leaving += (name for name in keys if self._isupport.fold(name) in self._foreign)
        self._foreign -= set(map(self._isupport.fold, keys))
        self._given_up = {*self._given_up, *map(self._isupport.fold, dropped)}
        self._stays = {name: self._stays.get(name) or _Stay() for name in keys}
        old, self._keys = self._keys, keys
        self.refold()
        for name, key in keys.items():
            if name not in old or old[name] != key:
                self.hurry(name, now)
        self._plan()
        return dropped

    def named(self, spelling: str) -> str | None:
        """The configured name of a channel as the server spells it."""
        return self._names.get(spelling) or self._names.get(self._isupport.fold(spelling))

    def joined(self, spelling: str) -> str | None:
        name = self.named(spelling)
        return name if name and self._stays[name].since is not None else None

    def ready(self, spelling: str) -> str | None:
        """The configured name, if the bot is in the channel and its history has been played."""
        name = self._names.get(spelling) or self.named(spelling)
        return name if name and self._stays[name].ready else None

    def is_ready(self, name: str) -> bool:
        return self._stays[name].ready

    def modes(self, name: str) -> str:
        """A channel's modes that take no argument, and k, as far as they are known."""
        return self._stays[name].modes if name in self._stays else ""

    def is_closed(self, name: str) -> bool:
        """Whether it would take an invitation or an unknown key to get in again."""
        modes = self.modes(name)
        return "i" in modes or ("k" in modes and not self._keys[name])

    def change_modes(self, name: str, modes: str) -> None:
        self._stays[name].modes = self._isupport.with_flags(self._stays[name].modes, modes)

    def unready(self) -> list[str]:
        return [name for name in self._stays if self.joined(name) and not self.is_ready(name)]

    def problem(self, name: str) -> str | None:
        """Why the bot is not in the channel, once the server has said."""
        return self._stays[name].problem

    def join_all(self, at: float) -> None:
        self._may_join = True
        for stay in self._stays.values():
            if stay.since is None:
                stay.join_at = at
        self._plan()

    def hurry(self, name: str, now: float) -> None:
        """Try at once, since something has changed."""
        if self._may_join and not self.joined(name):
            self._stays[name].join_at = now
            self._plan()

    def entered(self, name: str, now: float) -> None:
        self._stays[name] = _Stay(None, self._stays[name].retry_seconds, now)
        self._plan()

    def strayed(self, spelling: str) -> None:
        """The bot has entered a channel that is not its own. It leaves if its own JOIN did that."""
        folded = self._isupport.fold(spelling)
        if folded in self._given_up and spelling not in self._leaving:
            self._leaving.append(spelling)
        elif folded not in self._given_up and len(self._foreign) < _MOST_FOREIGN:
            self._foreign.add(folded)

    def left_foreign(self, spelling: str) -> None:
        self._foreign.discard(self._isupport.fold(spelling))

    def forwarded(self, name: str, to: str, now: float, problem: str) -> float:
        """The server sends the bot to another channel. Returns the wait for the next try."""
        if not self.named(to) and len(self._given_up) < _MOST_FOREIGN:
            self._given_up.add(self._isupport.fold(to))
            # Some servers tell of the JOIN first.
            if self._isupport.fold(to) in self._foreign:
                self.left_foreign(to)
                self.strayed(to)
        return self.retry(name, now, problem, _FORWARD_RETRY_SECONDS)

    def become_ready(self, name: str) -> bool:
        """Note that a channel's history has been played. False if that was known already."""
        was_ready, self._stays[name].ready = self._stays[name].ready, True
        return not was_ready

    def note_mute(self, name: str, now: float) -> bool:
        """Note that a line was refused. False if it is the same mute as last time."""
        last, self._stays[name].muted_at = self._stays[name].muted_at, now
        return last is None or now - last >= _SETTLED_SECONDS

    def retry(self, name: str, now: float, problem: str, at_least: float = 0.0) -> float:
        """Plan the next try after a kick or a refusal, and return the wait."""
        stay = self._stays[name]
        settled = stay.since is not None and now - stay.since >= _SETTLED_SECONDS
        wait = max(at_least, _FIRST_RETRY_SECONDS if settled else stay.retry_seconds)
        longest = _LONGEST_INVITED_RETRY_SECONDS if name in self.invited else _LONGEST_RETRY_SECONDS
        longer = min(wait * 2, longest)
        self._stays[name] = _Stay(now + wait, longer, problem=problem)
        self._plan()
        return wait

    def stay_out(self, name: str, problem: str) -> None:
        """Stop joining a channel, after a kick that ends its invitation."""
        self._stays[name] = _Stay(problem=problem)
        self._plan()

    def stays_out(self, name: str) -> bool:
        stay = self._stays[name]
        return stay.problem is not None and stay.join_at is None

    def due_at(self) -> float | None:
        if self._leaving:
            return self._pace.ready_at()
        return None if self._next_join is None else max(self._next_join, self._pace.ready_at())

    def next_line(self, now: float) -> bytes | None:
        """A PART or JOIN that is due. Leaving comes first, since it makes room."""
        if not self._pace.allows(now):
            return None
        if self._leaving:
            names = self._fitting(self._leaving)
            del self._leaving[: len(names)]
            self._pace.spend(now, _PART_COST)
            return encode("PART", ",".join(names))
        if self._next_join is None or self._next_join > now:
            return None
        waiting = {
            name: at for name, stay in self._stays.items() if (at := stay.join_at) is not None
        }
        due = sorted((name for name in waiting if waiting[name] <= now), key=waiting.__getitem__)
        # Keys are matched to channels by their place, so channels without one go last.
        names = sorted(self._fitting(due), key=lambda name: not self._keys[name])
        for name in names:
            self._stays[name].join_at = now + _ANSWER_SECONDS
        self._plan()
        self._pace.spend(now, _JOIN_COST)
        keys = ",".join(filter(None, map(self._keys.get, names)))
        return encode("JOIN", ",".join(names), *([keys] if keys else []))

    def _fitting(self, names: list[str]) -> list[str]:
        names = names[:_CHANNELS_A_LINE]
        sizes = [len(f"{name},{self._keys.get(name) or ''},".encode()) for name in names]
        while len(sizes) > 1 and sum(sizes) > _ROOM:
            sizes.pop()
        return names[: len(sizes)]

    def _plan(self) -> None:
        times = (stay.join_at for stay in self._stays.values() if stay.join_at is not None)
        self._next_join = min(times, default=None)
