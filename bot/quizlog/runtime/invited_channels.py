"""Greets an invited channel once, and leaves it after a kick or when it has long been empty."""

import logging
from collections.abc import Callable, Mapping

from msgspec import Struct
from twisted.internet.defer import Deferred

from quizlog.channels import membership
from quizlog.channels.channel import Channel
from quizlog.channels.directory import THE_BOT, ChannelDirectory, Maker
from quizlog.channels.refusals import Refused
from quizlog.clock import Clock
from quizlog.eventlog.channel_events import Why
from quizlog.eventlog.saved_values import SavedValue
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.irc.events import Person
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

EMPTY_HOURS = 30 * 24
_HOUR = 3600.0
_WAITING_SECONDS = 7 * 24 * _HOUR


class _Stay(Struct, frozen=True):
    """What is remembered of one invitation, which `since` tells from the next."""

    since: float
    is_greeted: bool = False
    # Counted while the bot is on the network, so that its own outages do not count.
    empty_hours: int = 0


class InvitedChannels:
    """Looks after the invited channels of one network."""

    def __init__(
        self,
        network: str,
        directory: ChannelDirectory,
        channels: Mapping[str, Channel],
        is_person: Callable[[Channel, Person], bool],
        store: EventStore,
        clock: Clock,
    ) -> None:
        self._network = network
        self._directory = directory
        self._channels = channels
        self._is_person = is_person
        self._clock = clock
        self._stays = SavedValue(store, f"invited {network}", dict[str, _Stay], {})
        self._count_at = clock.now() + _HOUR
        # Where someone has joined since the last count.
        self._visited: set[str] = set()
        # Kept until it is stored, since the log may not take it at once.
        self._leaving: dict[Place, tuple[Why, Maker]] = {}

    def entered(self, channel: Channel) -> None:
        stay = self._stay(channel)
        if channel.config.is_invited and not stay.is_greeted:
            self._stays.keep(self._stays.value | {channel.name: _Stay(stay.since, True)})
            text = channel.output.translator().text(
                "Hello, I am a quiz bot. Type {p}help for the games. Channel operators can set"
                " me up with {p}settings, or send me away with {p}part."
            )
            channel.output.say(text)

    def arrived(self, channel: Channel, person: Person) -> None:
        if channel.config.is_invited and self._is_person(channel, person):
            self._visited.add(channel.name)

    def removed(self, channel: Channel, by: Person | None) -> None:
        if by and channel.config.is_invited:
            self._leaving[channel.place] = "kicked", Maker.on_irc(by, channel.players)
            self._store_leaving()

    def look_after(self) -> None:
        if self._clock.now() >= self._count_at:
            self._count_at = self._clock.now() + _HOUR
            self._count_an_hour()
            for place in self._directory.unlisted(self._network, "waiting"):
                if self._clock.utc() - self._directory.record(place).since > _WAITING_SECONDS:
                    self._leaving[place] = "expired", THE_BOT
        self._store_leaving()

    def _count_an_hour(self) -> None:
        stays = {}
        for place in self._directory.unlisted(self._network, "active"):
            channel = self._channels[place.channel]
            stay = stays[channel.name] = self._stay(channel)
            if not channel.client.is_online:
                continue
            # One that the bot cannot get into counts as empty.
            people = channel.roster.people(channel.name)
            is_used = channel.name in self._visited or any(
                self._is_person(channel, p) for p in people
            )
            hours = 0 if is_used else stay.empty_hours + 1
            stays[channel.name] = _Stay(stay.since, stay.is_greeted, hours)
            if hours >= EMPTY_HOURS:
                self._leaving[place] = "empty", THE_BOT
        self._visited.clear()
        self._stays.keep(stays)

    def _stay(self, channel: Channel) -> _Stay:
        since, stay = (
            self._directory.record(channel.place).since,
            self._stays.value.get(channel.name),
        )
        return stay if stay and stay.since == since else _Stay(since)

    def _store_leaving(self) -> None:
        while self._leaving:
            place, (why, maker) = self._leaving.popitem()
            Deferred.fromCoroutine(self._leave(place, why, maker)).addErrback(
                lambda failure: log.error("leaving a channel failed", exc_info=failure.value)
            )

    async def _leave(self, place: Place, why: Why, maker: Maker) -> None:
        # A connection's channels must not change while it is reading a line.
        await self._clock.sleep(0)
        try:
            await membership.leave(self._directory, place, why, maker)
        except LogError:
            self._leaving[place] = why, maker
        except Refused:
            log.debug("%s %s: it has been left already", *place)
        else:
            log.info("%s %s: its invitation has ended (%s)", *place, why)
