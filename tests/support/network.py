"""A scripted IRC network in memory, with the faults of real ones."""

from dataclasses import dataclass, field

from twisted.internet import defer, error
from twisted.python.failure import Failure

from quizlog.irc.wire import parse

IRCV3 = "account-notify account-tag chghost echo-message extended-join message-tags server-time"
# It has no limit on targets or rushes, and there a raised `flood` is believed.
PLAIN_SERVER = "ngircd-26.1"


@dataclass
class User:
    nick: str
    address: str
    account: str | None = None
    channels: dict = field(default_factory=dict)


class FakeNetwork:
    def __init__(self, clock, capabilities=IRCV3, nick="quiz", version=PLAIN_SERVER):
        self.nick = nick
        # The network as each of the bot's nicks meets it.
        self.sides = {nick: self}
        self.channel_limit = None
        self.opped = set()
        self.version = version
        # What it says first to each connection.
        self.greeting = ()
        self.clock = clock
        self.capabilities = capabilities
        self.users = {}
        self.link = None
        self.reachable = True
        self.muted = set()
        self.banned = set()
        self.invite_only = set()
        self.invited = set()
        self.stalled = False
        self.reading = True
        self.joined = set()
        self.dials = []
        # Every line from the bot with its time, and those that people got to see.
        self.received = []
        self.said = []

    def side(self, nick):
        if nick not in self.sides:
            side = self.sides[nick] = FakeNetwork(self.clock, self.capabilities, nick, self.version)
            side.invite_only = self.invite_only
            side.users, side.said, side.channel_limit = self.users, self.said, self.channel_limit
        return self.sides[nick]

    def dial(self, factory):
        self.dials.append(self.clock.seconds())
        if not self.reachable:
            return defer.fail(error.ConnectionRefusedError())
        self.link, self.stalled, self.joined = factory.buildProtocol(None), False, set()
        self.link.makeConnection(self)
        self.link.handshakeCompleted()
        for line in self.greeting:
            self.send(line)
        return defer.succeed(self.link)

    def drop(self):
        link, self.link = self.link, None
        if link:
            link.connectionLost(Failure(error.ConnectionLost()))

    def send(self, line):
        raw = line if isinstance(line, bytes) else line.encode() + b"\r\n"
        link = self.link
        self.clock.callLater(0, self._deliver, link, raw)

    def join(self, nick, channel="#games", status="", account=None, address=None):
        user = self.users.setdefault(nick, User(nick, address or f"{nick}@{nick}.test", account))
        user.channels[channel] = status
        extended = f" {user.account or '*'} :name" if "extended-join" in self.capabilities else ""
        if any(channel in side.joined for side in self.sides.values()):
            self._from(user, f"JOIN {channel}{extended}")
            if status:
                self.mode(channel, "+o" if status == "@" else "+v", nick)

    def mode(self, channel, modes, *nicks):
        for nick in filter(self.users.__contains__, nicks):
            status = {"+o": "@", "+v": "+"}.get(modes[:2], "")
            self.users[nick].channels[channel] = status
        self._send_all(f":server MODE {channel} {modes} {' '.join(nicks)}")

    def say(self, nick, text, target="#games"):
        self._from(self.users[nick], f"PRIVMSG {target} :{text}")

    def rename(self, nick, new):
        user = self.users[new] = self.users.pop(nick)
        self._from(user, f"NICK {new}")
        user.nick = new

    def log_in(self, nick, account):
        self.users[nick].account = account
        self._from(self.users[nick], f"ACCOUNT {account or '*'}")

    def quit(self, nick, reason="Quit: bye"):
        self._from(self.users.pop(nick), f"QUIT :{reason}")

    def part(self, nick, channel):
        del self.users[nick].channels[channel]
        self._from(self.users[nick], f"PART {channel}")

    def invite(self, nick, channel):
        user = self.users[nick]
        tags = f"@account={user.account} " if user.account else ""
        self.invited.add(channel)
        self.send(f"{tags}:{nick}!{user.address} INVITE {self.nick} {channel}")

    def kick_bot(self, channel="#games"):
        self.joined.discard(channel)
        self.send(f":op!op@op.test KICK {channel} quiz :out")

    # The rest is the bot's transport.

    def write(self, data):
        for raw in data.splitlines(keepends=True):
            self.received.append((self.clock.seconds(), raw))
            if not self.stalled:
                self._answer(parse(raw.rstrip(b"\n")))

    def setTcpNoDelay(self, enabled):  # noqa: N802
        pass

    def getPeerCertificate(self):  # noqa: N802
        return None

    def pauseProducing(self):
        self.reading = False

    def resumeProducing(self):
        self.reading = True

    def loseConnection(self):
        self.clock.callLater(0, self.drop)

    abortConnection = loseConnection

    def _deliver(self, link, raw):
        if link and link is self.link and not self.stalled:
            link.dataReceived(raw)

    def _from(self, user, rest):
        tagged = user.account and "account-tag" in self.capabilities
        tags = f"@account={user.account} " if tagged else ""
        self._send_all(f"{tags}:{user.nick}!{user.address} {rest}")

    def _send_all(self, line):
        for side in self.sides.values():
            side.send(line)

    def _answer(self, line):
        match line.command, *line.params:
            case "CAP", "LS", _:
                self.send(f":server CAP * LS :{self.capabilities}")
            case "CAP", "REQ", wanted:
                self.send(f":server CAP * ACK :{wanted}")
            case "CAP", "END":
                self._welcome()
            case "PING", token:
                self.send(f":server PONG server :{token}")
            case "JOIN", channels:
                for channel in channels.split(","):
                    self._admit(channel)
            case "WHO", channel:
                self._list(channel)
            case "PART", channels:
                self.joined -= set(channels.split(","))
            case "MODE", channel:
                self.send(f":server 324 {self.nick} {channel} +n")
            case "MODE", channel, modes, *nicks if channel in self.opped:
                self.mode(channel, modes, *nicks)
            case ("PRIVMSG" | "NOTICE") as command, target, text:
                self._relay(command, target, text)

    def _welcome(self):
        self.send(f":server 001 {self.nick} :Welcome")
        self.send(f":server 004 {self.nick} server {self.version} i b")
        if self.channel_limit:
            self.send(f":server 005 {self.nick} CHANLIMIT=#:{self.channel_limit} :is so")
        self.send(":server 422 quiz :No MOTD")

    def _admit(self, channel):
        if channel in self.banned:
            self.send(f":server 474 quiz {channel} :You are banned")
            return
        if channel in self.invite_only - self.invited:
            self.send(f":server 473 {self.nick} {channel} :Invite only")
            return
        if len(self.joined) == self.channel_limit:
            self.send(f":server 405 {self.nick} {channel} :Too many channels")
            return
        self.joined.add(channel)
        self.send(f":{self.nick}!quizlog@bot.test JOIN {channel}")
        if channel in self.opped:
            self.send(f":server 353 {self.nick} = {channel} :@{self.nick}")
        for user in self.users.values():
            if channel in user.channels:
                self.send(f":server 353 quiz = {channel} :{user.channels[channel]}{user.nick}")
        self.send(f":server 366 quiz {channel} :End")

    def _list(self, channel):
        for user in self.users.values():
            if channel in user.channels:
                who = f"{user.address.replace('@', ' ')} server {user.nick}"
                self.send(f":server 352 {self.nick} {channel} {who} H :0 name")
        self.send(f":server 315 {self.nick} {channel} :End")

    def _relay(self, command, target, text):
        if target.startswith("#") and (target in self.muted or target not in self.joined):
            self.send(f":server 404 quiz {target} :Cannot send to channel")
            return
        self.said.append((target, text))
        if "echo-message" in self.capabilities:
            self.send(f":{self.nick}!quizlog@bot.test {command} {target} :{text}")
