"""The questions that players have submitted, and what has become of them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.question_events import QuestionSubmitted
from quizlog.games.engine.events import Place
from quizlog.history import amendments
from quizlog.history.items import Item, item_id, number_of
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import iso, moment
from quizlog.history.people import stored_name
from quizlog.questions.amendments import Amendments
from quizlog.questions.model import Question, question_key
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

ID = r"s-[1-9][0-9]{0,17}"

Status = Literal["waiting", "approved", "rejected", "erased"]

_LETTER = "s"
_STORED = """
    SELECT ruling, (SELECT kind FROM rulings WHERE id = ruling), e.*
    FROM submissions s CROSS JOIN events e USING (seq) WHERE {} ORDER BY s.id"""
_WAITING = "ruling IS NULL AND personal IS NOT NULL"
_IN_PLACE = """(?1 IS NULL OR network = ?1 COLLATE NOCASE)
    AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE)"""


class Stored(NamedTuple):
    """A submission with its secrets, and the ruling on it that stands."""

    event: QuestionSubmitted
    at: str
    ruling: str | None
    is_approved: bool

    @property
    def id(self) -> str:
        return id_of(self.event.number)

    @property
    def question(self) -> Question | None:
        """As it was submitted. None once erased."""
        proposal = self.event.personal
        return Question(proposal.question, proposal.answers) if proposal else None

    @property
    def status(self) -> Status:
        if self.event.personal is None:
            return "erased"
        return "approved" if self.is_approved else "rejected" if self.ruling else "waiting"


class Submission(NamedTuple):
    """A submission as it is listed, with its edits made."""

    id: str
    at: str
    network: str
    channel: str
    player: str
    status: Status
    ruling: str | None
    # Both None once erased, and while it is being asked.
    question: str | None = None
    answers: list[str] | None = None


def id_of(number: int) -> str:
    return item_id(_LETTER, number)


def is_id(typed: str) -> bool:
    return number_of(_LETTER, typed) is not None


def next_number(reader: Reader) -> int:
    return int(reader.value("SELECT coalesce(max(id), 0) + 1 FROM submissions"))


def with_id(reader: Reader, typed: str, network: str | None) -> Stored | None:
    values = network, None, number_of(_LETTER, typed)
    return next(_stored(reader, f"{_IN_PLACE} AND s.id = ?3", values), None)


def waiting(reader: Reader, place: Place) -> list[Stored]:
    return list(_stored(reader, f"{_WAITING} AND network = ? AND channel = ?", place))


def submissions(
    reader: Reader,
    network: str | None = None,
    channel: str | None = None,
    include_settled: bool = False,
) -> list[Submission]:
    """Oldest first."""
    where = _IN_PLACE if include_settled else f"{_IN_PLACE} AND {_WAITING}"
    if not (found := list(_stored(reader, where, (network, channel)))):
        return []
    cache = amendments.AmendmentCache(reader)
    edits = [cache.at(Place(each.event.network, each.event.channel)) for each in found]
    # Read last, so that no round can have begun unnoticed meanwhile.
    live = LiveQuestions(reader)
    return [_listed(reader, *each, live) for each in zip(found, edits, strict=True)]


def listed_with_id(reader: Reader, typed: str) -> Submission | None:
    if (found := with_id(reader, typed, None)) is None:
        return None
    edits = amendments.AmendmentCache(reader).at(Place(found.event.network, found.event.channel))
    return _listed(reader, found, edits, LiveQuestions(reader))


def items(reader: Reader, network: str, channel: str | None) -> Sequence[Item]:
    """Those that wait, for the queue. The question stands in `why`, since `about` would be cut."""
    return [
        Item(
            each.id,
            each.at,
            each.channel,
            each.player,
            each.question and f"{each.question} : {' | '.join(each.answers or ())}",
        )
        for each in submissions(reader, network, channel)
    ]


def _listed(reader: Reader, stored: Stored, amended: Amendments, live: LiveQuestions) -> Submission:
    event, name = stored.event, stored_name(reader, stored.event.player)
    listed = Submission(
        stored.id, stored.at, event.network, event.channel, name, stored.status, stored.ruling
    )
    if (record := stored.question) is None:
        return listed
    key = question_key(record)
    question = amended.edited(key, record)
    if live.include(None, record.text, question.text) or live.is_by(event.player, key):
        return listed
    return listed._replace(question=question.text, answers=list(question.answers))


def _stored(reader: Reader, where: str, values: Sequence[object]) -> Iterator[Stored]:
    if not reader.has("submissions"):
        return
    for ruling, kind, *columns in reader.query(_STORED.format(where), values):
        ((row, event),) = decoded([Row(*columns)])
        if isinstance(event, QuestionSubmitted):
            yield Stored(event, iso(moment(row.at)), ruling, kind == "approve")
