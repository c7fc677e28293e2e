"""An IRC server for any number of bot connections. It shares no code with the bot's client."""

from dataclasses import dataclass, field

from tests.support.network import IRCV3

# Capabilities and ISUPPORT: a modern server, one with WHOX for accounts, and one with neither.
KINDS = (
    (f"{IRCV3} userhost-in-names", "WHOX"),
    ("account-notify extended-join", "WHOX"),
    ("", "NICKLEN=30"),
)
BOT_ADDRESS = "quizlog@a-rather-long-cloak.of-the-kind.that-networks-give.test"


@dataclass(eq=False)
class Person:
    nick: str
    address: str
    account: str | None = None
    # With "@" for an operator.
    channels: dict = field(default_factory=dict)
    # Every name that the bot may know them by.
    names: list = field(default_factory=list)


@dataclass(eq=False)
class Connection:
    """`peer` has `deliver(bytes)` and `hang_up()`."""

    peer: object
    nick: str = ""
    negotiated: bool = False
    welcomed: bool = False
    channels: list = field(default_factory=list)
    partial: bytes = b""

    @property
    def source(self):
        return f"{self.nick}!{BOT_ADDRESS}"

    def send(self, line):
        self.peer.deliver(line.encode(errors="surrogateescape") + b"\r\n")


