"""What `ban` and `unban` share: whom a name means, and where the ruling holds and is stored."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from quizlog.channels import places
from quizlog.channels.channel import Channel
from quizlog.eventlog import streams
from quizlog.games.engine.events import Event, PlayerId, Sighting
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import bans, people
from quizlog.history.stored_rulings import StoredRuling
from quizlog.irc.events import Person
from quizlog.moderation import named_flags
from quizlog.moderation.named_players import player_on
from quizlog.moderation.request import Decision, RulingContext, RulingRefused, RulingRequest


class Named(NamedTuple):
    """`player` is None for someone on IRC whom the log does not know."""

    network: str
    player: PlayerId | None
    marks: Sighting
    # Where and how they appear now, if they are in one of the bot's channels.
    seen: tuple[Channel, Person] | None


class BanRuling(RulingRequest, frozen=True, kw_only=True):
    """With no `channel` it holds for the whole network."""

    player: str
    channel: str | None = None
    # Where it was typed, which is told of it even if it holds everywhere.
    typed_in: str | None = None

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        # The channel's line would tell whom another channel suspects.
        return self.channel != channel or named_flags.is_elsewhere(context, self.player, channel)

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        return storing(context, replace(draft, everywhere=target.ruled.everywhere), [])

    def scope(self) -> str | None:
        """The channel in which it holds, or None for the whole network."""
        return None if self.channel is None else places.checked_name(self.channel)

    async def named(self, context: RulingContext) -> Named:
        """Whoever has that nick now, else the player whom the log knows by the name or a flag."""
        name = self.player
        if named_flags.is_flag_id(name):
            name = (await named_flags.flag_called(context, self.network, name)).player_id
        present = list(in_sight(context, self.network))
        with_nick = {c.network: (c, p) for c, p in present if c.roster.find(name) == p}
        if len(with_nick) == 1:
            ((channel, person),) = with_nick.values()
            player = channel.players.find(person.identity)
            return Named(channel.network, player, Sighting(*person[:4]), (channel, person))
        known = player_on(context.reader, self.network, name)
        for channel, person in present:
            if (channel.network, person.identity) == (known.network, known.identity):
                return Named(known.network, known.id, Sighting(*person[:4]), (channel, person))
        marks = await context.store.read_for_change(partial(bans.last_sighting, player=known.id))
        if marks is None:
            raise RulingRefused("I know no player {name}.", name=people.ANONYMOUS)
        return Named(known.network, known.id, marks, None)


def in_sight(context: RulingContext, network: str | None) -> Iterator[tuple[Channel, Person]]:
    """Everyone in the bot's channels, each with one channel for each connection."""
    own = (c for c in context.channels.values() if network in (None, c.network) and c.is_joined)
    for channel in {each.client: each for each in own}.values():
        yield from ((channel, person) for person, _ in channel.roster.everyone())


def storing(context: RulingContext, ruled: Ruled, marks: Sequence[Event]) -> Decision:
    """A ruling for a whole network goes on the ledger, so that only moderators can undo it."""
    own = streams.named("bans", ruled.network, *ruled.channels[:1])
    stream = streams.LEDGER if ruled.everywhere else own

    def store() -> None:
        context.store.append(stream, [ruled, *marks])
        for each in {c.bans for c in context.channels.values() if c.network == ruled.network}:
            context.store.after_commit(each.read)

    return Decision(ruled, stream, store)
