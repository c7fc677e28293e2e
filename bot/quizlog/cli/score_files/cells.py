"""Reads a name and its points from the two cells of a row."""

import re
from typing import NamedTuple

from quizlog.questions.formats.records import Flaw, quote

MOST_POINTS = 10**12
SUM_LABEL = re.compile(r"(?:grand )?totals?:?|sum:?|summe:?|gesamt:?|totale:?", re.IGNORECASE)
NAME = re.compile(r"(?:(?:account|nick):)?[^\s,*?!@:#\"<>=;][^\s,*?!@:\"<>=;]{0,63}", re.I)
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3}){0,3})(?:(?!\2)[.,]0{1,2})?"
)
_EXPONENT = re.compile(r"[+-]?[0-9.,]+[eE][+-]?[0-9]+")
THREE_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")


class Listed(NamedTuple):
    """A name and its points, as read from one row of a score file."""

    # None in JSON and in a database.
    line: int | None
    name: str
    points: int


def read_score(line: int | None, name: str, amount: str, has_thousands: bool) -> Listed | Flaw:
    # Channel status marks come along when a list is pasted from a client.
    name, points = name.lstrip("@+%&~'"), points_in(amount, has_thousands)
    if not (NAME.fullmatch(name) or SUM_LABEL.fullmatch(name)):
        return Flaw(f"{quote(name)} is neither a nick nor account:NAME" if name else "has no name")
    if not amount:
        return Flaw(f"{quote(name)} has no points")
    if _EXPONENT.fullmatch(amount):
        return Flaw(f"{quote(name)} has {quote(amount)}, which may be rounded; save all its digits")
    if points is None:
        doubt = "; write it without a separator" if _GROUPED.fullmatch(amount) else ""
        return Flaw(f"{quote(name)} has {quote(amount)}, which is not a whole number{doubt}")
    if abs(points) > MOST_POINTS:
        return Flaw(f"{quote(name)} has more than the limit of {MOST_POINTS:,} points")
    return Listed(line, name, points)


def points_in(amount: str, has_thousands: bool) -> int | None:
    """`has_thousands`: 1.500 and 1,500 mean 1500. Without it they are no whole number."""
    amount = amount.replace("−", "-").removeprefix("'")
    if found := _WHOLE.fullmatch(amount):
        return int(found[1])
    if (found := _GROUPED.fullmatch(amount)) and (
        has_thousands or not THREE_DECIMALS.fullmatch(amount)
    ):
        return int(found[1].replace(found[2], ""))
    return None
