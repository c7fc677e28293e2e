"""One connection from its first byte to its last, with no socket and no clock of its own."""

from collections.abc import Iterable, Iterator

from quizlog.irc import closings, profiles, refusals
from quizlog.irc import happenings as told
from quizlog.irc.ctcp import Ctcp
from quizlog.irc.happenings import Happening
from quizlog.irc.intake import Intake
from quizlog.irc.login import Login, without_passwords
from quizlog.irc.outbox import Outbox
from quizlog.irc.pace import Pace
from quizlog.irc.prejoin import Prejoin
from quizlog.irc.routes import Routes
from quizlog.irc.sasl import LoginError
from quizlog.irc.sender import Sender
from quizlog.irc.speech import Speech
from quizlog.irc.throttle import Throttle
from quizlog.irc.view import View
from quizlog.irc.wire import Line, Unsendable, encode, parse
from quizlog.text import plain
from quizlog_config.settings import Network

LOGIN_SECONDS = 60.0
QUIET_SECONDS = 60.0
PING_TIMEOUT_SECONDS = 100.0
_REGAIN_NICK_SECONDS = 60.0
_MESSAGES = {"PRIVMSG", "NOTICE", "TAGMSG"}


class Session:
    def __init__(self, network: Network, now: float, flood_kills: int = 0) -> None:
        self._network = network
        self._flood_kills = flood_kills
        flood = network.server.flood
        self.throttle = Throttle(flood, flood_kills, now)
        self._joining = Pace(flood.burst, flood.per_second, now)
        self._login = Login(network, now)
        self._unpaced = self._login.opening()
        # With their times, until it is known what the server has charged for them.
        self._first_lines: list[tuple[float, bytes]] = []
        self._started_at = self.heard_at = now
        # Something was received that may need an answer, as other people's talk does not.
        self.is_stirred = False
        self._regain_at = now + _REGAIN_NICK_SECONDS
        # Why the server is closing the link, once it has said.
        self.closing: told.Failed | None = None
        self._ctcp = Ctcp(now)
        self.outbox = Outbox(self.throttle)
        self.view = View(_keys(network), self.outbox, self._joining)
        self.view.capabilities = self._login.capabilities.enabled
        self.intake = Intake(self.view)
        self.prejoin = Prejoin(network, self.view, self.outbox)
        self._routes = Routes(self.view)
        self._sender = Sender(self.view, self.outbox, self._routes, self.intake)

    @property
    def profile(self) -> profiles.Profile:
        """The limits that the bot keeps to."""
        stock = self.view.features.profile
        return profiles.in_force(stock, self._network.server, self._flood_kills > 0)

    def lag(self, now: float) -> float | None:
        return self._sender.deliveries.lag(now)

    def change(self, network: Network, now: float) -> None:
        """Take on other channels, keys or another pace."""
        self._network = network
        self._joining.change(network.server.flood.burst, network.server.flood.per_second)
        self._adopt_profile(now)
        for channel in self.view.channels.change(_keys(network), now):
            self.view.roster.empty(channel)
            self.view.playback.forget(channel)
            self.outbox.forget(channel)
            self.intake.forget(channel)
            self._sender.deliveries.refused(channel)

    def redacted(self, text: str) -> str:
        return without_passwords(text, self._network)

    def say(self, speech: Speech, now: float) -> None:
        self._sender.say(speech, now)

    def probe(self, watch: object, now: float) -> None:
        self._sender.deliveries.probe(watch, now)

    def receive(self, raw: bytes, now: float) -> Iterable[Happening]:
        """Take one line. At each happening, the roster is as it was at that moment."""
        self.heard_at, self._sender.is_pinged = now, False
        line = parse(raw)
        if line is None:
            return ()
        if line.command in _MESSAGES and line.params and self._login.is_welcomed:
            heard = self._message(line, now)
            if line.command != "NOTICE":
                return heard
        self.is_stirred = True
        return self._happenings(line, now)

    def transmit(self, now: float) -> tuple[bytes, list[Happening]]:
        """What is to be written now, and what the passing of time has brought."""
        lines, self._unpaced, self.is_stirred = self._unpaced, [], False
        if now >= self._give_up_at():
            if self._login.is_welcomed:
                return b"", [told.Failed("ping timeout", now - self.heard_at)]
            return b"", [told.Failed("the login timed out", now - self.heard_at, "login")]
        if self._login.introduce_at is not None and self._login.introduce_at <= now:
            lines += self._login.introduction()
        happenings = [self._noted(each, now) for each in self._upkeep(now)]
        paced, news = self._sender.transmit(now, self._keep_alive_at() <= now)
        if not self.prejoin.is_settled:
            self._first_lines += ((now, raw) for raw in lines + paced)
        return b"".join(lines + paced), happenings + news

    def wake_at(self) -> float:
        """When `transmit` next has something to do."""
        times = (
            self._give_up_at(),
            max(min(self._sender.ping_at(), self._keep_alive_at()), self.throttle.ready_at()),
            self.outbox.ready_at(),
            self._sender.deliveries.give_up_at(),
            self.view.channels.due_at(),
            self.view.newcomers.due_at(),
            self._login.introduce_at,
            self.prejoin.due_at(),
            self._regain_at if self._lacks_nick() else None,
        )
        return min(time for time in times if time is not None)

    def _message(self, line: Line, now: float) -> Iterable[Happening]:
        view, target, text = self.view, line.params[0], line.params[-1]
        known = view.roster.sender(line.source)
        if view.is_me(known.nick if known else line.nick):
            self.is_stirred = True
            return self._sender.echoed(target, text, now) if "batch" not in line.tags else ()
        channel = view.channels.joined(target)
        if not (channel or view.is_me(target)):
            # A line for a channel's operators alone, as to @#games, still counts there.
            if channel := view.channels.joined(target[1:]):
                self.intake.count(line, channel, now)
            return ()
        if not view.is_live(line, channel):
            if channel is None and line.command == "PRIVMSG":
                self.is_stirred = True
                view.playback.expect_private(now)
            return ()
        self.intake.count(line, channel, now)
        if channel is None and "@" in line.source:
            self._routes.heard_from(line.nick)
        if line.command != "PRIVMSG" or len(line.params) < 2:
            return ()
        # A bouncer's own modules have nicks such as *status.
        if line.source[:1] == "*":
            self.is_stirred = True
            return self._with_deliveries(view.from_bouncer(text, now), now)
        if text[:1] != "\x01":
            return view.message(line, channel)
        if "@" in line.source and (answer := self._ctcp.answer(line.nick, text, now)):
            self.is_stirred = True
            self.say(answer, now)
        return ()

    def _happenings(self, line: Line, now: float) -> Iterator[Happening]:
        try:
            yield from self._with_deliveries(self._read(line, now), now)
        except LoginError as error:
            reason = self.redacted(str(error))
            yield (
                told.Trouble(reason) if self._login.is_welcomed else told.Failed(reason, 0, "login")
            )
        except Unsendable:
            yield told.Trouble(f"ignored a {plain(line.command)} that cannot be answered in a line")

    def _with_deliveries(self, happenings: Iterable[Happening], now: float) -> Iterator[Happening]:
        for happening in happenings:
            yield self._noted(happening, now)
            if isinstance(happening, told.Muted | told.Removed):
                yield from self._sender.deliveries.refused(happening.channel)

    def _read(self, line: Line, now: float) -> Iterator[Happening]:
        command, said = line.command, line.params[-1] if line.params else ""
        if command == "PING":
            self.outbox.pong(encode("PONG", trailing=said))
        elif command in ("ERROR", "465"):
            # The reason of a ban is in either line, so the ERROR behind a 465 is waited for.
            earlier = self.closing.reason if self.closing else "the server closed the link:"
            kind = "ban" if self.closing or command == "465" else closings.kind_of(said)
            is_last = command == "ERROR" or self.closing
            self.closing = told.Failed(self.redacted(f"{earlier} {said}"), kind=kind)
            if is_last:
                yield self.closing
        else:
            yield from self._log_in(line, now)
            yield from self.prejoin.read(line, now)
        if not self._login.is_welcomed:
            return
        if command == "PONG":
            yield from self._sender.ponged(said, now)
        elif refusal := refusals.read(line):
            yield from self._sender.refused(refusal, now)
        elif command in ("QUIT", "NICK") and self._holds_wanted_nick(line.nick):
            self._regain_at = now
        yield from self.view.read(line, now)

    def _log_in(self, line: Line, now: float) -> Iterator[Happening]:
        login = self._login
        if login.is_welcomed:
            self.outbox.control(*login.answer(line))
        elif line.command != "001" or not line.params:
            self._unpaced += login.answer(line)
        else:
            self.outbox.control(*login.welcome())
            self.view.nick = line.params[0]
            self.prejoin.welcomed(now)
            yield told.Welcomed(self.view.nick)
        while login.news:
            yield login.news.pop(0)

    def _upkeep(self, now: float) -> Iterator[Happening]:
        yield from self.prejoin.upkeep(now)
        yield from self.view.released(self.view.newcomers.overdue(now))
        while line := self.view.channels.next_line(now):
            self.outbox.control(line)
        # After a dead link the bot's own ghost holds the nick that players send their answers to.
        if self._lacks_nick() and now >= self._regain_at:
            self._regain_at = now + _REGAIN_NICK_SECONDS
            self.outbox.ask(encode("NICK", self._network.server.nick))

    def _noted(self, happening: Happening, now: float) -> Happening:
        """Act on a happening, and make it fit for the operator's log."""
        if isinstance(happening, told.Settled):
            self._adopt_profile(now)
        elif isinstance(happening, told.LoggedIn):
            self.prejoin.logged_in()
        elif isinstance(happening, told.Trouble):
            return told.Trouble(self.redacted(happening.text))
        return happening

    def _adopt_profile(self, now: float) -> None:
        profile, is_known = self.profile, self.prejoin.is_settled
        self.throttle.change(self._network.server.flood, profile.charge if is_known else None)
        if not is_known:
            return
        self._routes.limit_targets(profile.targets, now)
        self.intake.adopt(profile)
        first_lines, self._first_lines = self._first_lines, []
        if profile.charge and profile.charge.counts_login:
            for sent_at, raw in first_lines:
                self.throttle.owe(sent_at, raw)

    def _holds_wanted_nick(self, nick: str) -> bool:
        fold = self.view.features.fold
        return fold(nick) == fold(self._network.server.nick) and not self.view.is_me(nick)

    def _lacks_nick(self) -> bool:
        return self._login.is_welcomed and not self.view.is_me(self._network.server.nick)

    def _give_up_at(self) -> float:
        if self._login.is_welcomed:
            return self.heard_at + PING_TIMEOUT_SECONDS
        return self._started_at + LOGIN_SECONDS

    def _keep_alive_at(self) -> float:
        is_needless = self._sender.is_pinged or not self._login.is_welcomed
        return float("inf") if is_needless else self.heard_at + QUIET_SECONDS


def _keys(network: Network) -> dict[str, str | None]:
    return {channel.name: channel.key for channel in network.channels}
