"""The edits that moderators have made to questions."""

from typing import NamedTuple

from quizlog.eventlog.question_events import QuestionEdited
from quizlog.games.engine.events import Place
from quizlog.history import amendments, question_rounds, stored_rulings
from quizlog.history.live_questions import LiveQuestions
from quizlog.questions.amendments import Edit
from quizlog.questions.ids import question_id
from quizlog.questions.model import Question
from quizlog_storage.reader import Reader


class StoredEdit(NamedTuple):
    """An edit with its secrets."""

    ruling: stored_rulings.StoredRuling
    event: QuestionEdited
    key: int
    edit: Edit
    # As the ruling's round had it. None for a submission that was named by its own id.
    asked: Question | None

    @property
    def place(self) -> Place:
        return Place(self.ruling.ruled.network, self.ruling.ruled.channels[0])


class ListedEdit(NamedTuple):
    """An edit as `quizlog questions edits` prints it."""

    at: str
    ruling: str
    # None where the files were not looked at.
    status: str | None
    undone_by: str | None
    # Both None if it holds in every channel.
    network: str | None
    channel: str | None
    # While the question is live, all that follows is None.
    live: bool
    id: str | None = None
    question: str | None = None
    # The parts that it changes.
    text: str | None = None
    answers: list[str] | None = None
    choices: list[str] | None = None
    category: str | None = None
    level: int | None = None
    moderator: str | None = None
    reason: str | None = None


def stored_edits(reader: Reader, include_undone: bool = False) -> list[StoredEdit]:
    """The edits, oldest first. That of a submission is gone once the submission is erased."""
    rulings = stored_rulings.select(
        reader, "kind = 'edit' AND (? OR undone_by IS NULL)", include_undone
    )
    read = amendments.read(reader, [each.ruled.id for each in rulings])
    found = []
    for ruling in rulings:
        event, number = read[ruling.ruled.id].subject, ruling.ruled.round
        if not isinstance(event, QuestionEdited) or event.question is None:
            continue
        if change := event.change or event.personal:
            posed = question_rounds.posed(reader, ruling.stream, number) if number else None
            edit, asked = Edit(change, event.fingerprint), posed.question if posed else None
            found.append(StoredEdit(ruling, event, event.question, edit, asked))
    return found


def listed(stored: StoredEdit, status: str | None, live: LiveQuestions) -> ListedEdit:
    ruling, change, author = stored.ruling, stored.edit.change, stored.event.player
    network, channel = stored.place if ruling.ruled.local else (None, None)
    text, grounds = stored.asked.text if stored.asked else None, ruling.ruled.personal
    is_live = live.is_by(author, stored.key) or live.include(None, text, change.text)
    head = ListedEdit(
        ruling.at, ruling.ruled.id, status, ruling.undone_by, network, channel, is_live
    )
    if is_live:
        return head
    return head._replace(
        id=question_id(stored.key),
        question=text,
        text=change.text,
        answers=None if change.answers is None else list(change.answers),
        choices=None if change.wrong_choices is None else list(change.wrong_choices),
        category=change.category,
        level=change.level,
        moderator=grounds.by if grounds else None,
        reason=grounds.reason if grounds else None,
    )
