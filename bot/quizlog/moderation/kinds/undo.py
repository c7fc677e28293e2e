"""`undo`: an earlier ruling no longer holds."""

from msgspec import field
from msgspec.structs import replace

from quizlog.eventlog.streams import LEDGER, is_match
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import stored_rulings
from quizlog.moderation.question_ruling import ScopedRuling
from quizlog.moderation.request import Deciding, RulingContext, RulingRefused, RulingRequest


class Undo(RulingRequest, frozen=True, kw_only=True, tag="undo"):
    """Reverse a ruling."""

    CLI = "RULING"
    IRC = r"(?P<ruling>\S+)"
    IRC_USAGE = phrase("Type {p}undo ruling reason")
    NEEDS_REASON = False
    IRC_HELP = phrase("It reverses the ruling with that id.")
    LINE = phrase("Ruling {id}: ruling {undoes} is undone.")

    ruling: str = field(name="undoes")

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        target = stored_rulings.with_id(context.reader, self.ruling)
        if target is None:
            return False
        kind = context.kinds[target.ruled.kind]
        is_wide = target.stream == LEDGER or kind.IS_FAR_REACHING or issubclass(kind, ScopedRuling)
        return (is_wide and not target.ruled.local) or target.ruled.channels[0] != channel

    def can_be_tried(self, context: RulingContext) -> bool:
        target = stored_rulings.with_id(context.reader, self.ruling)
        return target is None or is_match(target.stream)

    def decide(self, context: RulingContext, draft: Ruled) -> Deciding:
        target = stored_rulings.with_id(context.reader, self.ruling)
        # Rights on one network are none on another, even in a channel of the same name.
        if target is None or self.network not in (None, target.ruled.network):
            raise RulingRefused("There is no ruling {id}.", id=self.ruling[:64])
        undone = target.ruled
        if target.undone_by:
            raise RulingRefused("Ruling {id} is undone already.", id=self.ruling)
        if undone.undoes:
            raise RulingRefused(
                "Ruling {id} only undoes another. Make that one again.", id=self.ruling
            )
        where = replace(draft, network=undone.network, channels=undone.channels)
        ruled = replace(where, round=undone.round, undoes=undone.id, local=undone.local)
        return context.kinds[undone.kind].undo(context, target, ruled)


KIND = Undo
