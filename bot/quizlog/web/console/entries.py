"""The one shape of all that waits in the queue."""

from collections.abc import Mapping
from typing import NamedTuple

from quizlog.games.engine.events import Place

HIDDEN = "(hidden while the question is asked)"


class Action(NamedTuple):
    """A link or, with fields to fill its form, a button."""

    label: str
    to: str
    fields: Mapping[str, str] = {}


class Entry(NamedTuple):
    """One line of the queue. It holds nothing that a live round must hide."""

    kind: str
    id: str
    place: Place
    at: str | None = None
    who: str | None = None
    # What someone typed, and what the bot knows.
    said: str | None = None
    about: str | None = None
    match: str | None = None
    round: int | None = None
    actions: tuple[Action, ...] = ()
    evidence: tuple[Action, ...] = ()


def actions(address: str, *names: str) -> tuple[Action, ...]:
    return tuple(Action(name.title(), f"{address}/{name}") for name in names)