class Server:
    def __init__(self, name, kind, on_said):
        """`on_said(server, connection, target, text)` is told each line that people get to see."""
        self.name = name
        self.capabilities, self._features = kind
        self.people = {}
        self.connections = []
        self.reachable = True
        self.drops_private = False
        self.banned = set()
        # Whether the bot is told, for each channel where it cannot speak.
        self.muted = {}
        self._on_said = on_said

    def accept(self, peer):
        self.connections.append(Connection(peer))
        return self.connections[-1]

    def close(self, connection):
        if connection in self.connections:
            self.connections.remove(connection)
            connection.peer.hang_up()
            self._tell(connection.channels, f":{connection.source} QUIT :Connection closed")

    def is_free(self, nick):
        return nick not in self.people and all(each.nick != nick for each in self.connections)

    def is_on(self, person):
        return self.people.get(person.nick) is person

    def arrive(self, person):
        while not self.is_free(person.nick):
            person.nick += "_"
        self._wear(person)
        extended = f" {person.account or '*'} :name" if "extended-join" in self.capabilities else ""
        for channel, status in person.channels.items():
            self._tell([channel], f"{self._from(person)} JOIN {channel}{extended}")
            if status:
                self._tell([channel], f":irc.test MODE {channel} +o {person.nick}")

    def quit(self, person, reason):
        del self.people[person.nick]
        self._tell(person.channels, f"{self._from(person)} QUIT :{reason}")

    def rename(self, person, nick):
        if self.is_on(person) and self.is_free(nick):
            self._tell(person.channels, f"{self._from(person)} NICK {nick}")
            del self.people[person.nick]
            person.nick = nick
            self._wear(person)

    def log_in(self, person, account):
        person.account = account
        if "account-notify" in self.capabilities:
            self._tell(person.channels, f"{self._from(person)} ACCOUNT {account}")

    def say(self, person, channel, text):
        """False, as with `tell`, if the line never set out."""
        if self.is_on(person):
            self._tell([channel], f"{self._from(person)} PRIVMSG {channel} :{text}")
        return self.is_on(person)

    def tell(self, person, connection, text):
        if self.drops_private or not self.is_on(person):
            return False
        if connection in self.connections:
            connection.send(f"{self._from(person)} PRIVMSG {connection.nick} :{text}")
        return True

    def kick_bots(self, channel):
        for connection in self.bots_in(channel):
            self._tell([channel], f":op!op@op.test KICK {channel} {connection.nick} :out")
            connection.channels.remove(channel)

    def unmute(self, channel):
        self.muted.pop(channel, None)
        self._tell([channel], f":op!op@op.test MODE {channel} -m")

    def bots_in(self, channel):
        return [each for each in self.connections if channel in each.channels]

    def receive(self, connection, data):
        *lines, connection.partial = (connection.partial + data).split(b"\r\n")
        for line in lines:
            if connection in self.connections:
                self._answer(connection, words_of(line))

    def _wear(self, person):
        self.people[person.nick] = person
        person.names = [*person.names[-20:], person.nick]

    def _from(self, person):
        tagged = person.account and "account-tag" in self.capabilities
        return f"{f'@account={person.account} ' if tagged else ''}:{person.nick}!{person.address}"

    def _tell(self, channels, line):
        for connection in self.connections:
            if any(channel in channels for channel in connection.channels):
                connection.send(line)

    def _answer(self, bot, words):
        match words:
            case ("PRIVMSG" | "NOTICE") as command, target, text:
                self._relay(bot, command, target, text)
            case "PING", token:
                bot.send(f":irc.test PONG irc.test :{token}")
            case "JOIN", channels:
                for channel in channels.split(","):
                    self._admit(bot, channel)
            case "PART", channels, *_:
                for channel in filter(bot.channels.__contains__, channels.split(",")):
                    self._tell([channel], f":{bot.source} PART {channel}")
                    bot.channels.remove(channel)
            case "WHO", channel, *fields:
                self._list(bot, channel, "".join(fields).partition(",")[2])
            case "MODE", channel, modes, *nicks if channel in bot.channels:
                self._tell([channel], f":{bot.source} MODE {channel} {modes} {' '.join(nicks)}")
            case _:
                self._register(bot, words)

    def _register(self, bot, words):
        match words:
            case "CAP", "LS", _:
                bot.send(f":irc.test CAP * LS :{self.capabilities}")
            case "CAP", "REQ", wanted:
                bot.send(f":irc.test CAP * ACK :{wanted}")
            case "QUIT", *_:
                self.close(bot)
            case "CAP", "END":
                bot.negotiated = True
            case "NICK", nick if not self.is_free(nick):
                bot.send(f":irc.test 433 {bot.nick or '*'} {nick} :Nickname is already in use")
            case "NICK", nick:
                for each in self.connections:
                    if each.welcomed and (each is bot or {*each.channels} & {*bot.channels}):
                        each.send(f":{bot.source} NICK {nick}")
                bot.nick = nick
        if bot.nick and bot.negotiated and not bot.welcomed:
            bot.welcomed = True
            bot.send(f":irc.test 001 {bot.nick} :Welcome")
            bot.send(f":irc.test 005 {bot.nick} CASEMAPPING=ascii {self._features} :are supported")
            bot.send(f":irc.test 422 {bot.nick} :No MOTD")

    def _admit(self, bot, channel):
        if channel in self.banned:
            bot.send(f":irc.test 474 {bot.nick} {channel} :You are banned")
        elif channel not in bot.channels:
            bot.channels.append(channel)
            self._tell([channel], f":{bot.source} JOIN {channel}")
            shape = "{}{}!{}" if "userhost-in-names" in self.capabilities else "{}{}"
            names = " ".join(
                shape.format(each.channels[channel], each.nick, each.address)
                for each in self._members(channel)
            )
            bot.send(f":irc.test 353 {bot.nick} = {channel} :@{bot.nick} {names}")
            bot.send(f":irc.test 366 {bot.nick} {channel} :End")

    def _list(self, bot, channel, token):
        for each in self._members(channel):
            address = each.address.replace("@", " ")
            if token:
                reply = f"354 {bot.nick} {token} {address} {each.nick} {each.account or 0}"
            else:
                reply = f"352 {bot.nick} {channel} {address} irc.test {each.nick} H :0 name"
            bot.send(f":irc.test {reply}")
        bot.send(f":irc.test 315 {bot.nick} {channel} :End")

    def _members(self, channel):
        return [each for each in self.people.values() if channel in each.channels]

    def _relay(self, bot, command, target, text):
        if target.startswith("#") and (target in self.muted or target not in bot.channels):
            if self.muted.get(target, True):
                bot.send(f":irc.test 404 {bot.nick} {target} :Cannot send to channel")
            return
        for each in self.connections:
            if "echo-message" in self.capabilities if each is bot else target in each.channels:
                each.send(f":{bot.source} {command} {target} :{text}")
        self._on_said(self, bot, target, text)


def words_of(line):
    middle, has_trailing, trailing = line.decode().partition(" :")
    return [*middle.split(), trailing] if has_trailing else middle.split()
