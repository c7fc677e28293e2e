"""One network: its channels, its connections, and what follows from the events that they report."""

import logging
from random import Random

from msgspec.structs import replace

from quizlog.channels.allowances import Allowances
from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.output import UNANSWERED, ReplyWatch
from quizlog.clock import Clock
from quizlog.commands.declaration import Member
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.irc import events as irc
from quizlog.irc.client import NetworkClient
from quizlog.irc.endpoints import Dialler
from quizlog.irc.events import Heard, IrcEvent
from quizlog.matches.announcer import Watch
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.start_queue import StartQueue
from quizlog.moderation.request import RulingContext
from quizlog.players.bans import Bans
from quizlog.players.index import PlayerIndex
from quizlog.players.ranks import Ranks
from quizlog.questions.bank import Library
from quizlog.runtime.approvals import Approvals
from quizlog.runtime.auto_voice import AutoVoice
from quizlog.runtime.balancing import Balancer
from quizlog.runtime.channel_spread import CLOSED, JOINED
from quizlog.runtime.connections import Connections
from quizlog.runtime.invitations import Invitations
from quizlog.runtime.invited_channels import InvitedChannels
from quizlog.runtime.outages import OutageMonitor
from quizlog.runtime.queue_notices import QueueNotices
from quizlog.runtime.routing import Router
from quizlog_config.channel_settings import ChannelConfig
from quizlog_config.settings import NetworkConfig

log = logging.getLogger(__name__)

