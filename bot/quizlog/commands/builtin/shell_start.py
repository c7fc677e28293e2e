"""What `quizlog start` asks of the running bot."""

from typing import Any

from quizlog.channels.refusals import Refused
from quizlog.commands.channel_requests import ChannelRequest
from quizlog.commands.declaration import CommandContext, Declaration, Right
from quizlog.games.engine.translator import ENGLISH, Refusal
from quizlog.matches import start_orders
from quizlog.matches.start_queue import Outcome
from quizlog.remote import Denied


class ShellStart(ChannelRequest, frozen=True):
    """`quizlog start`."""

    start: str


async def _start(context: CommandContext, request: ShellStart) -> dict[str, Any]:
    place = request.place(context.directory)
    channel = context.moderation.channels.get(place)
    if channel is None or not channel.output.audible:
        raise Denied(f"the bot is not in {place.channel} on {place.network}, or is muted there")
    if not context.store.is_ready:
        raise Denied("play is paused, since the log cannot be written just now")
    order = start_orders.read(request.start, channel.config, context.directory.library)
    if waiting := context.starts.already_waiting(channel):
        raise Denied(ENGLISH.text(waiting.message, channel=place.channel, **waiting.values))
    outcomes: list[Outcome] = []
    is_waiting = context.starts.order(channel, order.game, order.command, outcomes.append)
    match_id = None if is_waiting else outcomes[0]
    if isinstance(match_id, Refusal):
        raise Refused(match_id.message, **match_id.values)
    if not (is_waiting or match_id):
        raise Denied("the match failed at its start; the bot's messages say why")
    await context.store.committed()
    status = "waiting" if is_waiting else "started"
    return {**place._asdict(), "game": order.game.name, "status": status, "match": match_id}


COMMANDS = [
    Declaration("shell start", _start, socket=("start", ShellStart), right=Right.BOT_OPERATOR),
]
