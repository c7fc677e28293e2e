"""Loads a match with its secrets, to resume it or rule on it. Readers use `secrets_gate`."""

from typing import Any, NamedTuple

from quizlog.eventlog.codec import UnreadableEvent, decoded
from quizlog.games.engine import events as facts
from quizlog.games.engine.match import Match
from quizlog.history.display_names import DisplayNames
from quizlog.history.match_states import fold
from quizlog_storage.reader import Reader

# Attempts are most of a long match, and once it is over nothing depends on them.
_NEEDED = f"""type != '{facts.Attempted.TYPE}'
    OR NOT EXISTS (SELECT 1 FROM matches WHERE id = ?1 AND status != 'running')"""
_NOT_INTERRUPTED = """
    SELECT id FROM matches WHERE status = 'running' AND ?1 IS NOT (
        SELECT type FROM events WHERE match = id AND type IN (?1, ?2) ORDER BY position DESC LIMIT 1
    )"""


class Loaded(NamedTuple):
    """A match as the log has it. `state` is None if not even its first event can be read."""

    state: Match[Any, Any] | None
    seen: list[facts.PlayerSeen]
    unreadable: list[UnreadableEvent]

    def names(self, reader: Reader) -> DisplayNames:
        names = DisplayNames(reader)
        for event in self.seen:
            names.note(event)
        return names


def load(reader: Reader, match_id: str) -> Loaded:
    state, seen, unreadable = None, [], []
    for _, event, after in fold(decoded(reader.rows(match_id, _NEEDED))):
        if isinstance(event, facts.PlayerSeen):
            seen.append(event)
        elif isinstance(event, UnreadableEvent):
            unreadable.append(event)
        state = after
    return Loaded(state, seen, unreadable)


def elapsed(reader: Reader, match_id: str, utc_ms: int = 0) -> float:
    """A stored match's own time at that moment, or else at its last event."""
    last = (
        "SELECT elapsed + max(0, ? - at) FROM events WHERE match = ? ORDER BY position DESC LIMIT 1"
    )
    return float(reader.value(last, [utc_ms, match_id]) or 0) / 1000


def running(reader: Reader) -> list[tuple[str, str, str]]:
    """The id, network and channel of each, the newest first."""
    return reader.query(
        "SELECT id, network, channel FROM matches WHERE status = 'running' ORDER BY first_seq DESC"
    )


def running_uninterrupted(reader: Reader) -> list[str]:
    types = facts.MatchInterrupted.TYPE, facts.MatchResumed.TYPE
    return [match_id for (match_id,) in reader.query(_NOT_INTERRUPTED, types)]
