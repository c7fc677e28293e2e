"""The events of the ledger: the stream for what concerns players and scores outside any match."""

from quizlog.games.engine.events import Event, PlayerId, Record, Sighting


class PlayerKnown(Event, frozen=True):
    """Records a player who acts outside any match."""

    TYPE = "player.known"
    player: PlayerId
    network: str
    personal: Sighting | None = None


class Name(Record, frozen=True):
    """The erasable part of `NameChosen`."""

    name: str


class NameChosen(Event, frozen=True):
    """A player has chosen the name to be shown under."""

    TYPE = "player.named"
    player: PlayerId
    personal: Name | None = None


class RulingsTold(Event, frozen=True):
    """The bot has announced rulings that were made while it was not running."""

    TYPE = "ruling.told"
    rulings: tuple[str, ...]


class PlayersForgotten(Event, frozen=True):
    """Accounts for erased personal parts: all of these players', and others' that named them."""

    TYPE = "player.forgotten"
    players: tuple[PlayerId, ...]
    mentions: tuple[int, ...] = ()


class ScoresImported(Event, frozen=True):
    """Some of the points that an import brings, or that its undoing takes away again."""

    TYPE = "ruling.imported"
    ruling: str
    game: str
    network: str
    channel: str
    scores: tuple[tuple[PlayerId, int], ...]


class BanMarked(Event, frozen=True):
    """What a ban knows its player by. It follows the ruling, in that one's stream."""

    TYPE = "ruling.ban_marked"
    ruling: str
    player: PlayerId
    personal: Sighting | None = None


LEDGER_EVENTS: tuple[type[Event], ...] = (
    PlayerKnown,
    NameChosen,
    RulingsTold,
    PlayersForgotten,
    ScoresImported,
    BanMarked,
)
