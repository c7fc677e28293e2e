"""What the commands that belong to no game are given, and what they give back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from typing import NamedTuple

from quizlog.games.events import PlayerId, Sighting
from quizlog.games.voice import Refusal, Voice
from quizlog.history.ledger import PlayerKnown
from quizlog.host.room import Room
from quizlog.host.speaker import Otherwise
from quizlog.host.venue import Venue
from quizlog.irc.happenings import Person


class Reply(NamedTuple):
    # Called only if the person's allowance of replies is not used up.
    word: Callable[[Voice], str]
    privately: bool = False
    # Not for the channel, even if the server will not take a notice.
    secret: bool = False


Response = Reply | Refusal | None

UNWRITABLE = Refusal("I cannot write my log just now, so play is paused.")


@dataclass(frozen=True)
class Errand:
    room: Room
    person: Person
    is_private: bool
    arguments: str = ""

    @property
    def venue(self) -> Venue:
        return self.room.venue

    def draw_entry(self) -> bool:
        """Use up one of the events that the person may add to the log, if there is one."""
        return self.venue.entries.allow(self.person.address, self.person.account)

    def respond(self, response: Response) -> None:
        if isinstance(response, Refusal):
            response = Reply(methodcaller("refusal", response), privately=True)
        if response and self.venue.replies.allow(self.person.address, self.person.account):
            person, speaker = self.person, self.venue.speaker
            to = person.nick if response.privately or self.is_private else None
            text = response.word(speaker.voice(str))
            # A reply may hold game facts too, so it waits for the commit like any other line.
            otherwise: Otherwise = "apology" if response.secret else "openly"
            reply = partial(speaker.reply, text, to, asker=person.address, otherwise=otherwise)
            self.venue.stage.writer.after(reply)

    def player(self) -> PlayerId | None:
        """Who the person is, if the log knows them."""
        if match := self.room.current:
            player = match.recognise(self.person).player
            if player in match.identities.cast.sightings:
                return player
        return self.venue.directory.find(self.person.identity)

    def enrol(self) -> PlayerId:
        """Who the person is, made known to the log if need be."""
        if player := self.player():
            return player
        venue, person = self.venue, self.person
        player = venue.directory.new_player()
        sighting = Sighting(person.nick, person.address, person.account, person.identity)
        venue.stage.enter(PlayerKnown(player, venue.network, sighting))
        venue.directory.note(person.identity, player)
        return player
