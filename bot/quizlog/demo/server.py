"""Just enough of an IRC server for the demo and an ordinary client. Not for real use."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from twisted.internet import protocol

from quizlog.irc.wire import LINE_BYTES, Framer, parse

_NAME = "practice.invalid"
_NICK = re.compile(r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,29}")


class PracticeNetwork(protocol.Factory):
    """The demo's IRC server, with its users and channels."""

    noisy = False

    def __init__(self, operators: Iterable[str] = ()) -> None:
        """Whoever has a nick in `operators` is a channel operator on joining."""
        self.operators = set(operators)
        self.users: dict[str, User] = {}
        self.channels: dict[str, list[User]] = defaultdict(list)

    def buildProtocol(self, addr: object) -> "User":
        return User(self)


class User(protocol.Protocol):
    """The server's side of one client's connection."""

    transport: Any

    def __init__(self, network: PracticeNetwork) -> None:
        self._network = network
        self._framer = Framer()
        self._ident = ""
        self.nick = ""

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)

    def dataReceived(self, data: bytes) -> None:
        for line in filter(None, map(parse, self._framer.feed(data))):
            handler = getattr(self, f"on_{line.command.lower()}", None)
            if not (self._is_registered or line.command in ("NICK", "USER", "PING", "QUIT")):
                self._reply("451", ":You have not registered")
            elif handler:
                handler(*[*line.params, "", ""][:2])
            elif line.command != "PONG":
                self._reply("421", f"{line.command} :The practice network does not know that")

    def connectionLost(self, reason: object = None) -> None:
        self._tell(self._neighbours() - {self}, "QUIT :Gone")
        for members in self._network.channels.values():
            if self in members:
                members.remove(self)
        self._network.users.pop(self.nick.lower(), None)

    def send(self, line: str) -> None:
        self.transport.write(line.encode()[: LINE_BYTES - 2] + b"\r\n")

    def on_nick(self, nick: str, _: str) -> None:
        if not _NICK.fullmatch(nick):
            self._reply("432", "* :Erroneous nickname")
        elif self._network.users.get(nick.lower(), self) is not self:
            self._reply("433", f"{nick} :Nickname is already in use")
        else:
            was_registered = self._is_registered
            if was_registered:
                self._tell({self, *self._neighbours()}, f"NICK :{nick}")
            self._network.users.pop(self.nick.lower(), None)
            self._network.users[nick.lower()], self.nick = self, nick
            if not was_registered:
                self._welcome()

    def on_user(self, ident: str, _: str) -> None:
        if not self._is_registered:
            self._ident = re.sub(r"\W", "", ident)[:10] or "user"
            self._welcome()

    def on_ping(self, token: str, _: str) -> None:
        self.send(f":{_NAME} PONG {_NAME} :{token}")

    def on_join(self, names: str, _: str) -> None:
        for name in re.findall(r"#[^\s,]+", names.lower()):
            members = self._network.channels[name]
            if self not in members:
                members.append(self)
                self._tell(members, f"JOIN {name}")
                if self.nick in self._network.operators:
                    for member in members:
                        member.send(f":{_NAME} MODE {name} +o {self.nick}")
                self.on_names(name, "")

    def on_names(self, name: str, _: str) -> None:
        for member in self._network.channels.get(name.lower(), ()):
            status = "@" if member.nick in self._network.operators else ""
            self._reply("353", f"= {name} :{status}{member.nick}")
        self._reply("366", f"{name} :End of names")

    def on_part(self, name: str, _: str) -> None:
        members = self._network.channels.get(name.lower(), [])
        if self in members:
            self._tell(members, f"PART {name}")
            members.remove(self)

    def on_privmsg(self, target: str, text: str, command: str = "PRIVMSG") -> None:
        members = self._network.channels.get(target.lower(), [])
        if self in members:
            self._tell(
                (each for each in members if each is not self), f"{command} {target} :{text}"
            )
        elif user := self._network.users.get(target.lower()):
            self._tell([user], f"{command} {target} :{text}")
        else:
            self._reply("401", f"{target} :No such nick, or you are not in that channel")

    def on_notice(self, target: str, text: str) -> None:
        self.on_privmsg(target, text, "NOTICE")

    def on_mode(self, target: str, _: str) -> None:
        self._reply(*(("324", f"{target} +n") if target.startswith("#") else ("221", "+")))

    def on_who(self, mask: str, _: str) -> None:
        self._reply("315", f"{mask} :End of WHO")

    def on_quit(self, *_: str) -> None:
        self.transport.loseConnection()

    @property
    def _is_registered(self) -> bool:
        return bool(self.nick and self._ident)

    def _welcome(self) -> None:
        if self._is_registered:
            self._reply("001", ":Welcome to Quizlog's practice network")
            self._reply("005", "CASEMAPPING=ascii PREFIX=(ov)@+ CHANTYPES=# :are supported")
            self._reply("422", ":There is no MOTD")

    def _neighbours(self) -> set["User"]:
        shared = (members for members in self._network.channels.values() if self in members)
        return {member for members in shared for member in members}

    def _reply(self, numeric: str, rest: str) -> None:
        self.send(f":{_NAME} {numeric} {self.nick or '*'} {rest}")

    def _tell(self, users: Iterable["User"], what: str) -> None:
        for user in users:
            user.send(f":{self.nick}!{self._ident}@127.0.0.1 {what}")
