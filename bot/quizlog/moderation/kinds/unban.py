"""`unban`: a player's bans are lifted."""

from msgspec.structs import replace

from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import bans, people
from quizlog.moderation import banning
from quizlog.moderation.request import Decision, RulingContext, RulingRefused
from quizlog.players.bans import marks_of


class Unban(banning.BanRuling, frozen=True, kw_only=True, tag="unban"):
    """Lift a player's bans. With --channel only that one's, and else all on the network."""

    CLI = "PLAYER [--network NAME] [--channel NAME]"
    NEEDS_REASON = False
    LINE = phrase("Ruling {id}: {name} may play again.")

    async def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        scope, named = self.scope(), await self.named(context)
        # Not by address, which would lift the ban of somebody else who shares it.
        marks = set(marks_of(replace(named.marks, address="")))
        players = {each.id for each in people.called(context.reader, self.player, named.network)}
        theirs = [
            ban.ruled
            for ban in bans.in_force(context.reader, named.network, context.clock.utc())
            if ban.ruled.player in players or not marks.isdisjoint(marks_of(ban.marks))
        ]
        if scope and any(ban.everywhere for ban in theirs):
            raise RulingRefused(
                "That ban is for the whole network, so only its moderators can lift it."
            )
        if not (lifted := [ban for ban in theirs if scope in (None, *ban.channels)]):
            raise RulingRefused("{name} has no ban. {p}bans lists them.", name=self.player[:64])
        told = (self.typed_in, *(channel for ban in lifted for channel in ban.channels))
        ruled = replace(
            draft,
            network=named.network,
            channels=(scope,) if scope else tuple(dict.fromkeys(filter(None, told))),
            player=lifted[-1].player,
            everywhere=scope is None,
            lifts=tuple(ban.id for ban in lifted),
        )
        return banning.storing(context, ruled, [])


KIND = Unban
