"""All networks of one log: start-up, a reload, a log that fails, and a clean stop."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from twisted.internet.defer import Deferred

from quizlog.channels import edit_checks, links
from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.learnt_levels import LearntLevels
from quizlog.channels.season_keeper import SeasonKeeper
from quizlog.channels.season_news import SeasonNews
from quizlog.clock import Alarm, Clock
from quizlog.commands.dispatcher import UNWRITABLE, Dispatcher
from quizlog.eventlog.slow_reads import BotThreads, SlowReads
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.irc.endpoints import Dialler
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.schedules import Schedules
from quizlog.matches.start_queue import StartQueue
from quizlog.moderation import rulings, span_settling, stepwise_scores
from quizlog.moderation.request import RulingContext
from quizlog.questions.bank import Library
from quizlog.runtime.flag_watch import FlagWatch
from quizlog.runtime.missed_results import MissedResults
from quizlog.runtime.network import Network
from quizlog.runtime.rating_updates import RatingUpdates
from quizlog.runtime.routing import Router
from quizlog_config.checking import Mistake
from quizlog_config.settings import Config
from quizlog_storage.log import Log
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogDisplaced
from quizlog_storage.writer import Writer

log = logging.getLogger(__name__)

# A crash is dated by the last beat, so an outage is taken for up to this much longer than it was.
_LONGEST_BEAT_SECONDS = 5.0
_SHORTEST_BEAT_SECONDS = 0.25
_BEATS_TO_RESUME = 12
_FAREWELL_SECONDS = 4.0
_QUIT_SECONDS = 3.0
_POLL_SECONDS = 0.05


class Bot:
    """Puts the parts together. It is handed its clock, threads and sockets, so tests can be too."""

    def __init__(
        self,
        config: Config,
        open_log: Log,
        library: Library,
        clock: Clock,
        threads: BotThreads,
        dialler: Dialler,
        random: Random,
    ) -> None:
        self.writer = Writer(open_log, threads, self)
        slow_reads = SlowReads(open_log, threads)
        self.store = store = EventStore(Reader(open_log.path), self.writer, slow_reads, clock)
        self.channels: dict[Place, Channel] = {}
        self.matches = MatchRegistry(store, clock, random, self.channels)
        self.starts = StartQueue(self.matches, store, clock, self._linked_with)
        self.moderation = RulingContext(
            store, clock, random, self.matches, self.channels, rulings.KINDS
        )
        self.directory = ChannelDirectory(store, config, library)
        self.directory.on_change = self._follow_directory
        self._schedules = Schedules(self.directory, self.channels, self.starts, store, clock)
        self.dispatcher = Dispatcher(self.moderation, self.starts, self.directory)
        self.networks: dict[str, Network] = {}
        self.clock = clock
        self.started_at = clock.now()
        self._router = Router(self.dispatcher, self.matches, self.starts)
        self.missed = MissedResults(self.moderation)
        self._flags = FlagWatch(store, self.channels)
        self._ratings = RatingUpdates(store, clock)
        self._levels = LearntLevels(store, clock, self.channels)
        self.season_news = SeasonNews(store, clock, self.channels)
        self._seasons = SeasonKeeper(store, clock, self._served, self.season_news.note)
        self._dialler = dialler
        self._random = random
        # Those that a reload has removed, until their links are gone.
        self._closing: list[Network] = []
        self._behind = False
        self._heartbeat = Alarm(clock, self._beat)
        self._failed_at: float | None = None
        self._watch = open_log.watch
        self._displaced: str | None = None
        self._configure(config, library)

    def start(self) -> None:
        away_ms = max(0, self.clock.utc_ms() - self.store.reader.last_alive())
        self.matches.recover("crash", away_ms / 1000)
        self.missed.say_after_start()
        stepwise_scores.take_back_unfinished(self.store)
        span_settling.settle_later(self.moderation)
        self._plan_beat()
        self._connect()

    def check(self, config: Config) -> None:
        """Refuse what a reload cannot do."""
        if config.database.resolve() != self.config.database.resolve():
            raise Mistake(("database",), "another log takes a restart")

    def reload(self, config: Config, library: Library) -> None:
        """Take on a config whose banks are loaded. If this raises, nothing has changed."""
        self.check(config)
        self._configure(config, library)
        self._connect()

    async def stop(self) -> None:
        """Note the interruption, say so if the pace allows, and quit. The log is then whole."""
        self._heartbeat.set(None)
        self._schedules.stop()
        self._flags.stop()
        self._seasons.stop()
        for network in self.networks.values():
            network.stop_listening()
        for runner in self.matches.running.values():
            runner.drop()
        clients = [client for each in self.networks.values() for client in each.connections.clients]
        self._ratings.stop()
        stored: Deferred[None] = Deferred()
        self.store.after_commit(lambda: stored.callback(None))
        await self._until(
            lambda: (
                stored.called
                and not self._ratings.is_busy
                and not any(c.session and c.session.outbox.unsent() for c in clients)
            ),
            _FAREWELL_SECONDS,
        )
        for channel in self.channels.values():
            channel.output.trust_written()
        self.missed.save()
        self.season_news.save()
        for network in self.networks.values():
            network.connections.stop()
        networks = [*self.networks.values(), *self._closing]
        await self._until(lambda: all(n.connections.are_gone for n in networks), _QUIT_SECONDS)

    def displacement(self) -> str | None:
        """What has become of the log's files, if they are not in their place."""
        change = self._watch.change()
        return change and (self._displaced or f"{change} while in use")

    def write_failed(self, error: Exception) -> None:
        is_news = self._failed_at is None
        if is_news:
            self._failed_at = self.clock.now()
            log.error("play is paused: %s", error)
        if isinstance(error, LogDisplaced):
            if not self._displaced:
                # The next write saves the events, so it does not wait for its turn.
                self.writer.beat(self.clock.utc_ms())
            elif str(error) != self._displaced:
                log.error("play stays paused: %s", error)
            self._displaced = str(error)
        self.missed.note_failure()
        self.store.writable = False
        self._schedules.drop_uncommitted()
        for network in self.networks.values():
            network.players.drop_uncommitted()
        playing = list(filter(self.matches.is_playing, self.channels.values()))
        for channel in self.channels.values():
            self.matches.forget(channel)
        for channel in playing if is_news else ():
            channel.output.say(channel.output.translator().refusal(UNWRITABLE))

    def writer_behind(self, behind: bool) -> None:
        self._behind = behind
        for network in self.networks.values():
            network.connections.pause(behind)

    def _configure(self, config: Config, library: Library) -> None:
        self.config, self.library = config, library
        self.directory.configure(config, library)
        wanted = {network.name: network for network in config.networks}
        self._closing = [each for each in self._closing if not each.connections.are_gone]
        for name in [name for name in self.networks if name not in wanted]:
            self._closing.append(self.networks.pop(name))
            self._closing[-1].close()
        for name, each in wanted.items():
            if name not in self.networks:
                handed = self.store, self.clock, self._random, self._dialler, self.matches
                self.networks[name] = Network(
                    each,
                    *handed,
                    self.starts,
                    self._router,
                    self.channels,
                    self.directory,
                    self.moderation,
                )
            self.networks[name].configure()
        self._follow_channels()
        for unused in self.directory.unused():
            log.warning("%s", unused)
        for stale in edit_checks.warnings(self.store.reader, config, library):
            log.warning("%s", stale)

    def _linked_with(self, channel: Channel) -> list[Channel]:
        served = (p for p in links.partners(self.directory, channel.place) if p in self.channels)
        return [self.channels[place] for place in served if not self.directory.is_visit(place)]

    def _follow_directory(self, network: str) -> None:
        # A change that is stored during the farewell is for the next run.
        if self._heartbeat.is_set:
            self.networks[network].configure()
            self.networks[network].connections.start_new()
            self._follow_channels()

    def _follow_channels(self) -> None:
        for place, channel in self.channels.items():
            channel.output.retell = partial(self.missed.retell, place)
        self._schedules.follow()

    def _served(self) -> dict[Place, Channel]:
        return {p: each for p, each in self.channels.items() if not self.directory.is_visit(p)}

    def _connect(self) -> None:
        for network in self.networks.values():
            network.connections.pause(self._behind)
            network.connections.start()

    def _plan_beat(self) -> None:
        """Set the next heartbeat, soon enough to date a crash well within any `resume_seconds`."""
        wanted = (
            each.settings.resume_seconds / _BEATS_TO_RESUME for each in self.channels.values()
        )
        wait = max(_SHORTEST_BEAT_SECONDS, min([_LONGEST_BEAT_SECONDS, *wanted]))
        self._heartbeat.set(self.clock.now() + wait)

    def _beat(self) -> None:
        self._plan_beat()
        self.missed.save()
        if self.matches.running or not self.store.writable or self._watch.change():
            self.writer.beat(self.clock.utc_ms())
        if not self.store.writable:
            self.store.after_commit(self._resume_after_failure)
            return
        # A log that is not in its place may be unreadable, and the beat above is about to fail.
        if self._watch.change():
            return
        if not self.writer.is_rushed:
            self._flags.check()
            self._ratings.check()
        self._seasons.check()
        self.season_news.tell()
        self._levels.check()
        for network in self.networks.values():
            network.rebalance()

    def _resume_after_failure(self) -> None:
        if self.store.writable or self._failed_at is None or not self._heartbeat.is_set:
            return
        self.store.writable = True
        self.directory.read_again()
        self.missed.say_after_failure()
        self.matches.recover("storage", self.clock.now() - self._failed_at)
        for runner in list(self.matches.running.values()):
            runner.interruptions.resume()
        # A beat can fit where events do not, so the outage is over only once these are stored.
        self.store.after_commit(self._writable_again)

    def _writable_again(self) -> None:
        self._failed_at = self._displaced = None
        log.info("the log can be written again")
        stepwise_scores.take_back_unfinished(self.store)
        span_settling.settle_later(self.moderation)
        for network in self.networks.values():
            network.connections.shares.write()

    async def _until(self, is_done: Callable[[], bool], most_seconds: float) -> None:
        give_up_at = self.clock.now() + most_seconds
        while not is_done() and self.clock.now() < give_up_at:
            await self.clock.sleep(_POLL_SECONDS)
