"""What the log holds in force for each channel, beyond the config file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from quizlog.eventlog import channel_events as facts
from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Place
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row, as_rows

_IN_FORCE = "SELECT e.* FROM channel_facts f CROSS JOIN events e USING (seq) {} ORDER BY seq"


class OwnValue(NamedTuple):
    """A setting that was changed from IRC or the shell."""

    value: Any
    by_operator: bool


class OwnStart(NamedTuple):
    """A start that was scheduled from IRC."""

    start: str
    since: float


@dataclass
class ChannelRecord:
    """One channel's status, settings and schedule. Times are seconds since 1970."""

    status: facts.Status | None = None
    since: float = 0.0
    invitation: facts.StatusChanged | None = None
    settings: dict[str, OwnValue] = field(default_factory=dict)
    # Both by `when`.
    schedule: dict[str, OwnStart] = field(default_factory=dict)
    last_reached: dict[str, date] = field(default_factory=dict)
    # Those that it has agreed to play with.
    links: set[Place] = field(default_factory=set)


def of_all(reader: Reader, keys: Sequence[str] = ()) -> dict[Place, ChannelRecord]:
    """Every channel's record. With `keys`, it has only the status and those settings."""
    topics = ["status", *(f"setting {key}" for key in keys)] if keys else []
    where = f"WHERE topic IN ({', '.join('?' * len(topics))})" if keys else ""
    return _read(reader, where, topics)


def of_one(reader: Reader, place: Place) -> ChannelRecord:
    found = _read(reader, "WHERE stream = ?", [facts.stream_of(place)])
    return found.get(place) or ChannelRecord()


def _read(reader: Reader, where: str, values: list[str]) -> dict[Place, ChannelRecord]:
    if not reader.has("channel_facts"):
        return {}
    records: dict[Place, ChannelRecord] = defaultdict(ChannelRecord)
    for row, event in decoded(as_rows(reader.query(_IN_FORCE.format(where), values))):
        if isinstance(event, facts.ChannelEvent):
            _apply(records[Place(event.network, event.channel)], row, event)
    return dict(records)


def _apply(record: ChannelRecord, row: Row, event: facts.ChannelEvent) -> None:
    match event:
        case facts.StatusChanged():
            record.status, record.since = event.status, row.at / 1000
            record.invitation = event if event.why == "invited" else record.invitation
        case facts.SettingChanged():
            record.settings[event.key] = OwnValue(event.value, event.via == "shell")
        case facts.PersonListed(personal=facts.Entry(entry)) if event.key in record.settings:
            record.settings[event.key].value.append(entry)
        case facts.ScheduleChanged(start=str(start)):
            record.schedule[event.when] = OwnStart(start, row.at / 1000)
        case facts.LinkChanged():
            record.links.add(event.partner)
        case facts.ScheduleReached():
            record.last_reached[event.when] = date.fromisoformat(event.day)