# These sit in a channel, with its highest status, whether or not anyone else does.
_SERVICES = frozenset({"chanserv", "q", "x"})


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
        directory: ChannelDirectory,
        moderation: RulingContext,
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
        self._bans = Bans(store.reader, config.name, clock)
        self._notices = QueueNotices(config.name, self.channels, self._is_person, moderation)
        self._allowances = Allowances(clock)
        self._outages: dict[str, OutageMonitor] = {}
        self._voicing: dict[str, AutoVoice] = {}
        self._listening = True
        self._directory = directory
        self._approvals = Approvals(config.name, directory, self.channels)
        self._invitations = Invitations(
            directory, self.channels, self.connections, self._approvals, clock
        )
        self._invited = InvitedChannels(
            config.name, directory, self.channels, self._is_person, store, clock
        )

    def configure(self) -> None:
        """Take on the directory's channels and settings. New connections are yet to be started."""
        self.config = config = self._directory.served(self.config.name)
        server, library = config.server, self._directory.library
        self._ranks.configure(server)
        self._bans.read()
        self._ignores_anyone = bool(server.ignore) or server.most_connections > 1
        clients = self.connections.plan(config)
        for name in [name for name in self.channels if name not in clients]:
            self._remove(name)
        for each in config.channels:
            if each.name not in self.channels:
                self._add(each, library, clients[each.name])
            elif not self.channels[each.name].has(each, library):
                self.channels[each.name].configure(each, library)
            self._voicing[each.name].wake()
        self._move(clients)
        self._serve()
        self._approvals.follow()
        for channel in self.channels.values():
            if channel.place in self._directory.visits and not channel.is_joined:
                self._open(channel)

    def rebalance(self) -> None:
        """Make the starts and moves that had to wait for a match's end, a login or a limit."""
        server, connections = self.config.server, self.connections
        for client in connections.clients:
            self._starts.serve(client)
        if server.connections == "auto":
            self._balancer.balance()
        self._follow_plan()
        self._invited.look_after()
        self._notices.send_due()

    def stop_listening(self) -> None:
        self._listening = False
        self._invitations.stop()
        for name in self.channels:
            self._outages[name].stop()
            self._voicing[name].stop()

    def close(self) -> None:
        """The network is no longer configured."""
        self._invitations.stop()
        for name in list(self.channels):
            self._remove(name)
        self.connections.stop()

    def served_by(self, client: NetworkClient) -> list[Channel]:
        return [channel for channel in self.channels.values() if channel.client is client]

    def _add(self, config: ChannelConfig, library: Library, client: NetworkClient) -> None:
        channel = self._channel(config, library, client)
        self.channels[config.name] = self._all_channels[channel.place] = channel
        self._outages[config.name] = OutageMonitor(channel, self._matches, self._clock)
        self._voicing[config.name] = AutoVoice(channel, self._matches, self._store, self._clock)

    def _channel(self, config: ChannelConfig, library: Library, client: NetworkClient) -> Channel:
        shared = self.connections.clients, self.players, self._ranks, self._bans, self._allowances
        return Channel(config, library, client, *shared)

    def _outside(self, client: NetworkClient) -> Channel:
        """A nameless channel with the defaults, to answer someone who shares no real one."""
        defaults = self._directory.applied(Place(self.config.name, "")).config
        return self._channel(defaults, self._directory.library, client)

    def _open(self, channel: Channel) -> None:
        """Play begins once the bot is in the channel, and any invitation to it is accepted."""
        session = channel.client.session
        is_ready = session and session.state.channels.is_ready(channel.name)
        if is_ready and not self._directory.is_visit(channel.place):
            channel.moved_from = None
            self._outages[channel.name].joined()
            self._voicing[channel.name].observe()
            self._voicing[channel.name].wake()
            self._invited.entered(channel)

    def _remove(self, name: str) -> None:
        channel = self.channels.pop(name)
        del self._all_channels[channel.place]
        self._voicing.pop(name).take_all_back()
        self._outages.pop(name).left("link")
        self._starts.cancel(channel)
        self._matches.remove(channel)

    def _reluctance(self, name: str) -> int:
        """How much it would disturb to move a channel to another connection."""
        if (channel := self.channels.get(name)) is None:
            return 0
        if channel.is_closed:
            return CLOSED
        return JOINED * channel.is_joined + (channel in self._matches.running)

    def _move(self, clients: dict[str, NetworkClient]) -> bool:
        moved = False
        for name, client in clients.items():
            channel = self.channels[name]
            # The link may be dead, so a result counts as said only once the server has passed it.
            is_telling = channel.output.audible and channel.output.owed_after is not None
            is_playing = channel.is_joined and (is_telling or channel in self._matches.running)
            is_kept = channel.client in self.connections.clients
            if channel.client is not client and not (
                is_kept and (is_playing or not client.is_online)
            ):
                log.info("%s: %s moves to %s", self.config.name, name, client.nick)
                channel.moved_from = channel.client if channel.is_joined else None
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
            channel = self.channels[event.channel]
            self._router.in_channel(channel, event)
            if self._approvals.is_any_waiting:
                self._approvals.seen(channel, event.person)
        else:
            self._in_private(client, event)

    def _on_link_event(self, client: NetworkClient, event: IrcEvent) -> None:
        match event:
            case irc.Arrived() if not self._is_heard(self.channels[event.channel], event.person):
                pass
            case irc.Invited():
                outside = self._outside(client)
                if not (self._is_ignored(client, event.person) or outside.has_banned(event.person)):
                    self._invitations.answer(outside, event)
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
                self._open(self.channels[event.channel])
            case irc.Removed():
                self._outages[event.channel].left("kick")
                self._invited.removed(self.channels[event.channel], event.by)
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
                channel = self.channels[event.channel]
                self._starts.autostart(channel, event.person)
                self._invited.arrived(channel, event.person)
                if self._approvals.is_any_waiting:
                    self._approvals.seen(channel, event.person)

    def _on_delivery(self, event: irc.Written | irc.Confirmed | irc.Unconfirmed) -> None:
        watch = event.watch
        if isinstance(watch, OutageMonitor) and isinstance(event, irc.Confirmed):
            watch.heard_again()
        elif isinstance(watch, OutageMonitor) and isinstance(event, irc.Unconfirmed):
            watch.test_failed()
        elif isinstance(watch, ReplyWatch) and isinstance(event, irc.Unconfirmed):
            watch.output.tell_ignored(UNANSWERED, watch.person)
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

    def _is_heard(self, channel: Channel, person: irc.Person) -> bool:
        return not (self._is_ignored(channel.client, person) or channel.ignores(person))

    def _is_person(self, channel: Channel, person: irc.Person) -> bool:
        is_bot = channel.irc.is_me(person.nick) or person.nick.lower() in _SERVICES
        return not is_bot and self._is_heard(channel, person)

    def _person_changed(self, change: irc.Changed) -> None:
        if self._bans.are_any:
            # So that a ban follows someone who changes all its marks before they speak.
            self._bans.of(change.before, "")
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
        outside = self._outside(receiver)
        self._router.in_private(hearings, Member(outside, heard))
        if self._approvals.is_any_waiting:
            self._approvals.seen(outside, heard.person)
