"""The events of a channel's stream of questions: what players submit, and what edits change.

Either may hold the answer to a round that is live at any later time, so neither is ever shown
with its text. `history/submissions.py` and `history/edits.py` show that while it is safe.
"""

from typing import Self

from msgspec.structs import replace

from quizlog.eventlog import streams
from quizlog.games.engine.events import Event, Place, PlayerId, Record
from quizlog.questions.edits import Change


def stream_of(place: Place) -> str:
    return streams.named("questions", *place)


class Proposal(Record, frozen=True):
    """The erasable part of `QuestionSubmitted`."""

    question: str
    answers: tuple[str, ...]


class QuestionSubmitted(Event, frozen=True):
    """A player puts a question before a channel's moderators."""

    TYPE = "question.submitted"
    # Counted from 1 through the whole log.
    number: int
    network: str
    channel: str
    player: PlayerId
    personal: Proposal | None = None

    def shown(self, revealed: bool) -> Self:
        return replace(self, personal=None)


class QuestionEdited(Event, frozen=True):
    """What a ruling changes in a question. It shares that ruling's transaction."""

    TYPE = "question.edited"
    ruling: str
    # The question's key, which no edit changes.
    question: int | None
    # Of the record that was edited, so that a later change to its file can be told.
    fingerprint: int | None = None
    change: Change | None = None
    # The author of a submitted question. The change is then in `personal`, and is erased with it.
    player: PlayerId | None = None
    personal: Change | None = None

    def shown(self, revealed: bool) -> Self:
        return replace(self, question=None, fingerprint=None, change=None, personal=None)


QUESTION_EVENTS: tuple[type[Event], ...] = (QuestionSubmitted, QuestionEdited)
