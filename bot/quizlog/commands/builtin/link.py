"""`!link` and `!unlink`: channels agree to play Quiz night together."""

from functools import partial

from quizlog.channels import links, places
from quizlog.channels.allowances import Stored, share_key
from quizlog.channels.refusals import Refused
from quizlog.commands.declaration import (
    CommandContext,
    Declaration,
    Reply,
    Response,
    Right,
    as_typed,
)
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Translator, phrase
from quizlog.irc.outgoing import Urgency
from quizlog.text import shortened
from quizlog_config.links import parts_of

_ASKED = phrase("I have asked {place}. The link holds once an operator there agrees.")
_ASKS = phrase("The channel {place} asks to play Quiz night with you. An operator: {p}link {place}")
_LINKED = phrase("Linked with {place}: a Quiz night that starts in either is played in both.")
_UNLINKED = phrase("There is no link with {place} any more. A match that is running goes on.")
_MOST_LISTED = 10


def _named(context: CommandContext, typed: str) -> Place:
    network, channel = parts_of(typed) or ("", "")
    if not channel:
        raise Refused(
            "Name the channel as #channel, or as network/#channel. This one is {place}.",
            place=context.channel.place,
        )
    network = network or context.channel.network
    names = context.directory.networks
    network = next((name for name in names if name.lower() == network.lower()), network)
    return places.named(context.moderation.channels, network, channel)


async def _link(context: CommandContext, typed: str) -> Response:
    if not typed:
        return Reply(partial(_list, context))
    own, other = context.channel.place, _named(context, typed)
    if other == own:
        raise Refused("That is this channel.")
    if other not in context.moderation.channels or context.directory.is_visit(other):
        raise Refused("I am not in {named}.", named=shortened(str(other), 80))
    is_agreed = await links.agree(context.directory, own, other, context.maker())
    return _tell_both(context, other, *((_LINKED, _LINKED) if is_agreed else (_ASKED, _ASKS)))


async def _unlink(context: CommandContext, typed: str) -> Response:
    directory, own = context.directory, context.channel.place
    partners = links.partners(directory, own)
    if not typed and len(partners) != 1:
        return Reply(partial(_list, context))
    other = _named(context, typed) if typed else partners[0]
    # The other channel is not told of a withdrawn request, or it could be flooded with those.
    is_news = own in links.wanted(directory, other)
    await links.end(directory, own, other, context.maker())
    return _tell_both(context, other, _UNLINKED, _UNLINKED if is_news else None)


def _tell_both(context: CommandContext, other: Place, here: str, there: str | None) -> Reply:
    own, partner = context.channel, context.moderation.channels.get(other)
    # So that nobody can flood another channel by asking again and again.
    may_tell = there is not _ASKS or own.allowances.take_sign(f"link {other}", context.person)
    if partner and there and may_tell:
        text = partner.output.translator().text(there, place=own.place)
        partner.output.say(text, Urgency.ASIDE, share_key(context.person))
    return Reply(lambda tr: tr.text(here, place=other), acknowledges=True)


def _list(context: CommandContext, tr: Translator) -> str:
    directory, own = context.directory, context.channel.place
    partners = links.partners(directory, own)
    groups = {
        phrase("Linked with: {places}."): partners,
        phrase("Asked, with no answer yet: {places}."): [
            each for each in links.wanted(directory, own) if each not in partners
        ],
        phrase("Asking for a link: {places}."): [
            each for each in links.wanted_by(directory, own) if each not in partners
        ],
    }
    parts = [
        tr.text(line, places=", ".join(map(str, some[:_MOST_LISTED])))
        for line, some in groups.items()
        if some
    ]
    usage = tr.text(
        "This channel is {place}. {p}link network/#channel asks for a link or agrees to one,"
        " and {p}unlink network/#channel ends it.",
        place=own,
    )
    return " ".join([*parts, usage])


COMMANDS = [
    Declaration(
        "link",
        _link,
        as_typed,
        right=Right.CHANNEL_OPERATOR,
        writes=True,
        limit_for=lambda context, typed: Stored.SETTING if typed else None,
        takes_channel=True,
        usage="[network/#channel]",
        summary="Ask another channel to play Quiz night together, or agree. Alone, list the links.",
        listed=75,
    ),
    Declaration(
        "unlink",
        _unlink,
        as_typed,
        right=Right.CHANNEL_OPERATOR,
        writes=True,
        limit_for=lambda context, typed: Stored.SETTING,
        takes_channel=True,
        usage="[network/#channel]",
        summary="End a link with another channel, or turn down its request.",
    ),
]
