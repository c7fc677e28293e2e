"""Reads back the decisions that had a result, so that those can be worded again."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.games.engine import events as facts
from quizlog.games.engine.match import Step
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.shared_messages import RESULT_EVENTS, has_result
from quizlog.history.display_names import DisplayNames
from quizlog.history.match_states import fold
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

# A decision's events share their time. Within one millisecond, these begin or end a decision.
_FIRST = facts.Attempted, facts.RoundPosed, facts.MatchInterrupted, facts.MatchResumed, Ruled
_LAST = facts.WindowOpened, facts.MatchEnded
_WITH_RESULTS = f"""
    SELECT id FROM matches WHERE id IN (
        SELECT match FROM events
        WHERE seq > ? AND type IN {tuple(kind.TYPE for kind in RESULT_EVENTS)}
    ) ORDER BY first_seq"""


class StoredDecision(NamedTuple):
    """The events of one decision, with their rows."""

    rows: Sequence[Row]
    steps: Sequence[Step[Any, Any]]


def matches_with_results(reader: Reader, after: int) -> list[str]:
    """The ids of those with a result after this `seq`, the oldest first."""
    return [match_id for (match_id,) in reader.query(_WITH_RESULTS, [after])]


def with_results(reader: Reader, match_id: str, names: DisplayNames) -> Iterator[StoredDecision]:
    """A match's decisions that had a result, up to any event that cannot be read.

    As each is yielded, `names` holds the names of that moment.
    """
    rows: list[Row] = []
    steps: list[Step[Any, Any]] = []
    for row, event, match in fold(decoded(reader.rows(match_id))):
        if match is None or not isinstance(event, facts.Event):
            return
        is_new = isinstance(event, _FIRST) or (rows and rows[-1].elapsed != row.elapsed)
        if steps and (is_new or isinstance(steps[-1].event, _LAST)):
            if has_result(steps):
                yield StoredDecision(rows, steps)
            rows, steps = [], []
        names.note(event)
        rows.append(row)
        steps.append(Step(event, match))
    if has_result(steps):
        yield StoredDecision(rows, steps)
