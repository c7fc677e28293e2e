"""`!report`: a player flags a bad question for the moderators."""

from quizlog.channels.allowances import Stored
from quizlog.commands.arguments import Complaint, complaint
from quizlog.commands.declaration import (
    CommandContext,
    Declaration,
    Reply,
    Response,
)
from quizlog.games.engine.events import Words
from quizlog.games.engine.ruling_events import Reported
from quizlog.games.engine.translator import Refusal
from quizlog.history import channel_history, reports
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.question_ruling import drawn

_USAGE = Refusal("Type {p}report [round] and what is wrong with the question, in a few words.")


async def _report(context: CommandContext, request: Complaint) -> Response:
    player = context.registered_player()
    # The round is fixed before the lock is taken, since play goes on while an import holds that.
    if not (latest := _last_asked(context)):
        return Refusal("No question has been asked in {channel} yet.")
    match_id, asked = latest
    number, reason = request.about(asked, asked)
    async with context.store.exclusively():
        _, key = drawn(context.reader, match_id, number)
        if player not in reports.open_reporters(context.reader, match_id, number):
            handle = MatchHandle(context.moderation, context.channel.place, match_id)
            home = handle.home or context.channel
            file, line = home.decks.origin(handle.game, key) or (None, None)
            handle.record([Reported(number, player, key, file, line, Words(reason))])
            home.news["reports"] += 1
    return Reply(
        lambda tr: tr.text(
            "Thanks. The question of round {round} of match {id} is reported.",
            round=number,
            id=match_id,
        ),
        acknowledges=True,
    )


def _last_asked(context: CommandContext) -> tuple[str, int] | None:
    """The match and round of the last question that the channel has seen, not a queued one."""
    place = context.channel.place
    for match_id in channel_history.last_with_rounds(context.reader, place, 2):
        handle = MatchHandle(context.moderation, place, match_id)
        for each in (handle.state.round, handle.state.previous_round):
            if each and each.asked_at is not None:
                return match_id, each.number
    return None


COMMANDS = [
    Declaration(
        "report",
        _report,
        lambda context, text: complaint(text) or _USAGE,
        writes=True,
        limit_for=lambda context, request: Stored.COMPLAINT,
        usage="[round] reason",
        summary="Flag the current or last question as wrong or unfair."
        " Send it privately if your reason gives the answer away.",
        listed=50,
    ),
]
