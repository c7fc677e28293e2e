"""Takes lines from the outbox, and follows each until the server has taken or refused it."""

from collections.abc import Iterator
from functools import partial

from quizlog.irc import events as irc
from quizlog.irc import relay_reports
from quizlog.irc.delivery import Deliveries
from quizlog.irc.earliest import earliest
from quizlog.irc.events import IrcEvent
from quizlog.irc.in_flight import InFlight, Sent
from quizlog.irc.incoming_limits import IncomingLimits
from quizlog.irc.message_routes import Routes
from quizlog.irc.outbox import Outbox
from quizlog.irc.outgoing import SentLine
from quizlog.irc.refusals import Cause, Refusal
from quizlog.irc.state import NetworkState
from quizlog.irc.throttle import Throttle
from quizlog.irc.wire import encode
from quizlog.text import BOLD, COLOUR, strip_formatting

_TOKEN = "quizlog-"
# Beyond the lag, for the refusals of lines that left together to come in.
_GATHER_SECONDS = 1.0
# A rush that the bot has not seen coming may be of any age.
_RUSH_SECONDS = 5.0
_NEW_TARGET_SECONDS = 60.0
_SOON_SECONDS = 2.0


class Sender:
    """Sends refused lines again, and reports which watched ones got through."""

    def __init__(
        self,
        state: NetworkState,
        outbox: Outbox,
        routes: Routes,
        incoming: IncomingLimits,
        throttle: Throttle,
    ) -> None:
        self._state = state
        self._outbox = outbox
        self._routes = routes
        self._incoming = incoming
        self._in_flight = InFlight()
        self._relayed = relay_reports.RelayReports()
        self.deliveries = Deliveries(throttle)
        # Whether a PING has gone out since the server was last heard.
        self.is_pinged = False

    def probe(self, watch: object, now: float) -> None:
        """Test the link: by the echo of a line that is about to leave, or else by a PING."""
        next_at = self._outbox.ready_at() if self._echoes else None
        self.deliveries.probe(watch, now, next_at is not None and next_at <= now + _SOON_SECONDS)

    def ping_at(self) -> float:
        # No PING now: its answer could close a window before a held line, sent in time, is judged.
        if self._state.newcomers.is_holding:
            return float("inf")
        for_results = relay_reports.ping_at(self._in_flight.since_last_ping())
        return earliest(self.deliveries.ping_at(), self._state.playback.ping_at(), for_results)

    def transmit(self, now: float, keep_alive: bool) -> tuple[list[bytes], list[IrcEvent]]:
        lines: list[bytes] = []
        events = self.deliveries.overdue(now)
        while True:
            is_due = self.ping_at() <= now or (keep_alive and not self.is_pinged)
            line = self._outbox.take(
                now, self._routes, partial(self._ping, now) if is_due else None
            )
            if line is None:
                lost, self._outbox.lost = self._outbox.lost, []
                return lines, [*map(irc.Unconfirmed, lost), *events]
            if isinstance(line, SentLine):
                events += self._follow(line, now)
            lines.append(line if isinstance(line, bytes) else line.raw)

    def ponged(self, token: str, now: float) -> Iterator[IrcEvent]:
        digits = token.removeprefix(_TOKEN)
        if (
            token.startswith(_TOKEN)
            and digits.isascii()
            and digits.isdecimal()
            and len(digits) < 12
        ):
            for sent in self._in_flight.ponged(int(digits)):
                is_lost = self._echoes or self._may_be_meant(sent, sent.suspect_since, now)
                yield from self._unechoed(sent, now) if is_lost else self._relayed.passed([sent])
            yield from self.deliveries.ponged(int(digits), now)
            yield from self._state.ponged(int(digits))

    def echoed(self, target: str, text: str, now: float) -> list[IrcEvent]:
        answered, is_same = self._in_flight.echoed(self._state.isupport.fold(target), text)
        events = self.deliveries.echoed(self._state.channels.named(target) or "", text)
        if is_same and self._echoes and not self._state.newcomers.is_holding:
            events += self.deliveries.came_back(answered[-1].at, now)
        skipped = answered[:-1] if self._echoes else []
        swallowed = [event for sent in skipped for event in self._unechoed(sent, now)]
        return [*swallowed, *self._relayed.passed(answered[len(skipped) :]), *events]

    def entered(self, channel: str) -> None:
        """Forget an earlier stay's unanswered lines, which would take their repeats' echoes."""
        self._in_flight.forget(self._state.isupport.fold(channel))

    def refused(self, refusal: Refusal, now: float) -> Iterator[IrcEvent]:
        state, target = self._state, self._state.isupport.fold(refusal.target)
        channel = state.channels.joined(refusal.target)
        lines = self._in_flight.refusable(lambda each: each.target == target)
        if self._echoes:
            self._in_flight.suspect(lines, now)
        if refusal.cause is Cause.TOO_MANY_TARGETS and lines:
            self._routes.refused(target, now)
        if channel and not (refusal.cause is Cause.MUTED and self._failed_cnotice(channel, now)):
            yield from self._refused_in(channel, refusal, lines, now)
        elif not state.channels.named(target) and (line := self._settle(lines)):
            self._outbox.fall_back(line, now)
        elif not channel and (line := self._settle(lines)):
            # It was on its way when the bot was kicked.
            yield from relay_reports.missed(line)

    @property
    def _echoes(self) -> bool:
        return "echo-message" in self._state.capabilities

    def _ping(self, now: float) -> bytes:
        number, self.is_pinged = self.deliveries.ping(now), True
        self._in_flight.pinged(number)
        self._state.playback.pinged(number, now)
        return encode("PING", f"{_TOKEN}{number}")

    def _follow(self, line: SentLine, now: float) -> Iterator[IrcEvent]:
        message, echoes = line.parts[0].message, self._echoes
        self._in_flight.sent(line, self._state.isupport.fold(message.target), now)
        if message.target == message.lane:
            self._incoming.count_own(message.lane, now)
        is_expected = False
        for part in line.parts:
            watch, confirm = part.message.watch, part.message.confirm
            # A prompt that is sent again starts afresh. A cue must be told of only once.
            if watch is not None and part.number == 1 and (confirm or not part.is_repeat):
                yield irc.Written(watch)
            if watch is not None and confirm and part.last:
                self.deliveries.expect(watch, message.lane, line.text, now, echoes)
                is_expected = True
        if echoes and message.target == message.lane and not is_expected:
            self.deliveries.disregard(message.lane, line.text)

    def _unechoed(self, sent: Sent, now: float) -> Iterator[IrcEvent]:
        if sent.suspect_since is not None:
            self._outbox.say_again(relay_reports.to_repeat(sent.line), now)
        return relay_reports.missed(sent.line)

    def _settle(self, lines: list[Sent]) -> SentLine | None:
        return self._in_flight.settle(lines, self._echoes)

    def _failed_cnotice(self, channel: str, now: float) -> bool:
        """The bot has lost its status while a CNOTICE was on its way, which is no mute."""
        lines = self._in_flight.refusable(lambda each: each.line.head[2:] == (channel,))
        line = None if self._state.has_status(channel) else self._settle(lines)
        if line:
            self._outbox.say_again(line, now)
        return line is not None

    def _refused_in(
        self, channel: str, refusal: Refusal, lines: list[Sent], now: float
    ) -> Iterator[IrcEvent]:
        gathered = (self.deliveries.lag(now) or 0) + _GATHER_SECONDS
        if not lines:
            target = self._state.isupport.fold(channel)
            yield from self._relayed.refused_late(target, refusal.cause is Cause.FORMATTING, now)
        if refusal.cause is Cause.RUSH:
            calm_at = self._incoming.seen_dropping(channel, now + _RUSH_SECONDS)
            self._say_again(channel, lines, calm_at, now)
        elif refusal.cause is Cause.TOO_MANY_TARGETS:
            wait = (refusal.wait_seconds or _NEW_TARGET_SECONDS) + _GATHER_SECONDS
            yield irc.Trouble(f"too many targets: {channel} has to wait {wait:.0f} s")
            self._say_again(channel, lines, now + wait, now)
        elif formatted := self._blamed_on_formatting(channel, refusal.cause, lines, gathered):
            if not self._routes.is_plain(channel):
                self._routes.go_plain(channel, is_sure=refusal.cause is Cause.FORMATTING)
            self._say_again(channel, formatted, now + gathered, now)
            if not self._echoes and refusal.cause is Cause.UNSAID:
                self._relayed.doubt(lines[lines.index(formatted[-1]) + 1 :])
            if not self._echoes and lines[-1] not in formatted and BOLD in lines[-1].line.text:
                # Some servers refuse bold too, so the latest may be meant, and be a question.
                self._repeat(lines[-1].line, now)
        elif refusal.cause is Cause.FORMATTING and not lines:
            self._routes.go_plain(channel, is_sure=True)
        else:
            if line := self._settle(lines):
                yield from relay_reports.missed(line)
            yield from self._relayed.muted(self._state.isupport.fold(channel), now)
            self._routes.muted(channel)
            if self._state.channels.note_mute(channel, now):
                advice = " (it is +m: have the bot voiced)" * self._is_moderated(channel)
                yield irc.Trouble(f"cannot speak in {channel}: {refusal.words}{advice}")
            yield irc.Muted(channel)
            return
        if not lines:
            # A bouncer echoes a line before its server refuses it, so a question seemed delivered.
            yield irc.Muted(channel)

    def _blamed_on_formatting(
        self, channel: str, cause: Cause, lines: list[Sent], gathered: float
    ) -> list[Sent]:
        """The formatted lines that a refusal may be about, if formatting may be its cause."""
        is_known = cause is Cause.FORMATTING or "c" in self._state.channels.modes(channel)
        if cause is Cause.MUTED or (cause is Cause.UNSAID and self._is_moderated(channel)):
            return []
        if self._echoes and cause is Cause.UNSAID:
            lines = lines[:1]
        elif not is_known:
            # An older line has long been taken, or its refusal would have come by now.
            lines = [each for each in lines if each.at >= lines[-1].at - gathered]
        # All such servers refuse colour, but not all refuse bold.
        coloured = [each for each in lines if COLOUR in each.line.text]
        return coloured or [e for e in lines if strip_formatting(e.line.text) != e.line.text]

    def _is_moderated(self, channel: str) -> bool:
        return "m" in self._state.channels.modes(channel) and not self._state.has_status(channel)

    def _say_again(self, channel: str, lines: list[Sent], at: float, now: float) -> None:
        self._outbox.hold(channel, at)
        if line := self._settle(lines):
            self._repeat(line, now)
        if self._echoes:
            return
        # The newest may have been on its way while an earlier line was refused.
        for each in [each for each in lines if each.at < lines[-1].at]:
            if self._may_be_meant(each, now, now):
                self._repeat(each.line, now)
            else:
                self._in_flight.suspect([each], now)

    def _may_be_meant(self, sent: Sent, refused_at: float | None, now: float) -> bool:
        """Whether a refusal came so soon after a line, by the lag as it is known now."""
        reach = max(2 * (self.deliveries.lag(now) or 0), _GATHER_SECONDS)
        return refused_at is not None and refused_at - sent.at < reach

    def _repeat(self, line: SentLine, now: float) -> None:
        self._outbox.say_again(line, now)
        self.deliveries.cancel(partial(_watches, line))


def _watches(line: SentLine, watch: object) -> bool:
    return any(part.message.watch is watch for part in line.parts)
