"""Which channels the bot serves and with what settings: the config file, with the log on top."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple, TypeVar

from msgspec import structs
from twisted.internet.defer import DeferredLock

from quizlog.channels import own_settings, schedule_entries
from quizlog.channels.own_settings import Applied
from quizlog.eventlog.channel_events import Author, Change, ChannelEvent, Door, Status, stream_of
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place, PlayerId
from quizlog.history import channel_records
from quizlog.history.channel_records import ChannelRecord
from quizlog.irc.events import Person
from quizlog.players.index import PlayerIndex
from quizlog.questions.bank import Library
from quizlog_config.settings import Config, NetworkConfig
from quizlog_storage.records import LogError

C = TypeVar("C", bound=Change)


class Maker(NamedTuple):
    """Who makes a change."""

    via: Door = "bot"
    author: Author | None = None
    # Called only once the change is certain, since it may store the person.
    player: Callable[[], PlayerId | None] = lambda: None

    @classmethod
    def on_irc(cls, person: Person, players: PlayerIndex) -> "Maker":
        author = Author(person.account or person.nick, person.address)
        return cls("irc", author, lambda: players.find(person.identity) or players.register(person))

    def signed(self, change: C) -> C:
        return structs.replace(change, via=self.via, player=self.player(), personal=self.author)


THE_BOT = Maker()


class ChannelDirectory:
    """Holds only what is committed, so that no change shows before it is on disk."""

    def __init__(self, store: EventStore, config: Config, library: Library) -> None:
        # Called with a network's name when its channels or their settings may have changed.
        self.on_change: Callable[[str], None] = lambda network: None
        # The channels that the bot enters only to see who has invited it.
        self.visits: set[Place] = set()
        self.records = channel_records.of_all(store.reader)
        self._store = store
        self._lock = DeferredLock()
        self.configure(config, library)

    def configure(self, config: Config, library: Library) -> None:
        self.config, self.library = config, library
        self.networks = {network.name: network for network in config.networks}
        self._applied: dict[Place, Applied] = {}

    def record(self, place: Place) -> ChannelRecord:
        return self.records.get(place) or ChannelRecord()

    def applied(self, place: Place) -> Applied:
        """A channel's settings with all layers applied. The channel "" has the network's."""
        if place not in self._applied:
            network = self.networks[place.network]
            self._applied[place] = own_settings.applied(network, place.channel, self.record(place))
        return self._applied[place]

    def schedule(self, place: Place) -> list[schedule_entries.Entry]:
        return schedule_entries.entries(self.applied(place).config, self.record(place))

    def is_listed(self, place: Place) -> bool:
        return self.networks[place.network].listed(place.channel) is not None

    def unlisted(self, network: str, *statuses: Status) -> list[Place]:
        return [
            place
            for place, record in self.records.items()
            if place.network == network and record.status in statuses and not self.is_listed(place)
        ]

    def served(self, name: str) -> NetworkConfig:
        """A network with all the channels that the bot is to be in."""
        network, visits = self.networks[name], sorted(self.visits)
        places = [
            *(Place(name, channel.name) for channel in network.channels),
            *self.unlisted(name, "active"),
            *(place for place in visits if place.network == name),
        ]
        return replace(
            network, channels=tuple(self.applied(p).config for p in dict.fromkeys(places))
        )

    def unused(self) -> Iterator[str]:
        """Warnings of the stored settings that the config no longer allows."""
        for place, record in self.records.items():
            if place.network in self.networks and (
                record.status == "active" or self.is_listed(place)
            ):
                for key, cause in self.applied(place).unused.items():
                    yield f"{place.network} {place.channel}: its {key} is not in force: {cause}"

    def is_visit(self, place: Place) -> bool:
        is_own = self.is_listed(place) or self.record(place).status == "active"
        return place in self.visits and not is_own

    def visit(self, place: Place, begins: bool) -> None:
        (self.visits.add if begins else self.visits.discard)(place)
        self._applied.pop(place, None)
        self._tell(place.network)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """One change at a time, so that what it has checked still holds when it is stored."""
        await self._lock.acquire()
        try:
            if not self._store.writable:
                raise LogError("the log cannot be written just now")
            yield
        finally:
            self._lock.release()

    async def commit(self, place: Place, events: Sequence[ChannelEvent]) -> None:
        self._store.append(stream_of(place), events)
        await self._store.committed()
        self.read(place)

    def read(self, place: Place) -> None:
        """Read a channel's record from the log, and apply it."""
        self.records[place] = channel_records.of_one(self._store.reader, place)
        self._applied.pop(place, None)
        self._tell(place.network)

    def read_again(self) -> None:
        """Read all records: after an erasure, a rebuild, or a commit that may have failed."""
        self.records = channel_records.of_all(self._store.reader)
        self._applied.clear()
        for network in self.networks:
            self._tell(network)

    def _tell(self, network: str) -> None:
        if network in self.networks:
            self.on_change(network)
