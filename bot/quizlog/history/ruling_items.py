"""The rulings in force, as the items that `!rulings` lists."""

from quizlog.eventlog.streams import is_match
from quizlog.history import stored_rulings, submissions
from quizlog.history.items import Item
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.people import ANONYMOUS, stored_name
from quizlog.history.stored_rulings import StoredRuling
from quizlog_storage.reader import Reader


def standing(reader: Reader, network: str, channel: str | None) -> list[Item]:
    live = LiveQuestions(reader)
    return [_item(reader, each, live) for each in stored_rulings.latest(reader, network, channel)]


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
