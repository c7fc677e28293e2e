"""One network: its channels, and the routing of what its connections hear."""

import logging

from msgspec.structs import replace

from quizlog.games import inputs
from quizlog.host import messages
from quizlog.host.attendance import Attendance
from quizlog.host.connections import Connections
from quizlog.host.desk import Desk
from quizlog.host.directory import Directory
from quizlog.host.rights import Rights
from quizlog.host.room import Room, abandon
from quizlog.host.running import Watch
from quizlog.host.speaker import Replies
from quizlog.host.stage import Stage
from quizlog.host.venue import Venue
from quizlog.host.voicing import Voicing
from quizlog.irc import happenings as told
from quizlog.irc.endpoints import Dialler
from quizlog.irc.factory import NetworkClient
from quizlog.irc.happenings import Happening, Heard
from quizlog_config.settings import Channel, Network

log = logging.getLogger(__name__)

UNCONFIGURED = "its channel is no longer configured"


class Station:
    def __init__(self, stage: Stage, network: Network, dialler: Dialler) -> None:
        self.network = network
        self.directory = Directory(stage, network.name)
        self.desks: dict[str, Desk] = {}
        self.connections = Connections(stage, network, dialler, self._happened, self._reluctance)
        self._stage = stage
        self._rights = Rights()
        self._replies = Replies(stage.clock)
        self._voicings: dict[str, Voicing] = {}
        self._listening = True
        self.configure(network)

    def configure(self, network: Network) -> None:
        """Take on these settings and the stage's library. New connections are yet to be started."""
        self.network = network
        self._rights.configure(network.server)
        self._ignores_anyone = bool(network.server.ignore) or network.server.connections > 1
        self._replies.configure(network.server.flood)
        homes = self.connections.plan(network)
        for name in [name for name in self.desks if name not in homes]:
            self._close_desk(name)
        for channel in network.channels:
            if channel.name not in self.desks:
                self._open_desk(channel, homes[channel.name])
            self.desks[channel.name].venue.configure(channel)
            self._voicings[channel.name].wake()
        self._move(homes)
        self._serve()

    def tend(self) -> None:
        """Make the moves that had to wait for a match's end, a login or the server's limit."""
        if self.network.server.connections > 1 and self._move(self.connections.plan(self.network)):
            self._serve()

    def stop_listening(self) -> None:
        self._listening = False
        for name, desk in self.desks.items():
            desk.attendance.stop()
            self._voicings[name].stop()

    def close(self) -> None:
        """The network is no longer configured."""
        for name in list(self.desks):
            self._close_desk(name)
        self.connections.stop()

    def desks_of(self, client: NetworkClient) -> dict[str, Desk]:
        return {name: desk for name, desk in self.desks.items() if desk.venue.client is client}

    def booked(self, client: NetworkClient) -> float:
        return sum(
            desk.room.current.game.lines_a_minute
            for desk in self.desks_of(client).values()
            if desk.room.current and desk.venue.speaker.is_lively
        )

    def _open_desk(self, channel: Channel, client: NetworkClient) -> None:
        shared = self.directory, self._rights, self._replies, self.booked
        room = Room(Venue(self._stage, client, channel, *shared))
        self.desks[channel.name] = Desk(Attendance(room))
        self._voicings[channel.name] = Voicing(self.desks[channel.name].attendance)

    def _close_desk(self, name: str) -> None:
        desk = self.desks.pop(name)
        self._voicings.pop(name).take_all_back()
        desk.attendance.left("link", 0)
        desk.room.clear_suspended()
        if match := desk.room.current:
            log.warning(
                "%s %s: match %s ends: %s", self.network.name, name, match.state.id, UNCONFIGURED
            )
            abandon(self._stage, match.state.id, UNCONFIGURED)
        desk.room.forget()

    def _reluctance(self, channel: str) -> int:
        desk = self.desks.get(channel)
        return desk.attendance.present + bool(desk.room.current) if desk else 0

    def _move(self, homes: dict[str, NetworkClient]) -> bool:
        moved = False
        for name, home in homes.items():
            desk = self.desks[name]
            client = desk.venue.client
            is_playing = desk.attendance.present and desk.room.current
            can_wait = client in self.connections.clients and (is_playing or not home.is_online)
            if client is not home and not can_wait:
                log.info("%s: %s moves to %s", self.network.name, name, home.nick)
                desk.attendance.left("link", 0)
                desk.venue.move(home)
                moved = True
        return moved

    def _serve(self) -> None:
        clients = {name: desk.venue.client for name, desk in self.desks.items()}
        self.connections.serve(self.network, clients)

    def _happened(self, client: NetworkClient, happening: Happening) -> None:
        if not self._listening:
            return
        if type(happening) is not Heard:
            self._learnt(client, happening)
        elif self._ignores_anyone and self._is_ignored(client, happening.person):
            return
        elif happening.channel:
            self.desks[happening.channel].hear(happening)
        else:
            self._in_private(client, happening)

    def _learnt(self, client: NetworkClient, happening: Happening) -> None:
        match happening:
            case told.Arrived() if self._is_ignored(client, happening.person):
                pass
            case told.Changed():
                self._changed(happening)
            case told.Written() | told.Confirmed() | told.Unconfirmed():
                self._delivery(happening)
            case told.Welcomed() | told.Renamed() if self.connections.notice_shared_nick(client):
                self.configure(self.network)
            case told.Renamed():
                for desk in self.desks_of(client).values():
                    desk.attendance.renamed()
            case told.Disconnected():
                for channel, desk in self.desks_of(client).items():
                    unsent = (speech for speech in happening.unsent if speech.lane == channel)
                    desk.attendance.left("link", happening.silent_seconds, unsent)
            case _:
                self._attendance(happening)

    def _is_ignored(self, client: NetworkClient, person: told.Person) -> bool:
        assert client.session is not None
        is_listed = self._rights.is_ignored(person, client.session.view)
        return is_listed or self.connections.is_own(person.nick)

    def _changed(self, change: told.Changed) -> None:
        for channel in change.channels:
            if match := self.desks[channel].room.current:
                match.follow(change.before, change.after)
                self.desks[channel].attendance.returned(change.after)

    def _attendance(self, happening: Happening) -> None:
        match happening:
            case told.Ready():
                self.desks[happening.channel].attendance.arrived()
                self._voicings[happening.channel].wake()
            case told.Removed():
                self.desks[happening.channel].attendance.left("kick", 0)
            case told.Muted():
                self.desks[happening.channel].attendance.unheard("mute")
            case told.ModesChanged():
                self.desks[happening.channel].attendance.modes_changed()
                self._voicings[happening.channel].observe()
            case told.Split():
                for channel in happening.channels:
                    self.desks[channel].attendance.split(happening.person)
            case told.Arrived():
                self.desks[happening.channel].attendance.returned(happening.person)
                self._voicings[happening.channel].arrived(happening.person)
                self.desks[happening.channel].stir()

    def _delivery(self, news: told.Written | told.Confirmed | told.Unconfirmed) -> None:
        watch = news.watch
        if isinstance(watch, Attendance) and isinstance(news, told.Confirmed):
            watch.heard_again()
        elif isinstance(watch, Attendance) and isinstance(news, told.Unconfirmed):
            watch.knock_failed()
        elif isinstance(watch, Watch) and watch.is_current:
            if isinstance(news, told.Unconfirmed):
                self.desks[watch.match.state.channel].attendance.unheard("lag")
            elif isinstance(news, told.Written):
                watch.match.written(cue=watch.kind == "cue")
            elif watch.kind == "probe":
                watch.match.due()
            else:
                watch.match.feed(inputs.Confirmed())

    def _in_private(self, receiver: NetworkClient, heard: Heard) -> None:
        hearings = dict.fromkeys(self.desks_of(receiver).values(), heard)
        for client in self.connections.clients:
            if client is receiver or not (client.session and client.is_online):
                continue
            view = client.session.view
            if (changes := view.vouch(heard.person)) is not None:
                for change in changes:
                    self._changed(change)
                person = view.roster.find(heard.person.nick) or heard.person._replace(presence=None)
                hearings |= dict.fromkeys(
                    self.desks_of(client).values(), replace(heard, person=person)
                )
        if hearings:
            messages.route(hearings)
