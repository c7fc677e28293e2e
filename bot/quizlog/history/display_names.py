"""The people of one match, and the names that they go by."""

from collections.abc import Callable

from quizlog.games.engine.events import Event, PlayerId, PlayerSeen, Sighting
from quizlog.history.people import chosen_name, stored_name
from quizlog_storage.reader import Reader


class DisplayNames:
    """Gives each player of a match a name that no other player in it has."""

    def __init__(
        self, reader: Reader, uncommitted_nick: Callable[[PlayerId], str | None] = lambda _: None
    ) -> None:
        self._reader = reader
        self._uncommitted_nick = uncommitted_nick
        self._names: dict[PlayerId, str] = {}
        self._taken: set[str] = set()
        self.sightings: dict[PlayerId, Sighting] = {}
        # Guests who have logged in, and play on as their account's player.
        self.superseded: set[PlayerId] = set()

    def __contains__(self, player: PlayerId) -> bool:
        return player in self._names

    def note(self, event: Event, is_unstored: bool = False) -> None:
        """`is_unstored`: the log has never heard of the player, so they have chosen no name."""
        if isinstance(event, PlayerSeen) and event.personal:
            guest = None if event.player in self else self._before_login(event.personal)
            self.sightings[event.player] = event.personal
            if guest:
                # The account's player takes over the name that they had as a guest.
                self.superseded.add(guest)
                self._free_name(guest)
            self.rename(event.player, is_unstored)
            if guest:
                self.rename(guest)

    def name(self, player: PlayerId) -> str:
        if player not in self._names:
            self.rename(player)
        return self._names[player]

    def forget(self, player: PlayerId) -> None:
        self.sightings.pop(player, None)
        self._free_name(player)

    def rename(self, player: PlayerId, is_unstored: bool = False) -> None:
        """The name they chose, else their latest nick in this match, else their stored one."""
        if sighting := self.sightings.get(player):
            wanted = (not is_unstored and chosen_name(self._reader, player)) or sighting.nick
        else:
            wanted = stored_name(self._reader, player, self._uncommitted_nick(player))
        self._free_name(player)
        # A stranger who takes a nick must not look like the player who had it.
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}({number})"
        self._names[player] = name
        self._taken.add(name)

    def _free_name(self, player: PlayerId) -> None:
        self._taken.discard(self._names.pop(player, ""))

    def _before_login(self, now: Sighting) -> PlayerId | None:
        if not now.account or now.nick not in self._taken:
            return None
        for player, last in self.sightings.items():
            is_same = (last.nick, last.address, last.account) == (now.nick, now.address, None)
            if is_same and player not in self.superseded:
                return player
        return None
