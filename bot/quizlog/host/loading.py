"""Brings a match back from the log, secrets and all. For the host only: readers use the gate."""

from typing import Any, NamedTuple

from quizlog.games.events import Attempted, Event
from quizlog.games.match import Match
from quizlog.history.cast import Cast
from quizlog.history.codec import UnreadableEvent
from quizlog.history.folding import decoded, fold
from quizlog.host.directory import Directory
from quizlog.host.identity import Identities
from quizlog.host.stage import Stage

# Attempts are most of a long match, and once it is over nothing depends on them.
_NEEDED = f"""type != '{Attempted.TYPE}'
    OR NOT EXISTS (SELECT 1 FROM matches WHERE id = ?1 AND status != 'running')"""


class Loaded(NamedTuple):
    state: Match[Any, Any] | None
    identities: Identities
    unreadable: list[UnreadableEvent]


def load(stage: Stage, directory: Directory, match_id: str) -> Loaded:
    identities = Identities(Cast(stage.reader), directory)
    state, unreadable = None, []
    for _, event, after in fold(decoded(stage.reader.rows(match_id, _NEEDED))):
        if isinstance(event, Event):
            identities.note(event)
        else:
            unreadable.append(event)
        state = after
    return Loaded(state, identities, unreadable)


def clock_of(stage: Stage, match_id: str) -> float:
    """The time on a stored match's own clock right now. Only wall time can span a restart."""
    last = (
        "SELECT elapsed + max(0, ? - at) FROM events WHERE match = ? ORDER BY position DESC LIMIT 1"
    )
    return float(stage.reader.value(last, [stage.clock.utc_ms(), match_id]) or 0) / 1000


def last_match_id(stage: Stage, network: str, channel: str, game: str) -> str | None:
    found: str | None = stage.reader.value(
        "SELECT id FROM matches WHERE network = ? AND channel = ? AND game = ?"
        " ORDER BY first_seq DESC LIMIT 1",
        [network, channel, game],
    )
    return found
