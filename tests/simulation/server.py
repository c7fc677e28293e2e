"""An IRC server for any number of bot connections. It shares no code with the bot's client.

This is its state and what people do on it. `commands.py` answers the bot, and its family decides
every limit.
"""

from collections import defaultdict
from datetime import UTC, datetime
from enum import IntEnum
from functools import partial
from math import inf

from tests.simulation import commands
from tests.simulation.families.family import Message, Targets
from tests.simulation.intake import Intake
from tests.simulation.syntax import tagged
from tests.simulation.users import Channel, Client, Connection
from tests.support.world import EPOCH

# People write to too few others to meet a limit on targets.
_UNLIMITED = Targets()


class Fate(IntEnum):
    """Of a person's line. Only the first is false."""

    UNSENT = 0
    DROPPED = 1
    RELAYED = 2


class Watcher:
    """Is told what the server does with the bot."""

    def relayed(self, server, message):
        pass

    def refused(self, server, connection, message, cause):
        pass

    def shut_out(self, server, message):
        """The channel is muted, or the bot is not in it."""

    def flooded(self, server, connection):
        pass

    def dialled(self, server, connection):
        pass

    def closed(self, server, connection):
        pass

    def attached(self, server, client):
        """It has gained a second connection."""

    def plays_back(self, server, channel):
        pass


