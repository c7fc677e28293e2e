"""All networks of one log: recovery at start-up, a log that fails, and a clean stop."""

import logging
from collections.abc import Callable, Iterator
from random import Random

from twisted.internet.defer import Deferred

from quizlog.clock import Alarm, Clock
from quizlog.games.events import Cause
from quizlog.host.bench.rulings import tell_missed
from quizlog.host.desk import Desk
from quizlog.host.room import Room, abandon
from quizlog.host.stage import Stage
from quizlog.host.station import UNCONFIGURED, Station
from quizlog.irc.endpoints import Dialler
from quizlog.irc.factory import NetworkClient
from quizlog.questions.bank import Library
from quizlog_config.checking import Mistake
from quizlog_config.settings import Config
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.writer import Threads, Writer

log = logging.getLogger(__name__)

# A crash is dated by the last beat, so an outage is taken for up to this much longer than it was.
_LONGEST_BEAT_SECONDS = 5.0
_SHORTEST_BEAT_SECONDS = 0.25
_BEATS_TO_RESUME = 12
_FAREWELL_SECONDS = 4.0
_QUIT_SECONDS = 3.0
_POLL_SECONDS = 0.05


class Host:
    def __init__(
        self,
        config: Config,
        store: Log,
        library: Library,
        clock: Clock,
        threads: Threads,
        dialler: Dialler,
        random: Random,
    ) -> None:
        reader, writer = Reader(store.path), Writer(store, threads, self)
        self.stage = Stage(clock, random, reader, writer, library, config.timezone)
        self.stage.rooms = lambda: (desk.room for desk in self._desks())
        self.stage.room = self._room
        self.stations = {
            network.name: Station(self.stage, network, dialler) for network in config.networks
        }
        self.config = config
        self.started_at = clock.now()
        self._dialler = dialler
        # Those that a reload has removed, until their links are gone.
        self._closing: list[Station] = []
        self._behind = False
        self._clock = clock
        self._pulse = Alarm(clock, self._beat)
        self._failed_at: float | None = None

    def start(self) -> None:
        self._recover("crash", max(0, self._clock.utc_ms() - self.stage.reader.last_alive()) / 1000)
        tell_missed(self.stage)
        self._plan_beat()
        for station in self.stations.values():
            station.connections.start()

    def check(self, config: Config) -> None:
        """Refuse what a reload cannot do."""
        if config.database.resolve() != self.config.database.resolve():
            raise Mistake(("database",), "another log takes a restart")

    def reload(self, config: Config, library: Library) -> None:
        """Take on a config whose banks are loaded. If this raises, nothing has changed."""
        self.check(config)
        self.config, self.stage.library, self.stage.timezone = config, library, config.timezone
        networks = {network.name: network for network in config.networks}
        self._closing = [each for each in self._closing if not each.connections.are_gone]
        for name in [name for name in self.stations if name not in networks]:
            self._closing.append(self.stations.pop(name))
            self._closing[-1].close()
        for name, network in networks.items():
            if name in self.stations:
                self.stations[name].configure(network)
            else:
                self.stations[name] = Station(self.stage, network, self._dialler)
            self.stations[name].connections.pause(self._behind)
            self.stations[name].connections.start()

    async def stop(self) -> None:
        """Note the interruption, say so if the pace allows, and quit. The log is then whole."""
        self._pulse.set(None)
        for station in self.stations.values():
            station.stop_listening()
        for match in filter(None, (desk.room.current for desk in self._desks())):
            match.drop()
        clients = list(self._clients())
        stored: Deferred[None] = Deferred()
        self.stage.writer.after(lambda: stored.callback(None))
        await self._until(
            lambda: (
                stored.called and not any(c.session and c.session.outbox.unsent() for c in clients)
            ),
            _FAREWELL_SECONDS,
        )
        for station in self.stations.values():
            station.connections.stop()
        stations = [*self.stations.values(), *self._closing]
        await self._until(lambda: all(s.connections.are_gone for s in stations), _QUIT_SECONDS)

    def write_failed(self, error: Exception) -> None:
        is_news = self._failed_at is None
        if is_news:
            self._failed_at = self._clock.now()
            log.error("play is paused: %s", error)
        self.stage.writable = False
        for station in self.stations.values():
            station.directory.drop_uncommitted()
        for desk in self._desks():
            was_playing = desk.room.current or desk.room.is_winding_up()
            desk.room.forget()
            if was_playing and is_news:
                voice = desk.venue.speaker.voice(str)
                desk.venue.speaker.say(
                    voice.text("I cannot write my log just now, so play is paused.")
                )

    def writer_behind(self, behind: bool) -> None:
        self._behind = behind
        for station in self.stations.values():
            station.connections.pause(behind)

    def _clients(self) -> Iterator[NetworkClient]:
        return (each for station in self.stations.values() for each in station.connections.clients)

    def _desks(self) -> Iterator[Desk]:
        return (desk for station in self.stations.values() for desk in station.desks.values())

    def _room(self, network: str, channel: str) -> Room | None:
        desk = self.stations[network].desks.get(channel) if network in self.stations else None
        return desk.room if desk else None

    def _recover(self, cause: Cause, away_seconds: float) -> None:
        running = self.stage.reader.query(
            "SELECT id, network, channel FROM matches WHERE status = 'running'"
            " ORDER BY first_seq DESC"
        )
        for match_id, network, channel in running:
            if room := self._room(network, channel):
                room.recover(match_id, cause, away_seconds)
            else:
                log.warning(
                    "match %s: %s on %s is no longer configured", match_id, channel, network
                )
                abandon(self.stage, match_id, UNCONFIGURED)

    def _plan_beat(self) -> None:
        """Often enough that the error in dating a crash is small beside any `resume_seconds`."""
        wanted = (
            channel.house.resume_seconds / _BEATS_TO_RESUME
            for network in self.config.networks
            for channel in network.channels
        )
        wait = max(_SHORTEST_BEAT_SECONDS, min([_LONGEST_BEAT_SECONDS, *wanted]))
        self._pulse.set(self._clock.now() + wait)

    def _beat(self) -> None:
        self._plan_beat()
        if not self.stage.writable:
            self.stage.writer.beat(self._clock.utc_ms())
            self.stage.writer.after(self._play_on)
            return
        if any(desk.room.current for desk in self._desks()):
            self.stage.writer.beat(self._clock.utc_ms())
        for station in self.stations.values():
            station.tend()

    def _play_on(self) -> None:
        if self.stage.writable or self._failed_at is None or not self._pulse.is_set:
            return
        self.stage.writable = True
        self._recover("storage", self._clock.now() - self._failed_at)
        for desk in self._desks():
            desk.attendance.resume()
        # A beat can fit where events do not, so the outage is over only once these are stored.
        self.stage.writer.after(self._mended)

    def _mended(self) -> None:
        self._failed_at = None
        log.info("the log can be written again")
        for station in self.stations.values():
            station.connections.shares.write()

    async def _until(self, is_done: Callable[[], bool], most_seconds: float) -> None:
        give_up_at = self._clock.now() + most_seconds
        while not is_done() and self._clock.now() < give_up_at:
            await self._clock.sleep(_POLL_SECONDS)
