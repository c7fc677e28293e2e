"""Whether a dismissal is of a round's disputes or of its reports."""

from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.ruling_events import Complaints
from quizlog_storage.reader import Reader


def dismisses(reader: Reader, complaints: Complaints) -> str:
    """SQL: whether the row `r` of `rulings` dismisses these. One that names neither is of both."""
    return f"""(r.kind = 'dismiss' AND NOT EXISTS (
        SELECT 1 FROM {upcast_events(reader)} e WHERE e.seq = r.seq
            AND iif(json_valid(data), json_extract(data, '$.closes'), NULL) != '{complaints}'))"""
