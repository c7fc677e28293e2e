"""Tells moderators of new items in their queue, and players what became of theirs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice

from quizlog.channels.channel import Channel
from quizlog.games.engine.inputs import Rank
from quizlog.history import people, stored_rulings
from quizlog.irc.events import Person
from quizlog.irc.outgoing import Urgency
from quizlog.moderation import rulings
from quizlog.moderation.outcomes import Outcome
from quizlog.moderation.request import RulingContext
from quizlog.token_bucket import TokenBucket, TokenBuckets

_NEWS_APART_SECONDS = 120
_MOST_MODERATORS = 5
# For all of a network's channels together, so that these never crowd out the games.
_BURST, _PER_SECOND = 10, 0.2
_MOST_OUTCOMES_A_NOTICE = 3


class QueueNotices:
    """Sends those notices for one network, at a limited pace."""

    def __init__(
        self,
        network: str,
        channels: Mapping[str, Channel],
        is_person: Callable[[Channel, Person], bool],
        context: RulingContext,
    ) -> None:
        self._network = network
        self._channels = channels
        self._is_person = is_person
        self._context = context
        self._outcomes = context.outcomes
        self._pace = TokenBucket(_BURST, _PER_SECOND)
        self._turns = TokenBuckets(1, 1 / _NEWS_APART_SECONDS)

    def send_due(self) -> None:
        now = self._context.clock.now()
        for channel in self._channels.values():
            is_due = channel.news and channel.is_joined and self._turns[channel.name].allows(now)
            if is_due and self._pace.allows(now):
                self._tell_news(channel, now)
        owed: dict[str, list[Outcome]] = defaultdict(list)
        for outcome in self._outcomes.on(self._network, self._context.clock.utc()):
            owed[outcome.player].append(outcome)
        in_sight = self._in_sight() if owed and self._pace.allows(now) else {}
        for player, identity in people.identities(self._context.reader, owed if in_sight else ()):
            if identity in in_sight and self._pace.take(now):
                self._tell_outcomes(*in_sight[identity], owed[player][:_MOST_OUTCOMES_A_NOTICE])

    def _tell_news(self, channel: Channel, now: float) -> None:
        """Tell the moderators who are in the channel. With none there, the news is kept."""
        present = (p for p in channel.roster.people(channel.name) if channel.rank(p) is Rank.OPS)
        moderators = list(
            islice(filter(partial(self._is_person, channel), present), _MOST_MODERATORS)
        )
        if not moderators:
            return
        tr = channel.output.translator()
        lists = ", ".join(f"{tr.command(name)} ({count})" for name, count in channel.news.items())
        text = tr.text("New for the moderators of {channel}: {lists}", lists=lists)
        for person in moderators:
            channel.output.reply(text, person, True, Urgency.ACKNOWLEDGEMENT, otherwise="nothing")
        self._pace.spend(now, len(moderators))
        self._turns[channel.name].spend(now)
        channel.news.clear()

    def _in_sight(self) -> dict[str, tuple[Channel, Person]]:
        """By identity, each with a channel that they are in."""
        found = {}
        joined = (each.client for each in self._channels.values() if each.is_joined)
        for client in dict.fromkeys(joined):
            assert client.session is not None
            for person, names in client.session.state.roster.everyone():
                own = (self._channels.get(name) for name in names)
                if channel := next(
                    (c for c in own if c and c.client is client and c.is_joined), None
                ):
                    found[person.identity] = channel, person
        return found

    def _tell_outcomes(self, channel: Channel, person: Person, owed: list[Outcome]) -> None:
        reader = self._context.reader
        tr = channel.output.translator(partial(people.stored_name, reader))
        parts = [
            tr.text(
                "What you raised ({item}) is settled. {ruling}",
                item=outcome.item,
                # Whoever submitted a question knows its answer.
                ruling=rulings.announcement(
                    stored.ruled, stored.stream, tr, bool(stored.ruled.submission)
                ),
            )
            for outcome in owed
            if (stored := stored_rulings.with_id(reader, outcome.ruling)) and not stored.undone_by
        ]
        if parts:
            text = " ".join(parts)
            channel.output.reply(text, person, True, Urgency.ACKNOWLEDGEMENT, otherwise="nothing")
        self._outcomes.told(owed)
