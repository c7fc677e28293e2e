"""Who is who within one match. docs/reference/games.md states these rules for players."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from quizlog.games.engine.events import PlayerId, PlayerSeen, Sighting
from quizlog.games.engine.inputs import Actor
from quizlog.history.display_names import DisplayNames
from quizlog.irc.events import Person
from quizlog.irc.roster import Roster
from quizlog.players.index import PlayerIndex

# An address that so many share at once is a gateway's or a common cloak, and identifies nobody.
_CROWD = 3
_NOBODY: frozenset[PlayerId] = frozenset()


class Recognised(NamedTuple):
    """The player that a person is in a match."""

    player: PlayerId
    # To be stored along with whatever the person does, if the log does not know them like this.
    seen: PlayerSeen | None = None


class PlayerResolver:
    """For the people of one network in one match."""

    def __init__(
        self,
        names: DisplayNames,
        index: PlayerIndex,
        holders: Callable[[], Collection[PlayerId]],
        home_network: str,
    ) -> None:
        """`holders` gives the players with a seat or a score."""
        self._names = names
        self._index = index
        self._holders = holders
        self._network = None if index.network == home_network else index.network
        self._by_presence: dict[object, list[PlayerId]] = defaultdict(list)
        # More than one, if a guest has logged in to an account that the match already knew.
        self._by_account: dict[str, list[PlayerId]] = {}
        self._by_address: dict[str, list[PlayerId]] = defaultdict(list)
        self._guests: set[PlayerId] = set()
        # Players who have acted without being in the roster, as in a channel that hides it.
        self._unlisted: set[PlayerId] = set()
        # The cache of `familiar`. It is emptied whenever anyone is seen anew.
        self._familiar: dict[Person, Actor] = {}

    def note(self, event: PlayerSeen, is_new: bool) -> None:
        """Take in a sighting. With `is_new` it is on its way into the log, and not read back."""
        if sighting := event.personal:
            self._familiar.clear()
            if sighting.account:
                sharing = self._by_account.setdefault(sighting.account.lower(), [])
                if event.player not in sharing:
                    sharing.append(event.player)
            elif event.player not in self._names.sightings:
                self._guests.add(event.player)
            if event.player not in self._by_address[sighting.address]:
                self._by_address[sighting.address].append(event.player)
            self._names.note(event, event.player == self._index.unstored)
            if is_new:
                self._index.note_nick(event.player, sighting.nick)
            if is_new and sighting.identity:
                self._index.note(sighting.identity, event.player)

    def forget(self, players: Collection[PlayerId]) -> None:
        """From now on these people count as new players."""
        self._familiar.clear()
        for index in (self._by_presence, self._by_address, self._by_account):
            for known in index.values():
                known[:] = [player for player in known if player not in players]
        for player in players:
            self._names.forget(player)

    def bind(self, person: Person, player: PlayerId) -> None:
        """Follow this connection as this player from now on."""
        if person.presence is None:
            self._unlisted.add(player)
        elif self.following(person) != player:
            self._unlisted.discard(player)
            self._familiar.clear()
            self._by_presence[person.presence].append(player)

    def familiar(self, person: Person) -> Actor | None:
        """The player, if they are just as the log knows them and can have no doubles."""
        if actor := self._familiar.get(person):
            return actor
        player = self.following(person)
        if player and self._looks_the_same(player, person) and self._is_alone(person, player):
            actor = self._familiar[person] = Actor(player)
        return actor

    def following(self, person: Person) -> PlayerId | None:
        players = self._by_presence.get(person.presence)
        return players[-1] if players else None

    def recognise(self, person: Person, roster: Roster) -> Recognised:
        """Which player the person is. Nothing is remembered until `note`."""
        followed = self.following(person)
        if followed and self._looks_the_same(followed, person) and len(self._known_as(person)) < 2:
            return Recognised(followed)
        own = self._index.find(person.identity)
        if person.account:
            # A guest may have logged in while the bot, or they themselves, were disconnected.
            guest = followed or self._dropped_guest(person, roster)
            if guest and not followed and self._names.sightings[guest].account:
                guest = None
            player = self._with_account(person, own, guest, self._holders())
        else:
            player = followed or self._dropped_guest(person, roster)
        if player is None and own is None:
            player = own = self._index.new_player()
        elif player is None:
            # The nick's player may be in this match as someone else: then this is a stranger.
            player = own if own and own not in self._names.sightings else self._index.new_player()
        if self._looks_the_same(player, person):
            return Recognised(player)
        identity = person.identity if player == own else None
        sighting = Sighting(person.nick, person.address, person.account, identity)
        return Recognised(player, PlayerSeen(player, sighting, self._network))

    def follow(self, before: Person, after: Person, roster: Roster) -> PlayerSeen | None:
        """Keep up with a change in how someone appears. Returns what is to be stored of it."""
        sightings, holders = self._names.sightings, self._holders()
        if not (before.address or before.account) and sightings.keys() >= set(holders):
            # A bare nick can only be a holder from an earlier match, and all holders are known.
            return None
        player = self.recognise(before, roster).player
        if player not in sightings and player not in holders:
            return None
        self.bind(before, player)
        player, seen = self.recognise(after, roster)
        self.bind(after, player)
        return seen

    def present(self, players: Collection[PlayerId], roster: Roster, channel: str) -> set[PlayerId]:
        """Those of the players who are in the channel, or may be."""
        sightings, found = self._names.sightings, set(self._unlisted)
        nicks = {sightings[each].nick: each for each in players if each in sightings}
        for person in roster.people(channel):
            at_address = self._by_address.get(person.address, ())
            if followed := self.following(person):
                found.add(followed)
            elif not person.address and person.nick in nicks:
                found.add(nicks[person.nick])
            elif at_address or self._known_as(person):
                found.add(player := self.recognise(person, roster).player)
                if player not in players and not person.account:
                    # Some servers tell the account of those who were here first only as they speak.
                    found.update(each for each in at_address if each not in self._guests)
        return found.intersection(players)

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
            if other != player and not (person.account and self._names.sightings[other].account)
        ]
        if neighbours and is_in_a_crowd(person, roster, channel):
            neighbours = []
        return frozenset([*neighbours, *on_connection]) - {player}

    def _is_alone(self, person: Person, player: PlayerId) -> bool:
        at_address = self._by_address.get(person.address)
        return at_address == [player] == self._by_presence.get(person.presence)

    def _looks_the_same(self, player: PlayerId, person: Person) -> bool:
        last = self._names.sightings.get(player)
        return last is not None and (last.nick, last.address, last.account) == person[:3]

    def _known_as(self, person: Person) -> Sequence[PlayerId]:
        """The players who have been seen with the person's account."""
        return self._by_account.get(person.account.lower(), ()) if person.account else ()

    def _with_account(
        self,
        person: Person,
        own: PlayerId | None,
        followed: PlayerId | None,
        holders: Collection[PlayerId],
    ) -> PlayerId | None:
        known = self._known_as(person)
        if seated := next((each for each in known if each in holders), None):
            return seated
        # A guest who logs in keeps a seat or score; with neither, they play on as the account.
        if followed in holders and own not in holders:
            return followed
        return known[0] if known else None

    def _dropped_guest(self, person: Person, roster: Roster) -> PlayerId | None:
        """A guest of this match at the same address, who has this nick or has left."""
        dropped = None
        for player in self._by_address.get(person.address, ()):
            if player not in self._guests:
                continue
            last = self._names.sightings[player]
            if last.nick == person.nick:
                return player
            with_nick = roster.find(last.nick)
            still_here = (
                with_nick is not None
                and with_nick.presence is not person.presence
                and with_nick.address in ("", last.address)
            )
            if not still_here:
                dropped = dropped or player
        return dropped


def is_in_a_crowd(person: Person, roster: Roster, channel: str) -> bool:
    return sum(each.address == person.address for each in roster.people(channel)) >= _CROWD