class Server:
    def __init__(self, name, setup, timeline, on_said):
        """`on_said(server, client, target, text)` is told each line that people get to see."""
        self.name, self.setup, self.timeline = name, setup, timeline
        # When it last dropped a person's line, by channel.
        self.dropped_at = {}
        self.family = setup.family()
        offered = (self.family.CAPABILITIES or "").split()
        self.capabilities = [each for each in offered if each not in setup.lacks]
        self.people = {}
        self.connections = []
        self.channels = defaultdict(lambda: Channel(setup.is_colourless))
        self.reachable = True
        self.drops_private = False
        # Those behind a stalled link to another server.
        self.cut_off = []
        self.banned = set()
        # Whether the bot is told, for each channel where it cannot speak.
        self.muted = {}
        self.watchers = []
        self._on_said = on_said

    def report(self, happening, *details):
        for watcher in self.watchers:
            getattr(watcher, happening)(self, *details)

    def accept(self, peer):
        connection = Connection(peer, Client(self.family.TARGETS()))
        parse, overflow = (
            partial(commands.answer, self, connection),
            partial(self._kill, connection),
        )
        connection.intake = Intake(self.timeline, self.family, parse, overflow)
        self.report("dialled", connection)
        if self.family.throttle.refuses(self.timeline.now):
            connection.intake.close()
            self.send(connection, f"ERROR :{self.family.THROTTLED}")
            peer.hang_up()
        else:
            self.connections.append(connection)
        return connection

    def receive(self, connection, data):
        connection.intake.receive(data)

    def close(self, connection):
        """The socket has ended. What came before its end is still read."""
        connection.intake.read()
        self.drop(connection)

    def drop(self, connection):
        if connection in self.connections:
            self.connections.remove(connection)
            connection.intake.close()
            connection.peer.hang_up()
            self.family.throttle.disconnected(self.timeline.now)
            self.report("closed", connection)
            if not self.links_of(client := connection.client):
                self.announce(client.channels, f":{client.source} QUIT :Connection closed")

    def send(self, connection, line, at=None):
        if "server-time" in connection.capabilities:
            seconds = EPOCH + self.setup.clock_error + (self.timeline.now if at is None else at)
            time = datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
            line = tagged(f"time={time[:-6]}Z", line)
        connection.peer.deliver(line.encode(errors="surrogateescape") + b"\r\n")

    def announce(self, channels, line):
        for connection in self.connections:
            if any(channel in channels for channel in connection.client.channels):
                self.send(connection, line)

    def links_of(self, client):
        return [each for each in self.connections if each.client is client]

    def bots_in(self, channel):
        clients = dict.fromkeys(each.client for each in self.connections)
        return [each for each in clients if channel in each.channels]

    def members(self, channel):
        return [each for each in self.people.values() if channel in each.channels]

    def is_free(self, nick):
        is_reserved = self.setup.has_login and nick == commands.ACCOUNT
        is_worn = nick in self.people or any(each.client.nick == nick for each in self.connections)
        return not (is_reserved or is_worn)

    def is_on(self, person):
        return self.people.get(person.nick) is person

    def arrive(self, person):
        while not self.is_free(person.nick):
            person.nick += "_"
        person.here_since, person.here_until = self.timeline.now, inf
        self._wear(person)
        extended = f" {person.account or '*'} :name" if "extended-join" in self.capabilities else ""
        for channel, status in person.channels.items():
            self.announce([channel], f"{self._from(person)} JOIN {channel}{extended}")
            if status:
                self.announce([channel], f":irc.test MODE {channel} +o {person.nick}")

    def quit(self, person, reason):
        del self.people[person.nick]
        person.voices.clear()
        person.here_until = self.timeline.now
        self.cut_off = [each for each in self.cut_off if each is not person]
        self.announce(person.channels, f"{self._from(person)} QUIT :{reason}")

    def rename(self, person, nick):
        if self.is_on(person) and self.is_free(nick):
            self.announce(person.channels, f"{self._from(person)} NICK {nick}")
            del self.people[person.nick]
            person.nick = nick
            self._wear(person)

    def log_in(self, person, account):
        person.account = account
        if "account-notify" in self.capabilities:
            self.announce(person.channels, f"{self._from(person)} ACCOUNT {account}")

    def say(self, person, channel, text):
        if person in self.cut_off or not self.is_on(person):
            return Fate.UNSENT
        message = self.message("PRIVMSG", person, channel, self.channels[channel], text)
        if self.family.refusal(message, _UNLIMITED, self.timeline.now):
            self.dropped_at[channel] = self.timeline.now
            return Fate.DROPPED
        text = self.family.relayed(message)
        self.remember(person, channel, text)
        self.announce([channel], f"{self._from(person)} PRIVMSG {channel} :{text}")
        return Fate.RELAYED

    def tell(self, person, client, text):
        if self.drops_private or person in self.cut_off or not self.is_on(person):
            return Fate.UNSENT
        if links := self.links_of(client):
            message = self.message("PRIVMSG", person, client.nick, client, text)
            if self.family.refusal(message, _UNLIMITED, self.timeline.now):
                return Fate.DROPPED
            client.targets.heard_from(person)
        for connection in links:
            self.send(connection, f"{self._from(person)} PRIVMSG {client.nick} :{text}")
        return Fate.RELAYED

    def remember(self, person, channel, text):
        if self.setup.has_history:
            line = f"{self._from(person)} PRIVMSG {channel} :{text}"
            self.channels[channel].history.append((self.timeline.now, line))

    def message(self, command, sender, target, recipient, text):
        is_public = target.startswith("#")
        has_status = any(map(sender.has_status, [target] if is_public else recipient.channels))
        is_colourless = is_public and recipient.is_colourless
        return Message(command, sender.nick, target, text, recipient, has_status, is_colourless)

    def relay(self, connection, message):
        """Pass on a line of the bot's that no limit has stopped."""
        client, text = connection.client, self.family.relayed(message)
        line = f":{client.source} {message.command} {message.target} :{text}"
        for each in self.connections:
            is_for_it = each.client is client or message.target in each.client.channels
            if "echo-message" in each.capabilities if each is connection else is_for_it:
                self.send(each, line)
        if message.is_public and self.setup.has_history:
            message.recipient.history.append((self.timeline.now, line))
        self.report("relayed", message)
        self._on_said(self, client, message.target, text)

    def remove(self, client, channel, line):
        self.announce([channel], line)
        del client.channels[channel]
        self.channels[channel].shut_at = self.timeline.now

    def kick_bots(self, channel):
        for client in self.bots_in(channel):
            self.remove(client, channel, f":op!op@op.test KICK {channel} {client.nick} :out")

    def unmute(self, channel):
        self.muted.pop(channel, None)
        self.channels[channel].shut_at = self.timeline.now
        self.announce([channel], f":op!op@op.test MODE {channel} -m")

    def forbid_colour(self, channel, is_forbidden):
        if self.family.has_colour_mode() and self.channels[channel].is_colourless != is_forbidden:
            self.channels[channel].is_colourless = is_forbidden
            self.announce([channel], f":op!op@op.test MODE {channel} {'-+'[is_forbidden]}c")

    def _kill(self, connection):
        self.report("flooded", connection)
        self.send(connection, f"ERROR :{self.family.FLOODED}")
        self.drop(connection)

    def _wear(self, person):
        self.people[person.nick] = person
        person.names = [*person.names[-20:], person.nick]

    def _from(self, person):
        is_tagged = person.account and "account-tag" in self.capabilities
        return (
            f"{f'@account={person.account} ' if is_tagged else ''}:{person.nick}!{person.address}"
        )
