"""Reports what has become of the messages that carry a token: passed on, or missed."""

from collections import deque
from collections.abc import Iterable, Iterator

from quizlog.irc.events import IrcEvent, Missed, Passed
from quizlog.irc.in_flight import Sent
from quizlog.irc.outgoing import SentLine
from quizlog.text import strip_formatting

# By then a question has mostly brought a PING of its own.
_PING_SECONDS = 15.0
_MOST_REVOCABLE = 32
_REVOCABLE_SECONDS = 30.0


class RelayReports:
    """Keeps the latest relayed lines, since a refusal can follow when a bouncer has echoed one."""

    def __init__(self) -> None:
        self._passed: deque[Sent] = deque(maxlen=_MOST_REVOCABLE)
        self._doubted: deque[Sent] = deque(maxlen=_MOST_REVOCABLE)

    def passed(self, lines: Iterable[Sent]) -> Iterator[IrcEvent]:
        for sent in lines:
            self._passed.append(sent)
            for part in sent.line.parts:
                if part.last and part.message.token is not None:
                    yield Passed(part.message.lane, part.message.token)

    def doubt(self, lines: Iterable[Sent]) -> None:
        """Keep lines for `muted`: a refusal blamed on formatting may have been for these."""
        self._doubted += lines

    def muted(self, target: str, now: float) -> Iterator[IrcEvent]:
        """Report the lines in doubt as missed, now that plain text is refused too."""
        for sent in [each for each in self._doubted if each.target == target]:
            self._doubted.remove(sent)
            if now - sent.at <= _REVOCABLE_SECONDS:
                yield from missed(sent.line)

    def refused_late(self, target: str, for_formatting: bool, now: float) -> Iterator[IrcEvent]:
        """Report a line as missed after all: the newest, as `InFlight.settle` explains."""
        for sent in reversed(self._passed):
            fits = not for_formatting or strip_formatting(sent.line.text) != sent.line.text
            if sent.target == target and fits and now - sent.at <= _REVOCABLE_SECONDS:
                self._passed.remove(sent)
                return missed(sent.line)
        return iter(())


def missed(line: SentLine) -> Iterator[IrcEvent]:
    for part in line.parts:
        if part.message.token is not None:
            yield Missed(part.message.lane, part.message.token)


def to_repeat(line: SentLine) -> SentLine:
    """The replies and remarks in a line. A result is reported, and a game's cue may be stale."""
    parts = [
        part
        for part in line.parts
        if part.message.token is None
        and (part.message.watch is None or not part.message.is_of_game)
    ]
    return line._replace(parts=parts)


def ping_at(unanswered: Iterable[Sent]) -> float | None:
    """When a PING must ask after the lines that neither an echo nor a PING has followed."""
    for sent in unanswered:
        has_token = any(part.message.token is not None for part in sent.line.parts)
        if has_token or sent.suspect_since is not None:
            return sent.at + _PING_SECONDS
    return None
