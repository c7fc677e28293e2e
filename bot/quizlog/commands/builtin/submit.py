"""`!submit` puts a player's question before the moderators, and `!submissions` lists those."""

from collections.abc import Sequence
from typing import Any

from quizlog.channels.allowances import Stored
from quizlog.channels.refusals import Refused
from quizlog.commands.declaration import CommandContext, Declaration, Reply
from quizlog.commands.item_lists import list_command
from quizlog.eventlog.question_events import Proposal, QuestionSubmitted, stream_of
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.translator import Refusal, phrase
from quizlog.history import submissions
from quizlog.moderation import typed_questions
from quizlog.questions.model import Question
from quizlog.questions.review import gives_away

_MOST_OF_A_PLAYER = 5
_MOST_OF_A_CHANNEL = 100


def _parse(context: CommandContext, typed: str) -> Proposal | Refusal:
    if context.heard.channel is not None:
        return Refusal("Send that privately: /msg {bot} submit {channel} question : answer")
    text, colon, answers = typed.rpartition(" : ")
    if not colon:
        return Refusal("Type {p}submit question : answer, with | before any further answer.")
    try:
        proposal = Proposal(typed_questions.text(text), typed_questions.answers(answers))
    except Refused as refused:
        return refused.refusal
    if gives_away(Question(proposal.question, proposal.answers)):
        return Refusal("That question holds its own answer.")
    return proposal


async def _submit(context: CommandContext, proposal: Proposal) -> Reply:
    channel, player = context.channel, context.registered_player()
    async with context.store.exclusively():
        _require_room(submissions.waiting(context.reader, channel.place), player, proposal)
        number = submissions.next_number(context.reader)
        event = QuestionSubmitted(number, *channel.place, player, proposal)
        context.store.append(stream_of(channel.place), [event])
    channel.news["submissions"] += 1
    return Reply(
        lambda tr: tr.text(
            "Thanks. Your question waits for the moderators of {channel} as {id}.",
            id=submissions.id_of(number),
        ),
        privately=True,
        secret=True,
        acknowledges=True,
    )


def _require_room(waiting: Sequence[submissions.Stored], player: PlayerId, new: Proposal) -> None:
    """Refuses a repeat of the player's own only: a repeat of another's would give an answer."""
    own = [each for each in waiting if each.event.player == player]
    for each in own:
        if each.event.personal == new:
            raise Refused("That question of yours is waiting already, as {id}.", id=each.id)
    if len(own) >= _MOST_OF_A_PLAYER:
        raise Refused(
            "You have {most} questions waiting. Send more once the moderators have seen to them.",
            most=_MOST_OF_A_PLAYER,
        )
    if len(waiting) >= _MOST_OF_A_CHANNEL:
        raise Refused("Too many questions are waiting in {channel}. Try again another day.")


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "submit",
        _submit,
        _parse,
        writes=True,
        limit_for=lambda context, request: Stored.COMPLAINT,
        usage="question : answer",
        summary="In private, offer a question for the channel's bank. You cannot score on it.",
        listed=50,
    ),
    list_command(
        "submissions",
        phrase("Submitted questions waiting in {where}: {n}."),
        submissions.items,
        summary="List the questions that players have submitted.",
    ),
]
