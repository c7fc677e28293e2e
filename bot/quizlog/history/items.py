"""What waits for a moderator, in the one shape that every list of the queue has."""

import re
from typing import NamedTuple

_ID = re.compile(r"(?P<letter>[a-z])-(?P<number>[1-9][0-9]{0,17})", re.IGNORECASE)


class Item(NamedTuple):
    """A dispute, report, flag or the like. It holds nothing that a live round must hide."""

    id: str
    at: str
    channel: str
    who: str
    # None once erased, and while it is hidden.
    why: str | None
    match: str | None = None
    round: int | None = None
    # Such as the question that is reported.
    about: str | None = None


def item_id(letter: str, number: int) -> str:
    """The hyphen tells it from a round, which can be typed as D7."""
    return f"{letter}-{number}"


def number_of(letter: str, typed: str) -> int | None:
    """None unless it is an id with this letter."""
    found = _ID.fullmatch(typed)
    return int(found["number"]) if found and found["letter"].lower() == letter else None
