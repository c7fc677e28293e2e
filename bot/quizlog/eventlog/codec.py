"""Events as the log stores them."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from quizlog.eventlog.channel_events import CHANNEL_EVENTS
from quizlog.eventlog.ledger_events import LEDGER_EVENTS
from quizlog.eventlog.question_events import QUESTION_EVENTS
from quizlog.eventlog.season_events import SEASON_EVENTS
from quizlog.games.engine.disqualification_events import DISQUALIFICATION_EVENTS
from quizlog.games.engine.events import SHARED_EVENTS, Event, PlayerId
from quizlog.games.engine.ruling_events import RULING_EVENTS
from quizlog.games.registry import GAMES
from quizlog_storage.records import Entry, Row

EVENT_TYPES = (
    *SHARED_EVENTS,
    *RULING_EVENTS,
    *DISQUALIFICATION_EVENTS,
    *LEDGER_EVENTS,
    *CHANNEL_EVENTS,
    *QUESTION_EVENTS,
    *SEASON_EVENTS,
    *(kind for game in GAMES.values() for kind in game.events),
)

_BY_TYPE = {kind.TYPE: kind for kind in EVENT_TYPES}
_PERSONAL_TYPES = {
    kind: get_args(get_type_hints(kind)["personal"])[0]
    for kind in EVENT_TYPES
    if "personal" in kind.__struct_fields__
}
_encode = msgspec.json.Encoder(enc_hook=str).encode


class UnreadableEvent(Exception):
    """A row is damaged, or of a type or version that this program does not know."""

    def __init__(self, row: Row, cause: object) -> None:
        super().__init__(f"event {row.seq} ({row.type}) cannot be read: {cause}")


def to_entry(stream: str, event: Any, at: int, clock: float) -> Entry:
    subject = personal = None
    if type(event) in _PERSONAL_TYPES and event.personal is not None:
        subject, personal = event.subject, _encode(event.personal).decode()
        # sqlite3 is slow to bind a subclass of str.
        subject = subject and str(subject)
        event = replace(event, personal=None)
    data = _encode(event).decode()
    elapsed = round(clock * 1000)
    return Entry(stream, at, elapsed, event.TYPE, event.VERSION, data, subject, personal)


def from_row(row: Row) -> Event:
    kind = _BY_TYPE.get(row.type)
    if kind is None or row.version != kind.VERSION:
        row = upcast(row)
        kind = _BY_TYPE[row.type]
    try:
        event = msgspec.json.decode(row.data, type=kind, dec_hook=_player)
        if row.personal is None or kind not in _PERSONAL_TYPES:
            return event
        personal = msgspec.json.decode(row.personal, type=_PERSONAL_TYPES[kind])
    except msgspec.DecodeError as error:
        raise UnreadableEvent(row, error) from error
    return replace(event, personal=personal)


def upcast(row: Row) -> Row:
    """The row as the newest version of its event would be stored. Its hash no longer fits."""
    kind = _BY_TYPE.get(row.type)
    if kind is None or row.version not in range(1, kind.VERSION + 1):
        raise UnreadableEvent(row, f"this Quizlog does not know version {row.version} of it")
    if row.version == kind.VERSION:
        return row
    try:
        fields = msgspec.json.decode(row.data)
        if row.personal is not None:
            fields["personal"] = msgspec.json.decode(row.personal)
        for version in range(int(row.version), kind.VERSION):
            fields = kind.UPCASTS[version](fields)
        personal = fields.pop("personal", None)
        data, personal = _encode(fields).decode(), personal and _encode(personal).decode()
    except Exception as error:
        # The error's own text could quote a live answer, or something personal.
        cause = f"it does not fit version {row.version} ({type(error).__name__})"
        raise UnreadableEvent(row, cause) from error
    return replace(row, version=kind.VERSION, data=data, personal=personal or None)


def _player(kind: type, value: object) -> PlayerId:
    if not isinstance(value, str):
        raise TypeError("expected a player's id")
    return PlayerId(value)


Decoded = tuple[Row, Event | UnreadableEvent]


def decoded(rows: Iterable[Row]) -> Iterator[Decoded]:
    for row in rows:
        try:
            yield row, from_row(row)
        except UnreadableEvent as unreadable:
            yield row, unreadable
