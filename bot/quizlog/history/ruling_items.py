"""The rulings in force, for `!rulings` and the web console."""

from quizlog.eventlog.streams import is_match
from quizlog.history import disputes, submissions
from quizlog.history.disputes import StoredRuling
from quizlog.history.items import Item
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.people import ANONYMOUS, stored_name
from quizlog_storage.reader import Reader

_MOST_LISTED = 200
_ON_NETWORK = f"""seq IN (
    SELECT seq FROM rulings JOIN events USING (seq)
    WHERE undone_by IS NULL AND kind != 'undo' AND json_valid(data)
        AND (?1 IS NULL OR json_extract(data, '$.network') = ?1)
        AND (?2 IS NULL OR ?2 IN (SELECT value FROM json_each(data, '$.channels')))
    ORDER BY seq DESC LIMIT {_MOST_LISTED})"""


def standing(reader: Reader, network: str, channel: str | None) -> list[Item]:
    live = LiveQuestions(reader)
    return [_item(reader, each, live) for each in latest(reader, network, channel)]


def latest(reader: Reader, network: str | None, channel: str | None) -> list[StoredRuling]:
    """The latest that have not been undone, the newest first."""
    return disputes.rulings(reader, _ON_NETWORK, network, channel)[::-1]


def of_round(reader: Reader, match_id: str, number: int) -> list[StoredRuling]:
    where = "match = ? AND round = ? AND undone_by IS NULL AND kind != 'undo'"
    return disputes.rulings(reader, where, match_id, number)


def _item(reader: Reader, stored: StoredRuling, live: LiveQuestions) -> Item:
    """It is described by the words of its command, which need no translation."""
    ruled, match_id = stored.ruled, stored.stream if is_match(stored.stream) else None
    names = (stored_name(reader, player) for player in (ruled.player, ruled.into) if player)
    points = f"{ruled.points:+}" if ruled.points else ""
    submission = submissions.id_of(ruled.submission) if ruled.submission else ""
    about = " ".join(filter(None, (ruled.kind, *names, points, submission)))
    by, why = (ruled.personal.by, ruled.personal.reason) if ruled.personal else (ANONYMOUS, None)
    shown = None if live.may_be_quoted(reader, match_id, ruled) else why
    channels = ",".join(ruled.channels[:3])
    return Item(ruled.id, stored.at, channels, by, shown, match_id, ruled.round, about)
