"""The table `channel_facts`: for each topic of a channel, the events that are in force."""

from sqlite_utils import Database

from quizlog.eventlog import channel_events as facts
from quizlog_storage.records import Row


def changed(db: Database, row: Row, event: facts.ChannelEvent) -> None:
    match event:
        case facts.StatusChanged(why="approved"):
            # The request stays, since it says who invited the bot.
            _add(db, row, "status")
        case facts.StatusChanged():
            _replace(db, row, "status")
        case facts.SettingChanged():
            _replace(db, row, f"setting {event.key}", keeps=event.value is not None)
        case facts.PersonListed():
            _add(db, row, f"setting {event.key}")
        case facts.ScheduleChanged():
            _replace(db, row, f"schedule {event.when}", keeps=event.start is not None)
            _replace(db, row, f"reached {event.when}", keeps=False)
        case facts.LinkChanged():
            _replace(db, row, f"link {event.partner}", keeps=event.wanted)
        case facts.ScheduleReached():
            _replace(db, row, f"reached {event.when}")


def _replace(db: Database, row: Row, topic: str, keeps: bool = True) -> None:
    db.execute("DELETE FROM channel_facts WHERE stream = ? AND topic = ?", [row.match, topic])
    if keeps:
        _add(db, row, topic)


def _add(db: Database, row: Row, topic: str) -> None:
    db.execute("INSERT INTO channel_facts VALUES (?, ?, ?)", [row.match, topic, row.seq])
