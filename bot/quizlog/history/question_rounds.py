"""Finds the question of a round, and a round by the key of its question."""

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.stored_fields import may_hold
from quizlog.games.engine.events import Attempted, RoundPosed
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

# Never a live one: a key can be made of a guess, and finding it would confirm that guess.
_LATEST = """
    SELECT match, round FROM rounds CROSS JOIN matches ON id = match
    WHERE question = :key AND closed_seq IS NOT NULL
        AND (:network IS NULL OR network = :network COLLATE NOCASE)
        AND (NOT :only_there OR channel = :channel COLLATE NOCASE)
    ORDER BY channel = :channel COLLATE NOCASE DESC, posed_seq DESC LIMIT 1"""


def latest(
    key: int, network: str | None, channel: str | None, only_there: bool, reader: Reader
) -> tuple[str, int] | None:
    """The match and number of the last closed one, in that channel if it has had one."""
    values = {"key": key, "network": network, "channel": channel, "only_there": only_there}
    found = reader.query(_LATEST, values)
    return (found[0][0], found[0][1]) if found else None


def posed(reader: Reader, match_id: str, number: int) -> RoundPosed | None:
    """A round's question with its secrets, so a reader must first know that it is revealed."""
    found = reader.query(
        "SELECT events.* FROM rounds r JOIN events ON seq = posed_seq"
        " WHERE r.match = ? AND round = ?",
        [match_id, min(number, 2**62)],
    )
    return next((e for _, e in decoded(as_rows(found)) if isinstance(e, RoundPosed)), None)


def attempts(reader: Reader, match_id: str, number: int) -> list[Attempted]:
    """A round's attempts with their secrets, like `posed`."""
    where = f"type = '{Attempted.TYPE}' AND {may_hold(Attempted, 'round', number)}"
    events = (event for _, event in decoded(reader.rows(match_id, where)))
    return [each for each in events if isinstance(each, Attempted) and each.round == number]
