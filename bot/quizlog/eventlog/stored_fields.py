"""SQL that reads the fields of events, and is also right for rows of an earlier version."""

from msgspec.structs import replace

from quizlog.eventlog import codec
from quizlog.games.engine.events import Event
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_BLANK = Row(0, "", 0, 0, 0, "", 0, "", None, None, None, None, b"")


def may_hold(kind: type[Event], field: str, value: str | int) -> str:
    """A condition that spares decoding the rows of this type whose field is something else.

    It passes damaged rows and those of other versions, so the caller checks the decoded event.
    """
    return (
        f"coalesce(iif(version = {kind.VERSION} AND json_valid(data),"
        f" json_extract(data, '$.{field}') = {value!r}, NULL), true)"
    )


def upcast_events(reader: Reader) -> str:
    """A subquery like the table `events`, with each row in its newest version."""
    changed = ", ".join(f"'{kind.TYPE}'" for kind in codec.EVENT_TYPES if kind.VERSION > 1)
    if not changed:
        return "main.events"
    reader.define("upcast", _upcast_column)
    columns = (
        f"iif(type IN ({changed}), upcast('{name}', type, version, data, personal), {name}) {name}"
        if name in ("version", "data", "personal")
        else name
        for name in Row.__struct_fields__
    )
    return f"(SELECT {', '.join(columns)} FROM main.events)"


def _upcast_column(name: str, type_: str, version: int, data: str, personal: str | None) -> object:
    row = replace(_BLANK, type=type_, version=version, data=data, personal=personal)
    try:
        return getattr(codec.upcast(row), name)
    except codec.UnreadableEvent:
        # It stays unreadable, and what it holds is not passed on.
        return getattr(replace(row, data="", personal=None), name)
