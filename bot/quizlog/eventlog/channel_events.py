"""The events of a channel's own stream: its invitation, settings, schedule and links."""

from typing import Any, Literal

from quizlog.eventlog import streams
from quizlog.games.engine.events import Event, Place, PlayerId, Record

Status = Literal["waiting", "active", "left", "refused"]
Why = Literal[
    "invited",
    "approved",
    "added",
    "parted",
    "kicked",
    "empty",
    "removed",
    "expired",
    "refused",
    "allowed",
]
Door = Literal["irc", "web", "shell", "bot"]


def stream_of(place: Place) -> str:
    return streams.named("channel", *place)


class Author(Record, frozen=True):
    """The erasable part of a change: a nick with its address, or a user of the shell."""

    by: str
    address: str = ""


class ChannelEvent(Event, frozen=True):
    """Any event of a channel's stream."""

    network: str
    channel: str


class Change(ChannelEvent, frozen=True, kw_only=True):
    """Says who made it. Only someone on IRC is a player."""

    via: Door = "bot"
    player: PlayerId | None = None
    personal: Author | None = None


class StatusChanged(Change, frozen=True):
    """A channel that the config does not list is asked for, taken on, left or refused."""

    TYPE = "channel.status_changed"
    status: Status
    why: Why


class SettingChanged(Change, frozen=True):
    """With no value, the key is the config's again. A list of people follows as `PersonListed`."""

    TYPE = "channel.setting_changed"
    key: str
    value: Any = None


class Entry(Record, frozen=True):
    """The erasable part of `PersonListed`: a nick, an account or a mask."""

    entry: str


class PersonListed(ChannelEvent, frozen=True):
    """One entry of `moderators` or `ignore`, so that erasing one person leaves the others."""

    TYPE = "channel.person_listed"
    key: str
    personal: Entry | None = None


class ScheduleChanged(Change, frozen=True):
    """With no `start`, nothing starts at that time any more."""

    TYPE = "schedule.changed"
    when: str
    start: str | None = None


class LinkChanged(Change, frozen=True):
    """The channel wants to play with another, or no longer does. A link takes both sides."""

    TYPE = "channel.link_changed"
    partner: Place
    wanted: bool


class ScheduleReached(ChannelEvent, frozen=True):
    """What became of a scheduled start. It shares a transaction with its match's first events."""

    TYPE = "schedule.reached"
    when: str
    start: str
    # In the channel's time zone, as 2030-12-31.
    day: str
    started: str | None = None
    skipped: str | None = None


CHANNEL_EVENTS: tuple[type[ChannelEvent], ...] = (
    StatusChanged,
    SettingChanged,
    PersonListed,
    ScheduleChanged,
    LinkChanged,
    ScheduleReached,
)
