"""Rulings as `!rulings` lists them."""

from quizlog.eventlog.streams import is_match
from quizlog.history import disputes
from quizlog.history.disputes import StoredRuling
from quizlog.history.items import Item
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.people import ANONYMOUS, stored_name
from quizlog_storage.reader import Reader

_MOST_LISTED = 200
_ON_NETWORK = f"""seq IN (
    SELECT seq FROM rulings JOIN events USING (seq)
    WHERE undone_by IS NULL AND kind != 'undo' AND json_valid(data)
        AND json_extract(data, '$.network') = ?1
        AND (?2 IS NULL OR ?2 IN (SELECT value FROM json_each(data, '$.channels')))
    ORDER BY seq DESC LIMIT {_MOST_LISTED})"""


def standing(reader: Reader, network: str, channel: str | None) -> list[Item]:
    """The latest that have not been undone, the newest first."""
    live = LiveQuestions(reader)
    found = disputes.rulings(reader, _ON_NETWORK, network, channel)
    return [_item(reader, each, live) for each in reversed(found)]


def _item(reader: Reader, stored: StoredRuling, live: LiveQuestions) -> Item:
    """It is described by the words of its command, which need no translation."""
    ruled, match_id = stored.ruled, stored.stream if is_match(stored.stream) else None
    names = (stored_name(reader, player) for player in (ruled.player, ruled.into) if player)
    about = " ".join([ruled.kind, *names, *([f"{ruled.points:+}"] if ruled.points else [])])
    by, why = (ruled.personal.by, ruled.personal.reason) if ruled.personal else (ANONYMOUS, None)
    # With no round, nothing here says whether the question that its reason may quote is live.
    is_unsure = ruled.round is None and ruled.kind in ("edit", "approve", "reject")
    shown = None if is_unsure or live.include_round(reader, match_id, ruled.round) else why
    channels = ",".join(ruled.channels[:3])
    return Item(ruled.id, stored.at, channels, by, shown, match_id, ruled.round, about)
