"""`ban`: someone may play no more, in a channel or on a network."""

import re

from msgspec.structs import replace

from quizlog.eventlog.ledger_events import BanMarked
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import standings
from quizlog.moderation import banning
from quizlog.moderation.request import Decision, RulingContext, RulingRefused
from quizlog.text import shortened

DURATION = r"[1-9][0-9]{0,3}[mhdw]"
_UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60}
_MOST_TOLD = 20


class Ban(banning.BanRuling, frozen=True, kw_only=True, tag="ban"):
    """Keep a player out of the games. It follows account, nick and user@host."""

    CLI = "PLAYER [--duration TIME] [--network NAME] [--channel NAME] [--host WHETHER]"
    LINE = phrase("Ruling {id}: {name} is banned from my games here.")

    duration: str | None = None
    host: str | None = None

    @classmethod
    def line(cls, ruled: Ruled) -> str:
        if ruled.everywhere and ruled.seconds:
            return phrase("Ruling {id}: {name} is banned from my games on this network for {time}.")
        if ruled.everywhere:
            return phrase("Ruling {id}: {name} is banned from my games on this network.")
        if ruled.seconds:
            return phrase("Ruling {id}: {name} is banned from my games here for {time}.")
        return cls.LINE

    @classmethod
    def terms(cls, ruled: Ruled) -> dict[str, object]:
        unit = next(unit for unit, length in _UNITS.items() if ruled.seconds % length == 0)
        return {"time": f"{ruled.seconds // _UNITS[unit]}{unit}"}

    async def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        scope, seconds, by_host = self.scope(), self._seconds(), self._follows_host()
        network, player, marks, seen = await self.named(context)
        if seen:
            channel, person = seen
            here = context.channels.get(channel.place._replace(channel=scope or "")) or channel
            is_owner = scope == here.name and here.is_joined and here.is_owner(person)
            if channel.irc.is_me(person.nick) or channel.is_moderator(person) or is_owner:
                raise RulingRefused(
                    "{name} could lift that ban, so it would not hold.", name=person.nick
                )
            player = player or channel.players.register(person)
            # The channels' line takes the name from the log.
            await context.store.committed()
        assert player is not None
        played = (each for each, _ in standings.scored_in(context.reader, player))
        told = [scope] if scope else dict.fromkeys(filter(None, (self.typed_in, *played)))
        ruled = replace(
            draft,
            network=network,
            channels=tuple(told)[:_MOST_TOLD],
            player=player,
            seconds=seconds,
            everywhere=scope is None,
        )
        marked = BanMarked(ruled.id, player, marks if by_host else replace(marks, address=""))
        sharing = {
            person.identity
            for _, person in banning.in_sight(context, network)
            if by_host and marks.address and person.address.lower() == marks.address.lower()
        } - {marks.identity}
        return banning.storing(context, ruled, [marked])._replace(
            facts={"shared_with": len(sharing)}
        )

    def _seconds(self) -> int:
        if self.duration is None:
            return 0
        if not re.fullmatch(DURATION, typed := self.duration.lower()):
            raise RulingRefused(
                "A duration is such as 30m, 12h, 7d or 2w, which {value} is not.",
                value=shortened(self.duration, 40),
            )
        return int(typed[:-1]) * _UNITS[typed[-1]]

    def _follows_host(self) -> bool:
        if self.host not in (None, "yes", "no"):
            raise RulingRefused("A ban follows the host with yes, and does not with no.")
        return self.host != "no"


KIND = Ban
