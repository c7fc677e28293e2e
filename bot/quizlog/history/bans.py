"""The bans that are in force, and how a player was last seen."""

from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.ledger_events import BanMarked, PlayerKnown
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import PlayerId, PlayerSeen, Sighting
from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import stored_rulings
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

# A ban's marks are stored right after it.
_MARKS = """
    SELECT events.* FROM rulings r JOIN events ON events.seq = r.seq + 1
    WHERE kind = 'ban' AND undone_by IS NULL ORDER BY r.seq"""
_LATEST_MATCH = """
    SELECT match FROM appearances JOIN matches ON id = match WHERE player = ?
    ORDER BY first_seq DESC LIMIT 1"""
_LAST_SIGHTING = """
    SELECT * FROM events WHERE match = ? AND type IN (?, ?) AND subject = ? AND personal IS NOT NULL
    ORDER BY position DESC LIMIT 1"""


class Ban(NamedTuple):
    """A ban's ruling, what it knows its player by, and its start in seconds since 1970."""

    ruled: Ruled
    # With no address, the ban does not follow one.
    marks: Sighting
    since: float

    @property
    def until(self) -> float:
        return self.since + (self.ruled.seconds or float("inf"))

    def holds_in(self, channel: str) -> bool:
        return self.ruled.everywhere or channel in self.ruled.channels


def in_force(reader: Reader, network: str, now: float) -> list[Ban]:
    """A network's bans, oldest first. One whose player has been erased is left out."""
    lifted = {ban for each in stored_rulings.standing(reader, "unban") for ban in each.lifts}
    made = {each.id: each for each in stored_rulings.standing(reader, "ban")}
    found = (
        Ban(made[event.ruling], event.personal, row.at / 1000)
        for row, event in decoded(as_rows(reader.query(_MARKS)))
        if isinstance(event, BanMarked) and event.personal and event.ruling in made
    )
    own = (ban for ban in found if ban.ruled.network == network and ban.ruled.id not in lifted)
    return [ban for ban in own if ban.until > now]


def last_sighting(reader: Reader, player: PlayerId) -> Sighting | None:
    stream = reader.value(_LATEST_MATCH, [player]) or LEDGER
    rows = reader.query(_LAST_SIGHTING, [stream, PlayerSeen.TYPE, PlayerKnown.TYPE, player])
    events = (event for _, event in decoded(as_rows(rows)))
    return next((e.personal for e in events if isinstance(e, PlayerSeen | PlayerKnown)), None)
