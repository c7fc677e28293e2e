"""One network: its channels, its connections, and what follows from the events that they report."""

import logging
from random import Random

from msgspec.structs import replace

from quizlog.channels.allowances import Allowances
from quizlog.channels.channel import Channel
from quizlog.channels.output import UNANSWERED, ReplyWatch
from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.irc import events as irc
from quizlog.irc.client import NetworkClient
from quizlog.irc.endpoints import Dialler
from quizlog.irc.events import Heard, IrcEvent
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.runner import Watch
from quizlog.matches.start_queue import StartQueue
from quizlog.players.index import PlayerIndex
from quizlog.players.ranks import Ranks
from quizlog.questions.bank import Library
from quizlog.runtime.auto_voice import AutoVoice
from quizlog.runtime.balancing import Balancer
from quizlog.runtime.connections import Connections
from quizlog.runtime.outages import OutageMonitor
from quizlog.runtime.routing import Router
from quizlog_config.settings import ChannelConfig, NetworkConfig

log = logging.getLogger(__name__)


class Network:
    """A configured network. It enters its channels in `all_channels`, which is the bot's."""

    def __init__(
        self,
        config: NetworkConfig,
        store: EventStore,
        clock: Clock,
        random: Random,
        dialler: Dialler,
        matches: MatchRegistry,
        starts: StartQueue,
        router: Router,
        all_channels: dict[Place, Channel],
    ) -> None:
        """It has no channels until `configure`."""
        self.config = config
        self.players = PlayerIndex(store, random, config.name)
        self.channels: dict[str, Channel] = {}
        self.connections = Connections(
            config, store, clock, random, dialler, self._on_event, self._reluctance
        )
        self._balancer = Balancer(self.connections, self.channels, starts)
        self._store = store
        self._clock = clock
        self._matches = matches
        self._starts = starts
        self._router = router
        self._all_channels = all_channels
        self._ranks = Ranks()
        self._allowances = Allowances(clock)
        self._outages: dict[str, OutageMonitor] = {}
        self._voicing: dict[str, AutoVoice] = {}
        self._listening = True

    def configure(self, config: NetworkConfig, library: Library) -> None:
        """Take on these settings. New connections are yet to be started."""
        self.config, server = config, config.server
        self._ranks.configure(server)
        self._ignores_anyone = bool(server.ignore) or server.most_connections > 1
        clients = self.connections.plan(config)
        for name in [name for name in self.channels if name not in clients]:
            self._remove(name)
        for each in config.channels:
            if each.name not in self.channels:
                self._add(each, library, clients[each.name])
            self.channels[each.name].configure(each, library)
            self._voicing[each.name].wake()
        self._move(clients)
        self._serve()

    def rebalance(self) -> None:
        """Make the starts and moves that had to wait for a match's end, a login or a limit."""
        server, connections = self.config.server, self.connections
        for client in connections.clients:
            self._starts.serve(client)
        if server.connections == "auto":
            self._balancer.balance()
        self._follow_plan()

    def stop_listening(self) -> None:
        self._listening = False
        for name in self.channels:
            self._outages[name].stop()
            self._voicing[name].stop()

    def close(self) -> None:
        """The network is no longer configured."""
        for name in list(self.channels):
            self._remove(name)
        self.connections.stop()

    def served_by(self, client: NetworkClient) -> list[Channel]:
        return [channel for channel in self.channels.values() if channel.client is client]

    def _add(self, config: ChannelConfig, library: Library, client: NetworkClient) -> None:
        shared = self.connections.clients, self.players, self._ranks, self._allowances
        channel = Channel(config, library, client, *shared)
        self.channels[config.name] = self._all_channels[channel.place] = channel
        self._outages[config.name] = OutageMonitor(channel, self._matches, self._clock)
        self._voicing[config.name] = AutoVoice(channel, self._matches, self._store, self._clock)

    def _remove(self, name: str) -> None:
        channel = self.channels.pop(name)
        del self._all_channels[channel.place]
        self._voicing.pop(name).take_all_back()
        self._outages.pop(name).left("link")
        self._starts.cancel(channel)
        self._matches.remove(channel)

    def _reluctance(self, name: str) -> int:
        """How much it would disturb to move a channel to another connection."""
        channel = self.channels.get(name)
        return channel.is_joined + (channel in self._matches.running) if channel else 0

    def _move(self, clients: dict[str, NetworkClient]) -> bool:
        moved = False
        for name, client in clients.items():
            channel = self.channels[name]
            is_playing = channel.is_joined and channel in self._matches.running
            is_kept = channel.client in self.connections.clients
            if channel.client is not client and not (
                is_kept and (is_playing or not client.is_online)
            ):
                log.info("%s: %s moves to %s", self.config.name, name, client.nick)
                channel.moved_from = channel.client if channel.is_joined else None
                if is_kept:
                    channel.output.trust_written()
                self._outages[name].left("link")
                channel.move(client)
                moved = True
        return moved

    def _follow_plan(self) -> None:
        if self.config.server.most_connections > 1:
            if self._move(self.connections.plan(self.config)):
                self._serve()
            self.connections.start_new()

    def _serve(self) -> None:
        clients = {name: channel.client for name, channel in self.channels.items()}
        self.connections.serve(self.config, clients)
        self._allowances.follow(self.connections.clients[0].pace)

    def _on_event(self, client: NetworkClient, event: IrcEvent) -> None:
        if not self._listening:
            # The next run says what is refused during the farewell.
            if isinstance(event, irc.Missed) and event.channel in self.channels:
                self.channels[event.channel].output.backlog.missed(event.token)
            return
        if type(event) is not Heard:
            self._on_link_event(client, event)
        elif self._ignores_anyone and self._is_ignored(client, event.person):
            return
        elif event.channel:
            self._router.in_channel(self.channels[event.channel], event)
        else:
            self._in_private(client, event)

    def _on_link_event(self, client: NetworkClient, event: IrcEvent) -> None:
        match event:
            case irc.Arrived() if self._is_ignored(client, event.person):
                pass
            case irc.Changed():
                self._person_changed(event)
            case irc.Written() | irc.Confirmed() | irc.Unconfirmed():
                self._on_delivery(event)
            case irc.Welcomed() | irc.Renamed() if self.connections.notice_shared_nick(client):
                self._move(self.connections.plan(self.config))
                self._serve()
            case irc.Renamed():
                for channel in self.served_by(client):
                    self._outages[channel.name].renamed()
            case irc.Settled() | irc.Opered():
                self._allowances.follow(client.pace)
                self._follow_plan()
            case irc.Disconnected():
                for channel in self.served_by(client):
                    unsent = (each for each in event.unsent if each.lane == channel.name)
                    self._outages[channel.name].left("link", event.silent_seconds, unsent)
            case _:
                self._on_channel_event(event)

    def _on_channel_event(self, event: IrcEvent) -> None:
        match event:
            case irc.Ready():
                self.channels[event.channel].moved_from = None
                self._outages[event.channel].joined()
                self._voicing[event.channel].observe()
                self._voicing[event.channel].wake()
            case irc.Removed():
                self._outages[event.channel].left("kick")
            case irc.Passed() if event.channel in self.channels:
                self.channels[event.channel].output.backlog.passed(event.token)
            case irc.Missed() if event.channel in self.channels:
                self._outages[event.channel].missed(event.token)
            case irc.Muted():
                self._outages[event.channel].unheard("mute")
            case irc.ModesChanged():
                self._outages[event.channel].modes_changed()
                self._voicing[event.channel].observe()
            case irc.Split():
                for name in event.channels:
                    self._outages[name].splits.left(event)
            case irc.Arrived():
                self._outages[event.channel].splits.returned(event.person)
                self._voicing[event.channel].arrived(event.person)
                self._starts.autostart(self.channels[event.channel], event.person)

    def _on_delivery(self, event: irc.Written | irc.Confirmed | irc.Unconfirmed) -> None:
        watch = event.watch
        if isinstance(watch, OutageMonitor) and isinstance(event, irc.Confirmed):
            watch.heard_again()
        elif isinstance(watch, OutageMonitor) and isinstance(event, irc.Unconfirmed):
            watch.test_failed()
        elif isinstance(watch, ReplyWatch) and isinstance(event, irc.Unconfirmed):
            watch.output.sign(UNANSWERED, watch.person)
        elif isinstance(watch, Watch) and watch.is_current:
            if isinstance(event, irc.Unconfirmed):
                self._outages[watch.channel.name].unheard("lag")
            elif isinstance(event, irc.Written):
                watch.runner.written(watch)
            else:
                watch.runner.confirmed(watch)

    def _is_ignored(self, client: NetworkClient, person: irc.Person) -> bool:
        assert client.session is not None
        is_listed = self._ranks.is_ignored(person, client.session.state)
        return is_listed or self.connections.is_own(person.nick)

    def _person_changed(self, change: irc.Changed) -> None:
        for channel in map(self.channels.__getitem__, change.channels):
            if runner := self._matches.running.get(channel):
                runner.follow(channel, change.before, change.after)
                self._outages[channel.name].splits.returned(change.after)

    def _in_private(self, receiver: NetworkClient, heard: Heard) -> None:
        hearings = dict.fromkeys(self.served_by(receiver), heard)
        for client in self.connections.clients:
            if client is receiver or not (client.session and client.is_online):
                continue
            state = client.session.state
            if (changes := state.vouch(heard.person)) is not None:
                for change in changes:
                    self._person_changed(change)
                person = state.roster.find(heard.person.nick) or heard.person._replace(
                    presence=None
                )
                hearings |= dict.fromkeys(self.served_by(client), replace(heard, person=person))
        if hearings:
            self._router.in_private(hearings)
