"""What every kind of ruling declares, is given and gives back."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from quizlog.channels.channel import Channel
from quizlog.channels.refusals import Refused
from quizlog.clock import Clock
from quizlog.eventlog.store import EventStore
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.stored_rulings import StoredRuling
from quizlog.matches.registry import MatchRegistry
from quizlog.moderation.outcomes import Outcomes
from quizlog_storage.reader import Reader

# A round as it is typed in IRC: 7, #7, or with the letter of Q7, F7 (Frage) or D7 (domanda).
ROUND = r"[QFDqfd#]?(?P<round>[1-9][0-9]{0,5})"


class RulingRefused(Refused):
    """The ruling changes nothing."""


class Decision(NamedTuple):
    """A ruling that nothing can refuse any more. All its events share one transaction."""

    ruled: Ruled
    stream: str
    store: Callable[[], None]
    # Stores what follows from it, after the channels' line about it. Only what can be finished
    # after a crash may be awaited, and so take further transactions.
    follow: Callable[[], Awaitable[None] | None] = lambda: None
    # Beside disputes and reports: the ids of the items that it closes, each with who raised it.
    settles: Sequence[tuple[str, PlayerId]] = ()
    # Further keys for the answer to whoever has made it.
    facts: Mapping[str, object] = {}
    # For a preview, if it changes a match's scores: that match now, and as it would be.
    states: Callable[[], tuple[Match[Any, Any], Match[Any, Any]] | None] = lambda: None
    # Likewise, how many rounds it voids because they are asking its question.
    voids: int = 0


# A ruling with much to read or store awaits that, so that play goes on meanwhile.
Deciding = Decision | Awaitable[Decision]


@dataclass(frozen=True)
class RulingContext:
    """What a ruling may read and change. With no bot running, there are no channels."""

    store: EventStore
    clock: Clock
    random: Random
    matches: MatchRegistry
    channels: Mapping[Place, Channel]
    kinds: Mapping[str, type["RulingRequest"]]

    @property
    def reader(self) -> Reader:
        return self.store.reader

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.store)

    def on_ledger(self, ruled: Ruled, follow: Callable[[], None] = lambda: None) -> Decision:
        """For a ruling that concerns no one match."""
        return Decision(ruled, LEDGER, partial(self.store.append, LEDGER, [ruled]), follow)


class RulingRequest(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """What a moderator asks for. A kind's tag is its name, and its docstring its help."""

    # The terms of `quizlog rule KIND`, by the names of fields. None if there is no such command.
    CLI: ClassVar[str | None] = None
    # In IRC, what follows the command and a match's id, with a group for each field; and how to
    # say so. The reason comes last.
    IRC: ClassVar[str | None] = None
    IRC_USAGE: ClassVar[str] = ""
    # What `!help` adds to that, if the docstring is only fit for the shell.
    IRC_HELP: ClassVar[str] = ""
    # It holds beyond one channel, so in IRC it is for moderators, as is undoing it.
    IS_FAR_REACHING: ClassVar[bool] = False
    NEEDS_REASON: ClassVar[bool] = True
    # What the channels are told.
    LINE: ClassVar[str]
    TELLS_REASON: ClassVar[bool] = True

    by: str
    reason: str
    network: str | None = None

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def line(cls, ruled: Ruled) -> str:
        return cls.LINE

    @classmethod
    def terms(cls, ruled: Ruled) -> dict[str, object]:
        """Further values for its line."""
        return {}

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        """Whether this one is more than that channel's operators may do."""
        return self.IS_FAR_REACHING

    def can_be_tried(self, context: RulingContext) -> bool:
        """Whether `decide` stores nothing of this ruling, so that a preview can call it."""
        return False

    def decide(self, context: RulingContext, draft: Ruled) -> Deciding:
        """Fill in the ruling, or raise `RulingRefused`. Store nothing but by `stepwise_scores`."""
        raise NotImplementedError

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Deciding:
        """Like `decide`, for the ruling that undoes one of this kind."""
        raise NotImplementedError
