"""One channel of one network."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from quizlog.channels.allowances import Allowances
from quizlog.channels.decks import Decks
from quizlog.channels.output import ChannelOutput
from quizlog.games.engine.events import Place
from quizlog.games.engine.inputs import Rank
from quizlog.irc.events import Person
from quizlog.irc.roster import Roster
from quizlog.irc.state import NetworkState
from quizlog.players.bans import Bans
from quizlog.players.index import PlayerIndex
from quizlog.players.ranks import People, Ranks
from quizlog.questions.bank import Library
from quizlog_config.channel_settings import ChannelConfig

if TYPE_CHECKING:
    # It loads the TLS libraries, which a command on a stopped log does not need.
    from quizlog.irc.client import NetworkClient


class Channel:
    """A channel, with the connection that serves it. The one called "" stands for no channel."""

    def __init__(
        self,
        config: ChannelConfig,
        library: Library,
        client: NetworkClient,
        all_clients: Sequence[NetworkClient],
        players: PlayerIndex,
        ranks: Ranks,
        bans: Bans,
        allowances: Allowances,
    ) -> None:
        """The last five arguments are shared by all channels of the network."""
        self.name = config.name
        self.network = client.network.name
        self.place = Place(self.network, self.name)
        self.client = client
        self.all_clients = all_clients
        self.players = players
        self.allowances = allowances
        self.bans = bans
        # It stays true when the bot closes the connection to stop, so `is_joined` checks both.
        self.has_entered = False
        self.moved_at = float("-inf")
        # The connection that was in it before a move, until the new one has joined.
        self.moved_from: NetworkClient | None = None
        # The presences of those whose voice is from the bot, which gives no rights.
        self.voiced_by_bot: set[object] = set()
        # New items that its moderators have yet to hear of, by the command that lists them.
        self.news: Counter[str] = Counter()
        self.output = ChannelOutput(client, config, allowances)
        self._ranks = ranks
        self.configure(config, library)

    def configure(self, config: ChannelConfig, library: Library) -> None:
        self.config, self.settings, self._library = config, config.settings, library
        self._moderators = People(self.settings.moderators)
        self._ignored = People(self.settings.ignore)
        self.output.serve(self.client, config)
        self.reset_decks()

    def has(self, config: ChannelConfig, library: Library) -> bool:
        return self._library is library and self.config == config

    def move(self, client: NetworkClient) -> None:
        self.client, self.moved_at = client, client.clock.now()
        self.output.serve(client, self.config)

    def reset_decks(self) -> None:
        """A running match keeps the decks that it has."""
        self.decks = Decks(self.place, self.config, self._library)

    @property
    def is_joined(self) -> bool:
        """Whether the bot is in the channel, and knows who else is."""
        return self.has_entered and self.client.session is not None

    @property
    def irc(self) -> NetworkState:
        """Only for use while handling something that the network has said."""
        assert self.client.session is not None
        return self.client.session.state

    @property
    def roster(self) -> Roster:
        return self.irc.roster

    @property
    def is_closed(self) -> bool:
        """Whether the bot could not join it again, under this nick or another."""
        session = self.client.session
        return session is not None and session.state.channels.is_closed(self.name)

    def has_member(self, person: Person) -> bool:
        return self.roster.is_in(person.nick, self.name)

    def rank(self, person: Person) -> Rank:
        if self._moderators.include(person, self.irc):
            return Rank.OPS
        rank = self._ranks.rank(person, self.name, self.irc)
        is_lent = rank is Rank.VOICED and person.presence in self.voiced_by_bot
        return Rank.ANYONE if is_lent else rank

    def is_owner(self, person: Person) -> bool:
        """An operator here, or a moderator of the network, but not one of only this channel."""
        return self._ranks.rank(person, self.name, self.irc) is Rank.OPS

    def listens_to(self, person: Person) -> bool:
        """Neither the network nor the channel ignores them."""
        return not (self._ranks.is_ignored(person, self.irc) or self.ignores(person))

    def ignores(self, person: Person) -> bool:
        """By a ban or the channel's `ignore`, which spares owners: they could not undo it."""
        is_listed = self._ignored.include(person, self.irc) and not self.is_owner(person)
        return is_listed or self.has_banned(person)

    def has_banned(self, person: Person) -> bool:
        """A ban does not hold for someone who could lift it."""
        found = self.bans.of(person, self.name) if self.bans.are_any else ()
        if not found or self.is_moderator(person):
            return False
        return any(ban.ruled.everywhere for ban in found) or not self.is_owner(person)

    def is_moderator(self, person: Person) -> bool:
        """Whether they are a moderator of the whole network."""
        return self._ranks.is_moderator(person, self.irc)
