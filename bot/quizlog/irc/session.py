"""One connection from its first byte to its last, with no socket and no clock of its own."""

from collections.abc import Iterable, Iterator
from functools import partial

from quizlog.irc import happenings as told
from quizlog.irc.delivery import Deliveries
from quizlog.irc.happenings import Happening
from quizlog.irc.login import Login, LoginError, without_passwords
from quizlog.irc.nickserv import ANSWER_SECONDS, Identification
from quizlog.irc.outbox import Outbox, Speech
from quizlog.irc.pace import Pace
from quizlog.irc.view import View
from quizlog.irc.wire import Line, Unsendable, encode, parse
from quizlog.text import plain
from quizlog_config.settings import Network

LOGIN_SECONDS = 60.0
QUIET_SECONDS = 60.0
PING_TIMEOUT_SECONDS = 100.0
_REGAIN_NICK_SECONDS = 60.0
# Joining waits for the end of the MOTD, and so for ISUPPORT, but not for ever.
_MOTD_SECONDS = 5.0
# The longest user@host of common servers, assumed until the bot has seen its own.
_LONGEST_ADDRESS = 76
_LONGEST_SOURCE = 200


class Session:
    def __init__(self, network: Network, now: float) -> None:
        self._network = network
        flood = network.server.flood
        self._pace = Pace(flood.burst, flood.per_second, now)
        self._joining = Pace(flood.burst, flood.per_second, now)
        self._identification: Identification | None = None
        self._settled = False
        self._login: Login | None = Login(network)
        self._unpaced = self._login.opening()
        self._deliveries = Deliveries()
        self._lost: list[Happening] = []
        self._started_at = self.heard_at = now
        self._pinged = False
        # Something was received that may need an answer, as other people's talk does not.
        self.is_stirred = False
        self._regain_at = now + _REGAIN_NICK_SECONDS
        self.outbox = Outbox(self._pace)
        self.view = View(_keys(network), self.outbox, self._joining)

    def lag(self, now: float) -> float | None:
        return self._deliveries.lag(now)

    def change(self, network: Network, now: float) -> None:
        """Take on other channels, keys or another pace."""
        self._network = network
        for pace in (self._pace, self._joining):
            pace.change(network.server.flood.burst, network.server.flood.per_second)
        for channel in self.view.channels.change(_keys(network), now):
            self.view.roster.empty(channel)
            self.outbox.forget(channel)
            self._deliveries.refused(channel)

    def redacted(self, text: str) -> str:
        return without_passwords(text, self._network)

    def say(self, speech: Speech, now: float) -> None:
        lost = self.outbox.say(speech, now)
        if lost and lost.watch is not None:
            self._lost.append(told.Unconfirmed(lost.watch))

    def probe(self, watch: object, now: float) -> None:
        self._deliveries.probe(watch, now)

    def receive(self, raw: bytes, now: float) -> Iterable[Happening]:
        """Take one line. At each happening, the roster is as it was at that moment."""
        self.heard_at, self._pinged = now, False
        line = parse(raw)
        if line is None:
            return ()
        is_message = line.command == "PRIVMSG" and len(line.params) > 1 and not self._login
        if is_message and (heard := self.view.message(line)) is not None:
            return heard
        self.is_stirred = True
        if not is_message:
            return self._happenings(line, now)
        channel = self.view.channels.named(line.params[0]) or ""
        return self._deliveries.echoed(channel, line.params[-1], now)

    def transmit(self, now: float) -> tuple[bytes, list[Happening]]:
        """What is to be written now, and what the passing of time has brought."""
        lines, self._unpaced, self.is_stirred = self._unpaced, [], False
        happenings, self._lost = self._lost + self._deliveries.overdue(now), []
        if now >= self._give_up_at():
            reason = "the login timed out" if self._login else "ping timeout"
            return b"", [told.Failed(reason, now - self.heard_at)]
        happenings += map(self._fit_to_log, self._upkeep(now))
        while departure := self.outbox.take(
            now, self._source_bytes(), partial(self._ping, now) if self._ping_at() <= now else None
        ):
            lines.append(departure.raw)
            speech, echoes = departure.speech, "echo-message" in self.view.capabilities
            if speech and speech.watch is not None and departure.first:
                happenings.append(told.Written(speech.watch))
            if speech and speech.watch is not None and speech.confirm and departure.last:
                self._deliveries.expect(speech.watch, speech.lane, departure.text, now, echoes)
            elif speech and echoes and speech.target == speech.lane:
                self._deliveries.disregard(speech.lane, departure.text)
        return b"".join(lines), happenings

    def wake_at(self) -> float:
        """When `transmit` next has something to do."""
        times = (
            self._give_up_at(),
            max(self._ping_at(), self._pace.ready_at()),
            self.outbox.ready_at(),
            self._deliveries.give_up_at(),
            self.view.channels.due_at(),
            self._identification.due_at if self._identification else None,
            self._regain_at if self._lacks_nick() else None,
        )
        return min(time for time in times if time is not None)

    def _happenings(self, line: Line, now: float) -> Iterator[Happening]:
        try:
            for happening in self._read(line, now):
                yield self._fit_to_log(happening)
                if isinstance(happening, told.Muted | told.Removed):
                    yield from self._deliveries.refused(happening.channel)
        except LoginError as error:
            yield self._failed(str(error))
        except Unsendable:
            yield told.Trouble(f"ignored a {plain(line.command)} that cannot be answered in a line")

    def _read(self, line: Line, now: float) -> Iterable[Happening]:
        command, said = line.command, line.params[-1] if line.params else ""
        if self._identification and self._identification.succeeds(line, self.view):
            self._identification = None
            self.view.channels.join_all(now if self._settled else now + _MOTD_SECONDS)
        if command == "PING":
            self.outbox.pong(encode("PONG", trailing=said))
        elif command == "ERROR":
            return [self._failed(f"the server closed the link: {said}")]
        elif self._login:
            return self._log_in(self._login, line, now)
        elif command == "PONG":
            return self._deliveries.ponged(said, now)
        elif command in ("376", "422"):
            self._settle(now)
        elif command == "CAP" and line.params[1:2] == ["DEL"]:
            self.view.capabilities -= set(said.split())
        elif command in ("QUIT", "NICK") and self._holds_wanted_nick(line.nick):
            self._regain_at = now
        return self.view.read(line, now)

    def _log_in(self, login: Login, line: Line, now: float) -> list[Happening]:
        if line.command != "001" or not line.params:
            self._unpaced += login.answer(line)
            return []
        login.check_welcome()
        self._login = None
        self.view.nick = line.params[0]
        self.view.capabilities = login.capabilities
        nickserv, password = self._network.server.nickserv, self._network.nickserv_password
        if nickserv and password and not login.authenticated:
            self._identification = Identification(nickserv, password, now)
        self.view.channels.join_all(
            now + (ANSWER_SECONDS if self._identification else _MOTD_SECONDS)
        )
        return [told.Welcomed(self.view.nick)]

    def _settle(self, now: float) -> None:
        """The server has told all about itself."""
        mode = self.view.features.bot_mode
        if mode and self._network.server.bot_mode and not self._settled:
            self.outbox.control(encode("MODE", self.view.nick, f"+{mode}"))
        self._settled = True
        if not self._identification:
            self.view.channels.join_all(now)

    def _upkeep(self, now: float) -> Iterator[Happening]:
        identification = self._identification
        if identification and identification.due_at is not None and identification.due_at <= now:
            if isinstance(step := identification.step(now), bytes):
                self.outbox.control(step)
            else:
                yield step
        while line := self.view.channels.next_line(now):
            self.outbox.control(line)
        # After a dead link the bot's own ghost holds the nick that players send their answers to.
        if self._lacks_nick() and now >= self._regain_at:
            self._regain_at = now + _REGAIN_NICK_SECONDS
            self.outbox.ask(encode("NICK", self._network.server.nick))

    def _holds_wanted_nick(self, nick: str) -> bool:
        fold = self.view.features.fold
        return fold(nick) == fold(self._network.server.nick) and not self.view.is_me(nick)

    def _lacks_nick(self) -> bool:
        return not self._login and not self.view.is_me(self._network.server.nick)

    def _give_up_at(self) -> float:
        if self._login:
            return self._started_at + LOGIN_SECONDS
        return self.heard_at + PING_TIMEOUT_SECONDS

    def _ping_at(self) -> float:
        keepalive = float("inf") if self._pinged or self._login else self.heard_at + QUIET_SECONDS
        wanted = self._deliveries.ping_at()
        return keepalive if wanted is None else min(keepalive, wanted)

    def _ping(self, now: float) -> bytes:
        self._pinged = True
        return encode("PING", self._deliveries.ping(now))

    def _source_bytes(self) -> int:
        address = len(self.view.address.encode()) or _LONGEST_ADDRESS
        return min(len(f":{self.view.nick}! ".encode()) + address, _LONGEST_SOURCE)

    def _failed(self, reason: str) -> told.Failed:
        return told.Failed(self.redacted(reason))

    def _fit_to_log(self, happening: Happening) -> Happening:
        if isinstance(happening, told.Trouble):
            return told.Trouble(self.redacted(happening.text))
        return happening


def _keys(network: Network) -> dict[str, str | None]:
    return {channel.name: channel.key for channel in network.channels}
