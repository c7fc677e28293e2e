"""The rulings that close flags."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history.people import counted_as_one
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

_STANDING = """
    SELECT events.* FROM rulings JOIN events USING (seq)
    WHERE kind IN ('ban', 'clear', 'disqualify') AND undone_by IS NULL ORDER BY seq"""


class Closing(NamedTuple):
    """A standing ruling about a player. Evidence from before it raises no open flag."""

    seq: int
    ruling: str
    network: str
    # With none, it holds for the whole network.
    channels: tuple[str, ...]
    # The one kind of flag that it closes. None for all.
    kind: str | None

    def holds_in(self, place: Place) -> bool:
        is_here = not self.channels or place.channel in self.channels
        return is_here and self.network == place.network


# Each player's, oldest first.
Closings = Mapping[PlayerId, Sequence[Closing]]


def standing_closings(reader: Reader) -> Closings:
    found: dict[PlayerId, list[Closing]] = {}
    for row, ruled in decoded(as_rows(reader.query(_STANDING))):
        if isinstance(ruled, Ruled) and ruled.player:
            # A ban for a whole network lies on the ledger, and names only the channels to tell.
            channels = () if (ruled.kind, row.match) == ("ban", LEDGER) else ruled.channels
            closing = Closing(row.seq, ruled.id, ruled.network, channels, ruled.flag)
            for player in counted_as_one(reader, ruled.player):
                found.setdefault(player, []).append(closing)
    return found
