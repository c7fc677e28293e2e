"""Questions that players have reported, and what moderators have ruled on them."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.ruling_events import Reported
from quizlog.history.dismissals import dismisses
from quizlog.history.items import item_id
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import iso, moment
from quizlog.history.people import stored_name
from quizlog.history.question_rounds import posed
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

# A report is closed when its question is retired or amended in any match, or it is dismissed.
_CLOSED_BY = """(
    SELECT id FROM rulings r WHERE undone_by IS NULL AND (
        r.question = p.question
            AND (kind = 'retire' OR kind IN ('accept', 'edit') AND r.seq > p.seq) AND {holds_there}
        OR r.match = p.match AND r.round = p.round AND r.seq > p.seq AND {dismissal})
    ORDER BY r.seq)"""
# A ruling for one channel is stored in a match of that channel.
_HOLDS_THERE = """(
    (SELECT network, channel FROM matches WHERE id = r.match)
        = (SELECT network, channel FROM matches WHERE id = p.match)
    OR NOT EXISTS (SELECT 1 FROM {events} e WHERE e.seq = r.seq
        AND iif(json_valid(data), json_extract(data, '$.local'), NULL)))"""
_REPORTS = """
    SELECT number, network, channel, {closed_by} AS closed_by, closed_seq IS NULL, events.*
    FROM (SELECT row_number() OVER (ORDER BY seq) AS number, * FROM reports) p
        JOIN matches ON id = p.match JOIN events USING (seq)
        JOIN rounds ON (rounds.match, rounds.round) = (p.match, p.round)
    WHERE ? OR closed_by IS NULL ORDER BY seq"""


class Report(NamedTuple):
    """A player's report of a faulty question, and the ruling that closed it, if any."""

    at: str
    match: str
    round: int
    network: str
    channel: str
    player: str
    question: str
    closed_by: str | None
    # While its question is being asked, in this round or another, all that follows is None.
    live: bool
    answers: list[str] | None = None
    # Also None once erased.
    reason: str | None = None
    # As of the report; None if the question had left its bank by then.
    file: str | None = None
    line: int | None = None


def reports(readers: Sequence[Reader], include_closed: bool = False) -> Iterator[Report]:
    """Oldest first."""
    each_log = ((each for _, each in with_ids(r, include_closed)) for r in readers)
    return heapq.merge(*each_log, key=lambda report: report.at)


def open_reporters(reader: Reader, match_id: str, number: int) -> set[str]:
    closed_by = closing_ruling(reader)
    sql = f"SELECT player FROM reports p WHERE match = ? AND round = ? AND {closed_by} IS NULL"
    return {player for (player,) in reader.query(sql, [match_id, number])}


def closing_ruling(reader: Reader) -> str:
    """SQL for the id of the ruling that closes the row `p` of the table `reports`."""
    holds_there = _HOLDS_THERE.format(events=upcast_events(reader))
    return _CLOSED_BY.format(dismissal=dismisses(reader, "reports"), holds_there=holds_there)


def with_ids(reader: Reader, include_closed: bool = False) -> Iterator[tuple[str, Report]]:
    sql = _REPORTS.format(closed_by=closing_ruling(reader))
    found, live = reader.query(sql, [include_closed]), LiveQuestions(reader)
    for number, network, channel, closed_by, is_open, *columns in found:
        ((row, event),) = decoded([Row(*columns)])
        if not (isinstance(event, Reported) and (asked := posed(reader, row.match, event.round))):
            continue
        is_live = is_open or live.include_round(reader, row.match, event.round)
        place = row.match, event.round, network, channel
        what = stored_name(reader, event.player), asked.question.text
        report = Report(iso(moment(row.at)), *place, *what, closed_by, bool(is_live))
        if not is_live:
            report = report._replace(
                answers=list(asked.question.answers),
                reason=event.personal.text if event.personal else None,
                file=event.file,
                line=event.line,
            )
        yield item_id("r", number), report
