"""One connection from its first byte to its last, with no socket and no clock of its own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from quizlog.irc import disconnect_reasons, refusals, server_profiles
from quizlog.irc import events as irc
from quizlog.irc.before_joining import BeforeJoining
from quizlog.irc.ctcp import Ctcp
from quizlog.irc.earliest import earliest
from quizlog.irc.events import IrcEvent
from quizlog.irc.incoming_limits import IncomingLimits
from quizlog.irc.login import Login, without_passwords
from quizlog.irc.message_routes import Routes
from quizlog.irc.outbox import Outbox
from quizlog.irc.outgoing import Outgoing
from quizlog.irc.sasl import LoginError
from quizlog.irc.sender import Sender
from quizlog.irc.state import NetworkState
from quizlog.irc.throttle import Throttle
from quizlog.irc.wire import Line, Unsendable, encode, parse
from quizlog.text import plain
from quizlog.token_bucket import TokenBucket
from quizlog_config.settings import Flood, NetworkConfig

LOGIN_SECONDS = 60.0
QUIET_SECONDS = 60.0
PING_TIMEOUT_SECONDS = 100.0
_REGAIN_NICK_SECONDS = 60.0
_MESSAGES = {"PRIVMSG", "NOTICE", "TAGMSG"}


class Session:
    """Is given lines and the time, and returns events and the bytes to send."""

    def __init__(self, network: NetworkConfig, now: float, flood_kills: int = 0) -> None:
        self._network = network
        self._flood_kills = flood_kills
        flood = first_flood(network, flood_kills)
        self.throttle = Throttle(flood, flood_kills, now)
        self._joining = TokenBucket(flood.burst, flood.per_second, now)
        self._login = Login(network, now)
        self._unpaced = self._login.opening()
        # The login's lines with their times, kept until it is known what the server charges.
        self._first_lines: list[tuple[float, bytes]] = []
        self._started_at = self.heard_at = now
        # Something came that may need an answer from `transmit`. Other people's talk does not.
        self.needs_wake = False
        self._regain_at = now + _REGAIN_NICK_SECONDS
        # Why the server is closing the link, once it has said.
        self.closing: irc.Failed | None = None
        self._voice_helps = False
        self._ctcp = Ctcp(now)
        self.outbox = Outbox(self.throttle)
        self.state = NetworkState(_keys(network), self.outbox, self._joining)
        self.state.channels.invited = _invited(network)
        self.state.capabilities = self._login.capabilities.enabled
        self.incoming = IncomingLimits(self.state)
        self.before_joining = BeforeJoining(network, self.state, self.outbox)
        self._routes = Routes(self.state)
        self._sender = Sender(self.state, self.outbox, self._routes, self.incoming, self.throttle)

    @property
    def profile(self) -> server_profiles.Profile:
        """The limits that the bot keeps to."""
        stock, server = self.state.isupport.profile, self._network.server
        return server_profiles.in_force(stock, server, self._flood_kills > 0, self.is_oper)

    @property
    def is_oper(self) -> bool:
        return bool(self.before_joining.oper and self.before_joining.oper.is_accepted)

    def lag(self, now: float) -> float | None:
        return self._sender.deliveries.lag(now)

    def change(self, network: NetworkConfig, now: float) -> None:
        """Take on other channels, keys or another pace."""
        self._network = network
        self._adopt_profile(now)
        self.state.channels.invited = _invited(network)
        for channel in self.state.channels.change(_keys(network), now):
            self.state.roster.empty(channel)
            self.state.playback.forget(channel)
            self.outbox.forget(channel, now)
            self.incoming.forget(channel)
            self._sender.deliveries.refused(channel)

    def join_problem(self, channel: str) -> str | None:
        cause = self.before_joining.obstacle or self.state.channels.problem(channel)
        return cause and self._redacted(cause)

    def _redacted(self, text: str) -> str:
        return without_passwords(text, self._network)

    def say(self, message: Outgoing, now: float) -> None:
        self.outbox.say(message, now)

    def withdraw(self, lane: str, is_stale: Callable[[object], bool]) -> None:
        """Send no more of the messages whose watch is stale, and spend no PING on them."""
        self.outbox.withdraw(lane, lambda message: is_stale(message.watch))
        self._sender.deliveries.cancel(is_stale)

    def probe(self, watch: object, now: float) -> None:
        self._sender.probe(watch, now)

    def receive(self, raw: bytes, now: float) -> Iterable[IrcEvent]:
        """Take one line. As each event is yielded, the roster is as it was at that moment."""
        self.heard_at, self._sender.is_pinged = now, False
        line = parse(raw)
        if line is None:
            return ()
        heard: Iterable[IrcEvent] = ()
        if line.command in _MESSAGES and line.params and self._login.is_welcomed:
            heard = self._message(line, now)
            if line.command != "NOTICE":
                return heard
        self.needs_wake = True
        return chain(heard, self._events(line, now))

    def transmit(self, now: float) -> tuple[bytes, list[IrcEvent]]:
        """What is to be written now, and what the passing of time has brought."""
        lines, self._unpaced, self.needs_wake = self._unpaced, [], False
        if now >= self._give_up_at():
            if self._login.is_welcomed:
                return b"", [irc.Failed("ping timeout", now - self.heard_at)]
            return b"", [irc.Failed("the login timed out", now - self.heard_at, "login")]
        if self._login.introduce_at is not None and self._login.introduce_at <= now:
            lines += self._login.introduction()
        events = [self._noted(each, now) for each in self._upkeep(now)]
        self.throttle.note_lag(self.lag(now) or 0)
        paced, news = self._sender.transmit(now, self._keep_alive_at() <= now)
        self.before_joining.written(paced, now)
        if not self.before_joining.is_settled:
            self._first_lines += ((now, raw) for raw in lines + paced)
        return b"".join(lines + paced), events + news

    def wake_at(self) -> float:
        """When `transmit` next has something to do."""
        return earliest(
            self._give_up_at(),
            max(min(self._sender.ping_at(), self._keep_alive_at()), self.throttle.ready_at()),
            self.outbox.ready_at(),
            self._sender.deliveries.give_up_at(),
            self.state.channels.due_at(),
            self.state.newcomers.due_at(),
            self._login.introduce_at,
            self.before_joining.due_at(),
            self._regain_at if self._lacks_nick() else None,
        )

    def _message(self, line: Line, now: float) -> Iterable[IrcEvent]:
        state, target, text = self.state, line.params[0], line.params[-1]
        known = state.roster.sender(line.source)
        channel = state.channels.ready(target)
        if state.is_me(known.nick if known else line.nick):
            self.needs_wake = True
            # A channel's history holds the bot's own lines too.
            is_echo = "batch" not in line.tags and (channel or not state.channels.joined(target))
            return self._sender.echoed(target, text, now) if is_echo else ()
        # Of the batches that the bot asks for, only history holds messages.
        if (channel is None or "batch" in line.tags) and not self._is_live_in_private(line, now):
            return ()
        if self.incoming.has_limits:
            self.incoming.count(line, channel, now)
        if known:
            state.roster.heard_at[known.presence] = now
        # Only where voices may be needed, since this runs for every guess.
        if channel and self._voice_helps:
            state.roster.note_heard(line.nick, channel)
        elif channel is None and "@" in line.source:
            self._routes.heard_from(line.nick)
        if line.command != "PRIVMSG" or len(line.params) < 2:
            return ()
        # A bouncer's own modules have nicks such as *status.
        if not known and line.source[:1] == "*":
            self.needs_wake = True
            return self._with_deliveries(state.from_bouncer(text, now), now)
        if text[:1] != "\x01":
            return state.message(line, channel, known)
        self._answer_ctcp(line, now)
        return ()

    def _is_live_in_private(self, line: Line, now: float) -> bool:
        """Whether a line that is no live talk in a channel is said to the bot just now."""
        state, target = self.state, line.params[0]
        if state.channels.joined(target):
            return False
        if not state.is_me(target):
            # A line for a channel's operators alone, as to @#games, still counts there.
            if channel := state.channels.joined(target[1:]):
                self.incoming.count(line, channel, now)
            return False
        is_live = state.playback.private_is_live and "batch" not in line.tags
        if not is_live and line.command == "PRIVMSG":
            self.needs_wake = True
            state.playback.expect_private(now)
        return is_live

    def _answer_ctcp(self, line: Line, now: float) -> None:
        if "@" in line.source and (answer := self._ctcp.answer(line.nick, line.params[-1], now)):
            self.needs_wake = True
            self.say(answer, now)

    def _events(self, line: Line, now: float) -> Iterator[IrcEvent]:
        try:
            yield from self._with_deliveries(self._read(line, now), now)
        except LoginError as error:
            reason = self._redacted(str(error))
            yield (
                irc.Trouble(reason) if self._login.is_welcomed else irc.Failed(reason, 0, "login")
            )
        except Unsendable:
            yield irc.Trouble(f"ignored a {plain(line.command)} that cannot be answered in a line")

    def _with_deliveries(self, events: Iterable[IrcEvent], now: float) -> Iterator[IrcEvent]:
        for event in events:
            yield self._noted(event, now)
            if isinstance(event, irc.Muted | irc.Removed):
                yield from self._sender.deliveries.refused(event.channel)

    def _read(self, line: Line, now: float) -> Iterator[IrcEvent]:
        command, said = line.command, line.params[-1] if line.params else ""
        if command == "PING":
            self.outbox.pong(encode("PONG", trailing=said))
        elif command in ("ERROR", "465"):
            # The reason of a ban is in either line, so the ERROR behind a 465 is waited for.
            earlier = self.closing.reason if self.closing else "the server closed the link:"
            kind = "ban" if self.closing or command == "465" else disconnect_reasons.kind_of(said)
            is_last = command == "ERROR" or self.closing
            self.closing = irc.Failed(self._redacted(f"{earlier} {said}"), kind=kind)
            if is_last:
                yield self.closing
        else:
            yield from self._log_in(line, now)
            yield from self.before_joining.read(line, now)
        if not self._login.is_welcomed:
            return
        if command == "PONG":
            yield from self._sender.ponged(said, now)
        elif refusal := refusals.read(line):
            yield from self._sender.refused(refusal, now)
        elif command in ("QUIT", "NICK") and self._holds_wanted_nick(line.nick):
            self._regain_at = now
        yield from self.state.read(line, now)

    def _log_in(self, line: Line, now: float) -> Iterator[IrcEvent]:
        login = self._login
        if login.is_welcomed:
            self.outbox.control(*login.answer(line))
        elif line.command != "001" or not line.params:
            self._unpaced += login.answer(line)
        else:
            self.outbox.control(*login.welcome())
            self.state.nick = line.params[0]
            self.before_joining.welcomed(now)
            yield irc.Welcomed(self.state.nick)
        while login.news:
            yield login.news.pop(0)

    def _upkeep(self, now: float) -> Iterator[IrcEvent]:
        yield from self.before_joining.upkeep(now)
        if self.state.newcomers.expected:
            yield from self.state.released(self.state.newcomers.overdue(now))
        while line := self.state.channels.next_line(now):
            self.outbox.control(line)
        # After a dead link the bot's own ghost holds the nick that players send their answers to.
        if self._lacks_nick() and now >= self._regain_at:
            self._regain_at = now + _REGAIN_NICK_SECONDS
            self.outbox.ask(encode("NICK", self._network.server.nick))

    def _noted(self, event: IrcEvent, now: float) -> IrcEvent:
        """Act on an event, and blank out any password in it for the operator's log."""
        if isinstance(event, irc.Settled | irc.Opered):
            self._adopt_profile(now)
            if not self._network.channels:
                # No channel's answer will show that private messages are live.
                self.state.playback.expect_private(now)
        elif isinstance(event, irc.Ready):
            self._sender.entered(event.channel)
        elif isinstance(event, irc.LoggedIn):
            self.before_joining.logged_in()
        elif isinstance(event, irc.Renamed):
            self.before_joining.renamed(now)
        elif isinstance(event, irc.Trouble):
            return type(event)(self._redacted(event.text))
        return event

    def _adopt_profile(self, now: float) -> None:
        profile, is_known = self.profile, self.before_joining.is_settled
        server = self._network.server
        flood = server_profiles.flood(profile, server)
        self.throttle.change(flood, profile.charge if is_known else None, server.flood == "auto")
        self._joining.change(flood.burst, flood.per_second)
        self.outbox.scheduler.retune()
        if not is_known:
            return
        self._routes.limit_targets(profile.targets, now)
        self.incoming.adopt(profile)
        self._voice_helps = profile.voice_helps
        first_lines, self._first_lines = self._first_lines, []
        if profile.charge and profile.charge.counts_login:
            for sent_at, raw in first_lines:
                self.throttle.owe(sent_at, raw)

    def _holds_wanted_nick(self, nick: str) -> bool:
        fold = self.state.isupport.fold
        return fold(nick) == fold(self._network.server.nick) and not self.state.is_me(nick)

    def _lacks_nick(self) -> bool:
        return self._login.is_welcomed and not self.state.is_me(self._network.server.nick)

    def _give_up_at(self) -> float:
        if self._login.is_welcomed:
            # A link can fail in one direction, and still bring other people's lines.
            since = min(self.heard_at, self._sender.deliveries.unanswered_since)
            return since + PING_TIMEOUT_SECONDS
        return self._started_at + LOGIN_SECONDS

    def _keep_alive_at(self) -> float:
        is_needless = self._sender.is_pinged or not self._login.is_welcomed
        return float("inf") if is_needless else self.heard_at + QUIET_SECONDS


def first_flood(network: NetworkConfig, flood_kills: int) -> Flood:
    """The pace until the server has said what it is."""
    unknown = server_profiles.in_force(server_profiles.CAREFUL, network.server, flood_kills > 0)
    return server_profiles.flood(unknown, network.server)


def _keys(network: NetworkConfig) -> dict[str, str | None]:
    return {channel.name: channel.key for channel in network.channels}


def _invited(network: NetworkConfig) -> set[str]:
    return {channel.name for channel in network.channels if channel.is_invited}
