"""Where a match is played: one channel of one network, with all that belongs to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from quizlog.games.contract import Game
from quizlog.games.inputs import Rank
from quizlog.host import capacity
from quizlog.host.directory import Directory
from quizlog.host.rights import Rights
from quizlog.host.speaker import Replies, Speaker
from quizlog.host.stage import Stage
from quizlog.host.supply import Decks
from quizlog.irc.factory import NetworkClient
from quizlog.irc.happenings import Person
from quizlog.irc.view import View
from quizlog_config.settings import Channel, Flood

# Whatever the pace of the link: ten at once, and then one in 25 s.
_ENTRIES = Flood(burst=10, per_second=0.1)


@dataclass
class Venue:
    stage: Stage
    client: NetworkClient
    channel: Channel
    directory: Directory
    rights: Rights
    replies: Replies
    # The lines a minute that the matches on a connection take.
    booked: Callable[[NetworkClient], float]

    def __post_init__(self) -> None:
        self.speaker = Speaker(self.client, self.channel)
        self.entries = Replies(self.stage.clock)
        self.entries.configure(_ENTRIES)
        self.reset_decks()

    def configure(self, channel: Channel) -> None:
        self.channel = channel
        self.speaker.serve(self.client, channel)
        self.reset_decks()

    def move(self, client: NetworkClient) -> None:
        self.client = client
        self.speaker.serve(client, self.channel)

    def reset_decks(self) -> None:
        self.decks = Decks(self.stage, self.network, self.channel)

    @property
    def network(self) -> str:
        return self.client.network.name

    @property
    def view(self) -> View:
        """Only for use while handling something that the network has said."""
        assert self.client.session is not None
        return self.client.session.view

    def has_room_for(self, game: Game[Any, Any]) -> bool:
        return capacity.has_room(self.client.lines_a_minute, self.booked(self.client), game)

    def rank(self, person: Person) -> Rank:
        return self.rights.rank(person, self.channel.name, self.view)

    def has_member(self, person: Person) -> bool:
        return self.channel.name in self.view.roster.channels_of(person.nick)
