"""`clear`: a flag was no cheating."""

from msgspec.structs import replace

from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history.stored_rulings import StoredRuling
from quizlog.moderation import named_flags
from quizlog.moderation.request import Decision, RulingContext, RulingRefused, RulingRequest


class Clear(RulingRequest, frozen=True, kw_only=True, tag="clear"):
    """Close a flag. It also closes the player's others of its kind in that channel."""

    CLI = "FLAG"
    IRC = r"(?P<flag>\S+)"
    IRC_USAGE = phrase("Type {p}clear flag reason")
    IRC_HELP = phrase("It closes the flag with that id. Fresh evidence raises a new one.")
    # The channel is not told who was under suspicion, and the reason might name them.
    LINE = phrase("Ruling {id}: a flag is cleared.")
    TELLS_REASON = False

    flag: str

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        return named_flags.is_elsewhere(context, self.flag, channel)

    async def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        flag = await named_flags.flag_called(context, self.network, self.flag)
        if flag.closed_by:
            raise RulingRefused(
                "Flag {id} is closed already, by ruling {ruling}.",
                id=flag.id,
                ruling=flag.closed_by,
            )
        where = replace(draft, network=flag.network, channels=(flag.channel,))
        ruled = replace(where, player=flag.player_id, flag=flag.kind, local=True)
        return context.on_ledger(ruled)

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        return context.on_ledger(draft)


KIND = Clear
