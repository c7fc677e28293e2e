"""What all commands that make a ruling share."""

from typing import Any

from quizlog.channels.allowances import Stored, share_key
from quizlog.commands.declaration import CommandContext, Right
from quizlog.moderation import rulings
from quizlog.moderation.request import RulingRequest


def right_for(context: CommandContext, request: RulingRequest) -> Right:
    is_beyond = request.reaches_beyond(context.moderation, context.channel.name)
    return Right.MODERATOR if is_beyond else Right.CHANNEL_OPERATOR


def limit_for(context: CommandContext, request: RulingRequest) -> Stored | None:
    return None if context.channel.is_moderator(context.person) else Stored.RULING


async def make(context: CommandContext, request: RulingRequest) -> dict[str, Any]:
    if context.principal is None:
        return await rulings.rule(context.moderation, request, None)
    moderator, asker = context.registered_player(), share_key(context.person)
    return await rulings.rule(context.moderation, request, moderator, asker)
