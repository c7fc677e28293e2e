"""Takes on, leaves and refuses the channels that the config does not list."""

from quizlog.channels.directory import THE_BOT, ChannelDirectory, Maker
from quizlog.channels.refusals import Refused
from quizlog.eventlog.channel_events import Status, StatusChanged, Why
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.engine.translator import phrase
from quizlog.irc.events import Person
from quizlog.players.index import PlayerIndex

FULL = phrase("I am in as many channels as I can serve.")


def check_invitation(
    directory: ChannelDirectory, place: Place, inviter: Person, player: PlayerId | None
) -> None:
    server, status = directory.networks[place.network].server, directory.record(place).status
    if server.invites == "off":
        raise Refused(
            "I take no invitations. Ask whoever runs me to add {named}.", named=place.channel
        )
    if status == "refused":
        raise Refused("I may not join {named}.", named=place.channel)
    if status == "waiting" and server.invites == "approve":
        raise Refused("The invitation to {named} is waiting for a moderator.", named=place.channel)
    if status == "active" or directory.is_listed(place):
        raise Refused("I serve {named} already.", named=place.channel)
    others = [p for p in directory.unlisted(place.network, "active", "waiting") if p != place]
    if len(others) + len(directory.networks[place.network].channels) >= server.max_channels:
        raise Refused(FULL)
    # By address too, since a guest is another player under each nick.
    own = [
        other.channel
        for other in others
        if (invitation := directory.record(other).invitation)
        and invitation.personal
        and (invitation.player == player or invitation.personal.address == inviter.address)
    ]
    if len(own) >= server.max_invites:
        raise Refused(
            "You have invited me to as many channels as one person may: {most}.",
            most=server.max_invites,
        )


async def invite(
    directory: ChannelDirectory, place: Place, inviter: Person, players: PlayerIndex, status: Status
) -> None:
    async with directory.changing():
        check_invitation(directory, place, inviter, players.find(inviter.identity))
        await _store(directory, place, status, "invited", Maker.on_irc(inviter, players))


async def add(directory: ChannelDirectory, place: Place, maker: Maker) -> None:
    """For the bot's operator, so the limits on invitations and a refusal do not apply."""
    async with directory.changing():
        if _status(directory, place) == "active":
            raise Refused("I serve {named} already.", named=place.channel)
        await _store(directory, place, "active", "added", maker)


async def approve(directory: ChannelDirectory, place: Place, maker: Maker) -> None:
    async with directory.changing():
        if _status(directory, place) != "waiting":
            raise Refused("No invitation to {named} is waiting.", named=place.channel)
        await _store(directory, place, "active", "approved", maker)


async def leave(
    directory: ChannelDirectory, place: Place, why: Why, maker: Maker = THE_BOT
) -> None:
    """Also turns down an invitation that waits. Scores and settings stay."""
    async with directory.changing():
        if _status(directory, place) not in ("active", "waiting"):
            raise Refused("I am neither in {named} nor invited there.", named=place.channel)
        await _store(directory, place, "left", why, maker)


async def refuse(directory: ChannelDirectory, place: Place, maker: Maker) -> None:
    async with directory.changing():
        if _status(directory, place) != "refused":
            await _store(directory, place, "refused", "refused", maker)


async def allow(directory: ChannelDirectory, place: Place, maker: Maker) -> None:
    async with directory.changing():
        if _status(directory, place) != "refused":
            raise Refused("I do not refuse {named}.", named=place.channel)
        await _store(directory, place, "left", "allowed", maker)


def _status(directory: ChannelDirectory, place: Place) -> Status | None:
    if directory.is_listed(place):
        raise Refused(
            "The config file lists {named}, so only a change to that file can end it.",
            named=place.channel,
        )
    return directory.record(place).status


async def _store(
    directory: ChannelDirectory, place: Place, status: Status, why: Why, maker: Maker
) -> None:
    await directory.commit(place, [maker.signed(StatusChanged(*place, status, why))])
