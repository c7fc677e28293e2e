"""Events as the log stores them."""

from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from quizlog.games.events import SHARED_EVENTS, Event, PlayerId
from quizlog.games.registry import GAMES
from quizlog.games.rulings import RULING_EVENTS
from quizlog.history.ledger import LEDGER_EVENTS
from quizlog_storage.records import Entry, Row

EVENT_TYPES = (
    *SHARED_EVENTS,
    *RULING_EVENTS,
    *LEDGER_EVENTS,
    *(kind for game in GAMES.values() for kind in game.events),
)

_BY_STORED_NAME = {(kind.TYPE, kind.VERSION): kind for kind in EVENT_TYPES}
_PERSONAL_TYPES = {
    kind: get_args(get_type_hints(kind)["personal"])[0]
    for kind in EVENT_TYPES
    if "personal" in kind.__struct_fields__
}
_encode = msgspec.json.Encoder(enc_hook=str).encode


class UnreadableEvent(Exception):
    def __init__(self, row: Row, cause: object) -> None:
        super().__init__(f"event {row.seq} ({row.type}) cannot be read: {cause}")


def to_entry(match_id: str, event: Any, at: int, clock: float) -> Entry:
    subject = personal = None
    if type(event) in _PERSONAL_TYPES and event.personal is not None:
        subject, personal = event.subject, _encode(event.personal).decode()
        # sqlite3 is slow to bind a subclass of str.
        subject = subject and str(subject)
        event = replace(event, personal=None)
    data = _encode(event).decode()
    elapsed = round(clock * 1000)
    return Entry(match_id, at, elapsed, event.TYPE, event.VERSION, data, subject, personal)


def from_row(row: Row) -> Event:
    kind = _BY_STORED_NAME.get((row.type, row.version))
    if kind is None:
        raise UnreadableEvent(row, f"this Quizlog does not know version {row.version} of it")
    try:
        event = msgspec.json.decode(row.data, type=kind, dec_hook=_player)
        if row.personal is None or kind not in _PERSONAL_TYPES:
            return event
        personal = msgspec.json.decode(row.personal, type=_PERSONAL_TYPES[kind])
    except msgspec.DecodeError as error:
        raise UnreadableEvent(row, error) from error
    return replace(event, personal=personal)


def _player(kind: type, value: object) -> PlayerId:
    if not isinstance(value, str):
        raise TypeError("expected a player's id")
    return PlayerId(value)
