"""`!dispute`: a player flags a round for the moderators."""

from quizlog.channels.allowances import Stored
from quizlog.commands.arguments import Complaint, complaint
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response
from quizlog.games.engine.events import Words
from quizlog.games.engine.ruling_events import Disputed
from quizlog.games.engine.translator import Refusal, phrase
from quizlog.history import channel_history, disputes
from quizlog.moderation.match_handle import MatchHandle

_USAGE = Refusal("Type {p}dispute [round] reason, in a few words.")
_HELP = phrase(
    "Type {p}dispute [round] reason to flag a round. Operators see its attempts with"
    " {p}audit [match] round, and rule with {p}award, {p}void, {p}adjust,"
    " {p}dismiss, {p}merge and {p}undo."
)


async def _dispute(context: CommandContext, request: Complaint) -> Response:
    place, player = context.channel.place, context.registered_player()
    # The round is fixed before the lock is taken, since play goes on while an import holds that.
    if (last := channel_history.last_closed_round(context.reader, place)) is None:
        return Refusal("No round has closed in {channel} yet.")
    number, reason = request.about(last.number, last.posed)
    async with context.store.exclusively():
        if player not in disputes.open_disputers(context.reader, last.match, number):
            handle = MatchHandle(context.moderation, place, last.match)
            handle.record([Disputed(number, player, Words(reason))])
            (handle.home or context.channel).news["disputes"] += 1
    return Reply(
        lambda tr: tr.text(
            "Round {round} of match {id} is flagged for the moderators.",
            round=number,
            id=last.match,
        ),
        acknowledges=True,
    )


COMMANDS = [
    Declaration(
        "dispute",
        _dispute,
        lambda context, text: complaint(text) or _USAGE,
        writes=True,
        limit_for=lambda context, request: Stored.COMPLAINT,
        usage="[round] reason",
        summary="Flag the last closed round, or another, for the moderators.",
        help=lambda tr: tr.text(_HELP),
        listed=40,
    )
]
