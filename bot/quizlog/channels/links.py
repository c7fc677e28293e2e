"""Which channels play together: by the config, or because operators on both sides agreed."""

from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.channels.refusals import Refused
from quizlog.eventlog.channel_events import LinkChanged
from quizlog.games.engine.events import Place
from quizlog_config.links import MOST_CHANNELS

# Requests that wait for an answer count too.
MOST_LINKS = MOST_CHANNELS - 1


def listed(directory: ChannelDirectory, place: Place) -> list[Place]:
    groups = (group for group in directory.config.links.values() if place in group)
    others = (Place(*each) for group in groups for each in group if each != place)
    return list(dict.fromkeys(others))


def wanted(directory: ChannelDirectory, place: Place) -> list[Place]:
    return sorted(directory.record(place).links)


def wanted_by(directory: ChannelDirectory, place: Place) -> list[Place]:
    return sorted(other for other, record in directory.records.items() if place in record.links)


def partners(directory: ChannelDirectory, place: Place) -> list[Place]:
    agreed = (each for each in wanted(directory, place) if place in directory.record(each).links)
    return list(dict.fromkeys([*listed(directory, place), *agreed]))


async def agree(directory: ChannelDirectory, place: Place, other: Place, maker: Maker) -> bool:
    """Store that `place` wants the link. True if `other` wants it too."""
    async with directory.changing():
        if other in partners(directory, place):
            raise Refused("This channel is linked with {place} already.", place=other)
        if other in wanted(directory, place):
            raise Refused("I have asked {place} already.", place=other)
        if len(wanted(directory, place)) >= MOST_LINKS:
            raise Refused("A channel can have {most} links. {p}unlink ends one.", most=MOST_LINKS)
        await directory.commit(place, [maker.signed(LinkChanged(*place, other, True))])
        return other in partners(directory, place)


async def end(directory: ChannelDirectory, place: Place, other: Place, maker: Maker) -> None:
    """Withdraw the agreement of both sides, so that a new link needs both again."""
    async with directory.changing():
        if other in listed(directory, place):
            raise Refused("Only the bot's operator can end the link with {place}.", place=other)
        sides = [(place, other, maker), (other, place, Maker())]
        if not (sides := [each for each in sides if each[1] in wanted(directory, each[0])]):
            raise Refused("There is no link with {place}.", place=other)
        for own, partner, by in sides:
            await directory.commit(own, [by.signed(LinkChanged(*own, partner, False))])
