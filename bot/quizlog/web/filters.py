"""What is wrong with a page's filters, in the words of its form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from quizlog.web.visit import Malformed, Visit

_LABELS = {"game": "Game", "period": "Period", "since": "From", "until": "Until"}


class Mistake(NamedTuple):
    """A fault in some fields, and a link to the same page without it."""

    fields: tuple[str, ...]
    text: str
    remedy: str
    link: str


def mistakes(visit: Visit) -> list[Mistake]:
    return list(_unreadable(visit)) or list(_contradictory(visit))


def _unreadable(visit: Visit) -> Iterator[Mistake]:
    readings: dict[str, Callable[[], object]] = {
        "game": visit.game,
        "period": visit.period,
        "since": partial(visit.day, "since"),
        "until": partial(visit.day, "until"),
    }
    for name, read in readings.items():
        try:
            read()
        except Malformed as error:
            text = f"“{_LABELS[name]}” takes {error.expected}, not “{visit.text(name)}”."
            yield Mistake((name,), text, "Leave it out", visit.changed(**{name: None}))


def _contradictory(visit: Visit) -> Iterator[Mistake]:
    first, last = visit.day("since"), visit.day("until")
    if visit.period() and (first or last):
        text = "Choose a period or dates, not both."
        yield Mistake(("period",), text, "Use the dates", visit.changed(period=None))
    elif first and last and first > last:
        swapped = visit.changed(since=last, until=first)
        yield Mistake(("since", "until"), "“From” is after “Until”.", "Swap them", swapped)
