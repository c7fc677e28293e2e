"""The lines that a server may yet refuse. Its refusal names only a target, not the line."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from quizlog.irc.outgoing import SentLine
from quizlog.text import plain

# More than a server holds unanswered, or a forgotten line's echo would pass for a later one's.
_MOST_LINES = 1024


@dataclass(slots=True, eq=False)
class Sent:
    """A line that has been written, and when."""

    line: SentLine
    # Folded.
    target: str
    at: float
    # The number of the last PING before it.
    after_ping: int
    # When a refusal came that may have been for this line, and was blamed on another.
    suspect_since: float | None = None


class InFlight:
    """Lines stay here until their echo, their refusal or the answer to a later PING."""

    def __init__(self) -> None:
        self._lines: deque[Sent] = deque(maxlen=_MOST_LINES)
        self._pings = self._pongs = 0

    def sent(self, line: SentLine, target: str, now: float) -> None:
        self._lines.append(Sent(line, target, now, self._pings))

    def since_last_ping(self) -> Iterator[Sent]:
        return (each for each in self._lines if each.after_ping == self._pings)

    def pinged(self, number: int) -> None:
        self._pings = number

    def ponged(self, number: int) -> list[Sent]:
        """Returns the lines before that PING, which the server has neither echoed nor refused."""
        self._pongs, earlier = number, []
        while self._lines and self._lines[0].after_ping < number:
            earlier.append(self._lines.popleft())
        return earlier

    def echoed(self, target: str, text: str) -> tuple[list[Sent], bool]:
        """A server answers in order, so earlier lines will not be refused any more.

        Returns those, followed by the line that this is the echo of, and whether it is unaltered.
        """
        waiting, text = [each for each in self._lines if each.target == target], plain(text)
        same = (place for place, each in enumerate(waiting) if plain(each.line.text) == text)
        place = next(same, None)
        answered = waiting[: (place or 0) + 1]
        for each in answered:
            self._lines.remove(each)
        return answered, place is not None

    def forget(self, target: str) -> None:
        for each in [each for each in self._lines if each.target == target]:
            self._lines.remove(each)

    def refusable(self, fits: Callable[[Sent], bool]) -> list[Sent]:
        """The lines that a refusal may be about. One behind an unanswered PING cannot be."""
        return [each for each in self._lines if each.after_ping <= self._pongs and fits(each)]

    def suspect(self, candidates: Iterable[Sent], now: float) -> None:
        """Mark the lines that a refusal may be about, for when a PONG or an echo tells more.

        `settle` takes the wrong one if the server has dropped an earlier line without a word, or
        if the link has begun to lag.
        """
        for each in candidates:
            if each.suspect_since is None:
                each.suspect_since = now

    def settle(self, candidates: list[Sent], echoes: bool) -> SentLine | None:
        """Take out the one of these that a refusal is about.

        With echoes it is the oldest, since all before it have had their answer. Without, take the
        newest: a server that refuses one line refuses those right behind it too, so after as many
        refusals the same lines have been taken.
        """
        if not candidates:
            return None
        refused = candidates[0 if echoes else -1]
        self._lines.remove(refused)
        return refused.line
