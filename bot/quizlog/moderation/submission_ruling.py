"""What the rulings on a player's submitted question share. They are stored in the ledger."""

from typing import ClassVar

from msgspec.structs import replace

from quizlog.games.engine.ruling_events import Ruled
from quizlog.history import submissions
from quizlog.history.stored_rulings import StoredRuling
from quizlog.history.submissions import Stored
from quizlog.moderation.request import Decision, RulingContext, RulingRefused, RulingRequest


class SubmissionRuling(RulingRequest, frozen=True, kw_only=True):
    """Approves or rejects a submission. In IRC, the same two commands answer invitations."""

    CLI: ClassVar[str | None] = "SUBMISSION"
    # The reason tends to quote the question or its answer, which the channel has not seen.
    TELLS_REASON: ClassVar[bool] = False

    submission: str

    def reaches_beyond(self, context: RulingContext, channel: str) -> bool:
        return is_of_another(context, self.submission, self.network, channel)

    def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        found = open_submission(context, self.submission, self.network)
        if found.ruling:
            raise RulingRefused(
                "Submission {id} is settled already, by ruling {ruling}.",
                id=found.id,
                ruling=found.ruling,
            )
        ruled = replace(in_its_channel(draft, found), submission=found.event.number)
        decision = context.on_ledger(ruled)
        return decision._replace(settles=[(found.id, found.event.player)])

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        return context.on_ledger(replace(draft, submission=target.ruled.submission))


def open_submission(context: RulingContext, typed: str, network: str | None) -> Stored:
    """The submission with that id. Refuses one that is unknown or erased."""
    found = submissions.with_id(context.reader, typed, network)
    if found is None or found.question is None:
        raise RulingRefused("There is no submission {id}.", id=typed[:64])
    return found


def is_of_another(context: RulingContext, typed: str, network: str | None, channel: str) -> bool:
    found = submissions.with_id(context.reader, typed, network)
    return found is not None and found.event.channel != channel


def in_its_channel(draft: Ruled, found: Stored) -> Ruled:
    return replace(draft, network=found.event.network, channels=(found.event.channel,), local=True)
