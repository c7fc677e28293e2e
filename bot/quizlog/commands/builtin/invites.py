"""`!part`, the moderators' commands for invitations, and `quizlog channels`."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal

from quizlog.channels import listing, membership, places
from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.commands.channel_requests import ChannelRequest
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Right, as_typed
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Refusal, Translator, phrase

Action = Literal["add", "approve", "remove", "refuse", "allow"]

_MOST_LISTED = 10
_ACTIONS: dict[Action, Callable[[ChannelDirectory, Place, Maker], Awaitable[None]]] = {
    "add": membership.add,
    "approve": membership.approve,
    "remove": lambda directory, place, maker: membership.leave(directory, place, "removed", maker),
    "refuse": membership.refuse,
    "allow": membership.allow,
}
_DONE = {
    "approve": phrase("Done: I join {named}."),
    "remove": phrase("Done: I stay out of {named}, until I am invited again."),
    "refuse": phrase("Done: I refuse {named} for good."),
}


class ShellChange(ChannelRequest, frozen=True):
    """`quizlog channels add`, and the like."""

    action: Action


async def _part(context: CommandContext, _: str) -> Reply:
    await membership.leave(context.directory, context.channel.place, "parted", context.maker())
    return Reply(
        lambda tr: tr.text("I have left {channel}. Its scores stay, should you invite me again."),
        privately=True,
        acknowledges=True,
    )


def _parse_part(context: CommandContext, text: str) -> str | Refusal:
    """Refuses `!part` before another bot's name or another channel, which is not meant for us."""
    own = "", context.channel.name, context.channel.client.nick.lower()
    return text if text.lower() in own else Refusal("Type only {p}part to have me leave {channel}.")


def waiting(directory: ChannelDirectory, network: str, tr: Translator) -> str:
    found = directory.unlisted(network, "waiting")
    if not found:
        return tr.text("No invitation is waiting.")
    entries = []
    for place in found[:_MOST_LISTED]:
        invitation = directory.record(place).invitation
        author = invitation and invitation.personal
        entries.append(f"[{place.channel}: {author.by if author else '…'}]")
    return tr.text(
        "Invitations waiting: {n}. {entries} Answer with {p}approve, {p}reject or {p}refuse"
        " and the channel.",
        n=len(found),
        entries=" ".join(entries),
    )


def _invites(context: CommandContext, _: str) -> Reply:
    word = partial(waiting, context.directory, context.channel.network)
    return Reply(word, privately=True, secret=True)


async def _decide(action: Action, context: CommandContext, text: str) -> Reply:
    directory, channel = context.directory, context.channel
    known = places.known(directory.config, directory.records)
    place = places.named(known, channel.network, text.split()[0], channel.irc.isupport.fold)
    await _ACTIONS[action](directory, place, context.maker())
    return Reply(
        lambda tr: tr.text(_DONE[action], named=place.channel),
        privately=True,
        secret=True,
        acknowledges=True,
    )


async def _from_shell(context: CommandContext, request: ShellChange) -> dict[str, Any]:
    place = request.place(context.directory)
    await _ACTIONS[request.action](context.directory, place, request.maker(context))
    return {**place._asdict(), "status": context.directory.record(place).status}


def _list(context: CommandContext, _: object) -> dict[str, Any]:
    return {"channels": listing.channels(context.directory.config, context.directory.records)}


def _decision(name: str, action: Action, summary: str = "") -> Declaration[str]:
    usage = Refusal("Type {p}{command} and the channel. {p}invites lists them.", command=name)
    return Declaration(
        name,
        partial(_decide, action),
        lambda context, text: text or usage,
        right=Right.MODERATOR,
        writes=True,
        anywhere=True,
        takes_channel=True,
        usage="#channel",
        summary=summary,
    )


# `approve.py` declares these names, which take a submission too.
ANSWERS = {"approve": _decision("approve", "approve"), "reject": _decision("reject", "remove")}
COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "part",
        _part,
        _parse_part,
        right=Right.OWNER,
        writes=True,
        summary="Have me leave a channel that invited me. Its scores and settings stay.",
        listed=55,
    ),
    Declaration(
        "invites",
        _invites,
        as_typed,
        right=Right.MODERATOR,
        anywhere=True,
        summary="List the invitations that wait for approval.",
        listed=80,
    ),
    _decision("refuse", "refuse", summary="Leave a channel, and take no invitation to it again."),
    Declaration(
        "channel status",
        _from_shell,
        socket=("membership", ShellChange),
        in_console=True,
        right_for=lambda context, request: (
            Right.MODERATOR if request.action in _DONE else Right.BOT_OPERATOR
        ),
        writes=True,
    ),
    Declaration("channels", _list, socket=("channels", dict), right=Right.BOT_OPERATOR),
]
