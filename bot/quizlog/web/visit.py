"""One request as a page sees it: the open logs, and parameters that have been checked."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from quizlog.games.engine.game import Game
from quizlog.games.registry import GAMES, game_called
from quizlog.history import NotFound, matches
from quizlog.history.periods import PERIODS, Span
from quizlog_storage.reader import Reader

_MOST = 10**15


class Problem(Exception):
    """The message is for the visitor, and so names no file."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Malformed(Problem):
    """A parameter that cannot be read. A form words it by its own label."""

    def __init__(self, name: str, expected: str) -> None:
        super().__init__(HTTPStatus.BAD_REQUEST, f"The parameter “{name}” takes {expected}.")
        self.expected = expected


def missing(what: str) -> Problem:
    """What is not public gets the same answer as what is not there."""
    return Problem(HTTPStatus.NOT_FOUND, f"There is no such {what}.")


def not_one_of(name: str, known: Collection[str]) -> Malformed:
    return Malformed(name, f"one of {', '.join(known)}")


@dataclass(frozen=True)
class Visit:
    """Gives a page handler the open logs and the checked parameters of its request."""

    readers: list[Reader]
    parameters: Mapping[str, str]
    now: datetime
    public: bool

    @property
    def timezone(self) -> tzinfo:
        assert self.now.tzinfo is not None
        return self.now.tzinfo

    def match(self, name: str) -> matches.Summary:
        try:
            found = matches.find(self.readers, name)
        except NotFound:
            raise missing("match") from None
        if found.game not in GAMES:
            raise Problem(HTTPStatus.NOT_FOUND, "This Quizlog does not know that match's game.")
        return found

    def text(self, name: str) -> str | None:
        return self.parameters.get(name)

    def number(self, name: str, default: int, least: int = 1, most: int = _MOST) -> int:
        given = self.text(name)
        if given is None:
            return default
        if not (re.fullmatch(r"[0-9]{1,16}", given) and least <= int(given) <= most):
            upper = f"to {most}" if most < _MOST else "up"
            raise Malformed(name, f"a whole number from {least} {upper}")
        return int(given)

    def game(self) -> Game[Any, Any] | None:
        given = self.text("game")
        game = game_called(given) if given else None
        if given and not game:
            raise not_one_of("game", GAMES)
        return game

    def period(self) -> str | None:
        given = self.text("period")
        if given and given not in PERIODS:
            raise not_one_of("period", PERIODS)
        return given

    def day(self, name: str) -> date | None:
        given = self.text(name)
        try:
            return date.fromisoformat(given) if given else None
        except ValueError:
            raise Malformed(name, "a day such as 2027-01-31") from None

    def span(self) -> Span:
        first, last = self.day("since"), self.day("until")
        if not (period := self.period()):
            return Span.of_days(first, last, self.timezone)
        if first or last:
            raise Problem(HTTPStatus.BAD_REQUEST, "Give a period or dates, not both.")
        return Span.of_period(period, self.now)

    def changed(self, **changes: object) -> str:
        """A link to this same page, with some parameters set or, by None, left out."""
        merged = {**self.parameters, **changes}
        return "?" + urlencode({name: value for name, value in merged.items() if value is not None})
