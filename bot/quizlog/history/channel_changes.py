"""All that was ever changed in a channel, and by whom."""

import json
from typing import Any

from quizlog.eventlog import channel_events as facts
from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Place
from quizlog.history.matches import iso, moment
from quizlog.history.people import ANONYMOUS
from quizlog_storage.reader import Reader

KEYS = ("at", "network", "channel", "by", "via", "change")


def changes(reader: Reader, place: Place) -> list[dict[str, Any]]:
    """As JSON values, the oldest first."""
    found: list[dict[str, Any]] = []
    for row, event in decoded(reader.rows(facts.stream_of(place))):
        if isinstance(event, facts.PersonListed):
            if event.personal and found and found[-1].get("key") == event.key:
                found[-1]["value"].append(event.personal.entry)
            continue
        head = {"at": iso(moment(row.at)), **place._asdict(), "type": row.type}
        found.append(head | _author(event) | _terms(event))
    return [each | {"change": _in_words(each)} for each in found]


def _author(event: object) -> dict[str, Any]:
    if not isinstance(event, facts.Change) or event.via == "bot":
        return {"by": None, "via": "bot"}
    return {"by": event.personal.by if event.personal else ANONYMOUS, "via": event.via}


def _terms(event: object) -> dict[str, Any]:
    if not isinstance(event, facts.ChannelEvent):
        return {"unreadable": True}
    own = set(event.__struct_fields__) - set(facts.Change.__struct_fields__)
    return {name: getattr(event, name) for name in event.__struct_fields__ if name in own}


def _in_words(change: dict[str, Any]) -> str:
    match change:
        case {"status": status, "why": why}:
            return status if status == why else f"{status} ({why})"
        case {"partner": partner, "wanted": wanted}:
            return f"agreed to link with {partner}" if wanted else f"unlinked {partner}"
        case {"key": key, "value": None}:
            return f"unset {key}"
        case {"key": key, "value": value}:
            return f"{key} = {json.dumps(value, ensure_ascii=False)}"
        case {"when": when, "start": start, "skipped": str(cause)}:
            return f"skipped {start} of {when}: {cause}"
        case {"when": when, "start": start, "started": match_id}:
            return f"started {start} of {when} as match {match_id}"
        case {"when": when, "start": start}:
            return f"scheduled {start} for {when}" if start else f"unscheduled {when}"
    return "cannot be read"
