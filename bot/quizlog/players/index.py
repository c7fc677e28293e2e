"""Which player an account or a guest's nick stands for on one network, from match to match."""

from collections.abc import Collection
from random import Random

from quizlog.eventlog.ids import new_player_id
from quizlog.eventlog.ledger_events import PlayerKnown
from quizlog.eventlog.name_keys import name_key
from quizlog.eventlog.store import EventStore
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import PlayerId, Sighting
from quizlog.history import people
from quizlog.irc.events import Person


class PlayerIndex:
    """The players that the log knows, and those that it is about to."""

    def __init__(self, store: EventStore, random: Random, network: str) -> None:
        self._store = store
        self._random = random
        self.network = network
        self._uncommitted: dict[str, PlayerId] = {}
        self._uncommitted_nicks: dict[PlayerId, str] = {}
        # The latest new player, until an event names them. The log need not be asked about them.
        self.unstored: PlayerId | None = None

    def find(self, identity: str) -> PlayerId | None:
        reader = self._store.reader
        found = self._uncommitted.get(identity) or people.by_identity(
            reader, self.network, identity
        )
        return None if found in self._store.forgotten else found

    def find_all(self, identities: Collection[str]) -> dict[str, PlayerId]:
        """Like `find` for many, in one query. It tries no other spelling."""
        stored = people.by_identities(self._store.reader, self.network, identities)
        return stored | {
            key: self._uncommitted[key] for key in self._uncommitted.keys() & identities
        }

    def new_player(self) -> PlayerId:
        self.unstored = new_player_id(self._random)
        return self.unstored

    def register(self, person: Person) -> PlayerId:
        """Store someone who acts outside any match."""
        player = self.new_player()
        sighting = Sighting(person.nick, person.address, person.account, person.identity)
        self._store.append(LEDGER, [PlayerKnown(player, self.network, sighting)])
        self.note(person.identity, player)
        return player

    def note(self, identity: str, player: PlayerId) -> None:
        """Remember a player whose sighting has been appended, until the log has it."""
        self._uncommitted[identity], self.unstored = player, None
        self._store.after_commit(lambda: self._uncommitted.pop(identity, None))

    def note_nick(self, player: PlayerId, nick: str) -> None:
        """Remember a nick until the log has it, since the next match may show it sooner."""
        self._uncommitted_nicks[player], self.unstored = nick, None
        self._store.after_commit(lambda: self._uncommitted_nicks.pop(player, None))

    def uncommitted_nick(self, player: PlayerId) -> str | None:
        return None if player in self._store.forgotten else self._uncommitted_nicks.get(player)

    def claim(self, name: str, player: PlayerId) -> None:
        """Hold a chosen name for a player, until the log has it."""
        self.note(f"name:{name_key(name)}", player)

    def claimant(self, name: str) -> PlayerId | None:
        return self._uncommitted.get(f"name:{name_key(name)}")

    def drop_uncommitted(self) -> None:
        self._uncommitted.clear()
        self._uncommitted_nicks.clear()
