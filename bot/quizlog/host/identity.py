"""Who is who within one match. docs/players.md states these rules for players."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from quizlog.games.events import Event, PlayerId, PlayerSeen, Sighting
from quizlog.games.inputs import Actor
from quizlog.history.cast import Cast
from quizlog.host.directory import Directory
from quizlog.irc.happenings import Person
from quizlog.irc.roster import Roster

# An address that so many share at once is a gateway's or a blanket cloak, and names nobody.
_CROWD = 3
_NOBODY: frozenset[PlayerId] = frozenset()


class Recognised(NamedTuple):
    player: PlayerId
    # To be stored along with whatever the person does, if the log does not know them like this.
    seen: PlayerSeen | None = None


class Identities:
    def __init__(self, cast: Cast, directory: Directory) -> None:
        self.cast = cast
        self._directory = directory
        self._by_presence: dict[object, list[PlayerId]] = defaultdict(list)
        self._by_account: dict[str, PlayerId] = {}
        self._by_address: dict[str, list[PlayerId]] = defaultdict(list)
        self._guests: set[PlayerId] = set()
        # Those who need no second look until they change, or the cast does.
        self._familiar: dict[Person, Actor] = {}
        self.familiar = self._familiar.get

    def note(self, event: Event) -> None:
        if isinstance(event, PlayerSeen) and (sighting := event.personal):
            self._familiar.clear()
            if sighting.account:
                self._by_account.setdefault(sighting.account.lower(), event.player)
            elif event.player not in self.cast.sightings:
                self._guests.add(event.player)
            if event.player not in self._by_address[sighting.address]:
                self._by_address[sighting.address].append(event.player)
            self.cast.note(event)

    def forget(self, players: Collection[PlayerId]) -> None:
        """Whatever they do from now on is a stranger's doing."""
        self._familiar.clear()
        for known in (*self._by_presence.values(), *self._by_address.values()):
            known[:] = [player for player in known if player not in players]
        self._by_account = {key: id_ for key, id_ in self._by_account.items() if id_ not in players}
        for player in players:
            self.cast.forget(player)

    def bind(self, person: Person, player: PlayerId) -> None:
        """Follow this connection as this player from now on."""
        if person.presence is not None and self.following(person) != player:
            self._familiar.clear()
            self._by_presence[person.presence].append(player)

    def keep_if_alone(self, person: Person, player: PlayerId) -> None:
        if self._looks_the_same(player, person) and self._is_alone(person, player):
            self._familiar[person] = Actor(player)

    def following(self, person: Person) -> PlayerId | None:
        players = self._by_presence.get(person.presence)
        return players[-1] if players else None

    def recognise(
        self, person: Person, roster: Roster, holders: Callable[[], Collection[PlayerId]]
    ) -> Recognised:
        """`holders` gives those with a seat or a score. Nothing is remembered until `note`."""
        followed = self.following(person)
        if followed and self._looks_the_same(followed, person):
            return Recognised(followed)
        own = self._directory.find(person.identity)
        if person.account:
            # They may have logged in while the bot was away, or while they were.
            guest = followed or self._dropped_guest(person, roster)
            if guest and not followed and self.cast.sightings[guest].account:
                guest = None
            player = self._with_account(person.account, own, guest, holders())
        else:
            player = followed or self._dropped_guest(person, roster)
        if player is None and own is None:
            player = own = self._directory.new_player()
        elif player is None:
            # The nick's player may be in this match as someone else: then this is a stranger.
            player = own if own and own not in self.cast.sightings else self._directory.new_player()
        if self._looks_the_same(player, person):
            return Recognised(player)
        identity = person.identity if player == own else None
        sighting = Sighting(person.nick, person.address, person.account, identity)
        return Recognised(player, PlayerSeen(player, sighting))

    def doubles(
        self, person: Person, player: PlayerId, roster: Roster, channel: str
    ) -> frozenset[PlayerId]:
        """Other players who may well be this person under another nick."""
        if self._is_alone(person, player):
            return _NOBODY
        at_address = self._by_address.get(person.address, ())
        on_connection = self._by_presence.get(person.presence, ())
        neighbours = [
            other
            for other in at_address
            if other != player and not (person.account and self.cast.sightings[other].account)
        ]
        if (
            neighbours
            and sum(p.address == person.address for p in roster.people(channel)) >= _CROWD
        ):
            neighbours = []
        return frozenset([*neighbours, *on_connection]) - {player}

    def _is_alone(self, person: Person, player: PlayerId) -> bool:
        at_address = self._by_address.get(person.address)
        return at_address == [player] == self._by_presence.get(person.presence)

    def _looks_the_same(self, player: PlayerId, person: Person) -> bool:
        last = self.cast.sightings.get(player)
        return last is not None and (last.nick, last.address, last.account) == person[:3]

    def _with_account(
        self,
        account: str,
        own: PlayerId | None,
        followed: PlayerId | None,
        holders: Collection[PlayerId],
    ) -> PlayerId | None:
        if seated := self._by_account.get(account.lower()):
            return seated
        # A guest who logs in keeps a seat or score; with neither, they play on as the account.
        return followed if followed in holders and own not in holders else None

    def _dropped_guest(self, person: Person, roster: Roster) -> PlayerId | None:
        dropped = None
        for player in self._by_address.get(person.address, ()):
            if player not in self._guests:
                continue
            last = self.cast.sightings[player]
            if last.nick == person.nick:
                return player
            wearer = roster.find(last.nick)
            still_here = (
                wearer is not None
                and wearer.presence is not person.presence
                and wearer.address in ("", last.address)
            )
            if not still_here:
                dropped = dropped or player
        return dropped
