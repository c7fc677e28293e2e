"""Adds starts to a channel's schedule, and removes them."""

from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.channels.own_settings import locked_refusal
from quizlog.channels.refusals import Refused
from quizlog.channels.schedule_entries import Entry
from quizlog.eventlog.channel_events import ScheduleChanged
from quizlog.games.engine.events import Place
from quizlog_config.schedule_times import When

MOST_STARTS = 14


async def add(directory: ChannelDirectory, place: Place, entry: Entry, maker: Maker) -> None:
    async with directory.changing():
        if "schedule" in directory.applied(place).config.settings.locked:
            raise locked_refusal("schedule")
        present = directory.schedule(place)
        if clash := next((each for each in present if _coincide(each.when, entry.when)), None):
            raise Refused(
                "The schedule has {start} at that time: {when}.", start=clash.start, when=clash.when
            )
        if len(directory.record(place).schedule) >= MOST_STARTS:
            raise Refused("A schedule can have {most} starts.", most=MOST_STARTS)
        added = ScheduleChanged(*place, str(entry.when), entry.start)
        await directory.commit(place, [maker.signed(added)])


async def remove(directory: ChannelDirectory, place: Place, entry: Entry, maker: Maker) -> None:
    async with directory.changing():
        if entry.added_at is None:
            raise Refused("Only the bot's operator can remove that start.")
        if str(entry.when) in directory.record(place).schedule:
            await directory.commit(place, [maker.signed(ScheduleChanged(*place, str(entry.when)))])


def _coincide(one: When, other: When) -> bool:
    if one.once and other.once:
        return one == other
    days = ({each.once.weekday()} if each.once else {*each.weekdays} for each in (one, other))
    return one.at == other.at and bool(set.intersection(*days))
