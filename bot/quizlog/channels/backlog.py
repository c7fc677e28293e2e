"""What a channel has yet to hear of its games."""

from collections.abc import Iterable
from dataclasses import dataclass

from quizlog.irc.outgoing import Outgoing

_MOST_RESULTS = 16
_MOST_REMARKS = 4
_KEPT_SECONDS = 3600.0
# If a result is refused so often while test lines pass, a word filter blocks it: it is given up.
_MOST_REFUSALS = 3
# The token of a line that tests whether the bot is heard.
TEST = object()


@dataclass(eq=False, slots=True)
class _Owed:
    message: Outgoing
    since: float
    # For a result: a `seq` of the log, after which its events stand.
    after: int | None = None
    is_missed: bool = False
    refusals: int = 0

    def to_say(self) -> Outgoing:
        # Stored with its token, it would be a cycle, which only a rare full collection frees.
        return self.message if self.after is None else self.message._replace(token=self)


class Backlog:
    """Results are kept until the server has passed them on, and remarks only while unsent."""

    def __init__(self) -> None:
        self._owed: list[_Owed] = []
        # Lines worded up to this time may name someone who has been erased.
        self.erased_at = float("-inf")

    def add_result(self, message: Outgoing, after: int, now: float) -> Outgoing:
        """Returns the message with the token by which it is followed."""
        owed = _Owed(message, now, after)
        self._owed.append(owed)
        self._trim(now)
        return owed.to_say()

    def hold(self, unsent: Iterable[Outgoing], now: float) -> None:
        """Keep lines that cannot be sent now."""
        for message in unsent:
            if isinstance(owed := message.token, _Owed):
                self._owed = [*(each for each in self._owed if each is not owed), owed]
            # A question is not kept: resuming poses it afresh.
            elif message.watch is None:
                self._owed.append(_Owed(message, now))
        self._trim(now)

    def passed(self, token: object) -> None:
        """The server has passed the line with this token on to the channel."""
        if isinstance(token, _Owed) and token in self._owed and not token.is_missed:
            self._owed.remove(token)

    def missed(self, token: object) -> None:
        """The line with this token has not reached the channel."""
        if token is TEST:
            for each in self._owed:
                each.refusals = 0
        elif isinstance(token, _Owed) and not token.is_missed:
            token.is_missed = True
            token.refusals += 1
            if token not in self._owed:
                # It seemed to have passed, so it is older than those that are still here.
                self._owed.insert(0, token)

    def trust_all_but(self, unsent: Iterable[Outgoing]) -> None:
        """Count every line that was sent, and not refused, as heard."""
        tokens = [message.token for message in unsent]
        self._owed = [each for each in self._owed if each.is_missed or each in tokens]

    def drop_outdated(self, now: float) -> int | None:
        """Drop lines worded before an erasure. Returns the `seq` to word results again from."""
        after = self.owed_after(now)
        outdated = [each for each in self._owed if each.since <= self.erased_at]
        self._owed = [each for each in self._owed if each not in outdated]
        if all(each.after is None for each in outdated):
            return None
        # The later ones are in the log too, and so keep their order.
        self._owed = [each for each in self._owed if each.after is None]
        return after

    def to_say_again(self, now: float) -> list[Outgoing]:
        self._trim(now)
        due = [each for each in self._owed if each.refusals < _MOST_REFUSALS]
        self._owed = [each for each in due if each.after is not None]
        for each in self._owed:
            each.is_missed = False
        return [each.to_say() for each in due]

    def owed_after(self, now: float) -> int | None:
        """The `seq` up to which every result has been heard. None if all have."""
        self._trim(now)
        return min((each.after for each in self._owed if each.after is not None), default=None)

    def _trim(self, now: float) -> None:
        fresh = [each for each in self._owed if now - each.since < _KEPT_SECONDS]
        results = [each for each in fresh if each.after is not None][-_MOST_RESULTS:]
        remarks = [each for each in fresh if each.after is None][-_MOST_REMARKS:]
        self._owed = [each for each in fresh if each in results or each in remarks]
