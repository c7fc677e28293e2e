"""A channel's schedule: the starts of the config file, and those that were added from IRC."""

from typing import NamedTuple

from quizlog.history.channel_records import ChannelRecord
from quizlog_config import schedule_times
from quizlog_config.channel_settings import ChannelConfig
from quizlog_config.schedule_times import When


class Entry(NamedTuple):
    """One line of a schedule. No two have the same `when`."""

    when: When
    start: str
    # When it was added from IRC. None if it is the file's.
    added_at: float | None = None


def entries(config: ChannelConfig, record: ChannelRecord) -> list[Entry]:
    """The config file's entries, and then the others in the order in which they were added."""
    found = {
        each.when: Entry(schedule_times.parse(each.when), each.start)
        for each in config.settings.schedule
    }
    for when, own in record.schedule.items() if "schedule" not in config.settings.locked else ():
        found.setdefault(when, Entry(schedule_times.parse(when), *own))
    return list(found.values())
