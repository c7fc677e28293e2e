"""Days, weeks, months, quarters and years, and their names. Weeks are those of ISO 8601."""

import re
from datetime import date, timedelta, tzinfo
from typing import NamedTuple, Self

from quizlog.history.periods import Span

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAYS = {"day": 1, "week": 7}
KINDS = (*_DAYS, *_MONTHS)

_NAME = re.compile(
    r"(?P<year>(?:19|[2-8]\d)\d\d)"
    r"(?:-?w(?P<week>\d\d?)|-?q(?P<quarter>\d)|-(?P<month>\d\d?)(?:-(?P<day>\d\d?))?)?",
    re.IGNORECASE | re.ASCII,
)


class Period(NamedTuple):
    """One of `KINDS`, and its first day."""

    kind: str
    first: date

    @classmethod
    def around(cls, kind: str, day: date) -> Self:
        if kind in _DAYS:
            return cls(kind, day - timedelta(days=day.weekday() % _DAYS[kind]))
        return cls(kind, date(day.year, day.month - (day.month - 1) % _MONTHS[kind], 1))

    @classmethod
    def named(cls, name: str) -> Self | None:
        """Such as 2030, 2030-Q4, 2030-12, 2030-W52 or 2030-12-31."""
        if not (found := _NAME.fullmatch(name)):
            return None
        year, kind = int(found["year"]), found.lastgroup or "year"
        try:
            if kind == "week":
                return cls(kind, date.fromisocalendar(year, int(found["week"]), 1))
            month = 3 * int(found["quarter"]) - 2 if kind == "quarter" else int(found["month"] or 1)
            return cls(kind, date(year, month, int(found["day"] or 1)))
        except ValueError:
            return None

    @property
    def name(self) -> str:
        first = self.first
        if self.kind == "quarter":
            return f"{first.year}-Q{first.month // 3 + 1}"
        patterns = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}
        return first.strftime(patterns[self.kind])

    @property
    def previous(self) -> Self:
        return self.around(self.kind, self.first - timedelta(days=1))

    @property
    def following(self) -> Self:
        days = _DAYS.get(self.kind) or 31 * _MONTHS[self.kind]
        return self.around(self.kind, self.first + timedelta(days=days))

    @property
    def last(self) -> date:
        return self.following.first - timedelta(days=1)

    def span(self, timezone: tzinfo) -> Span:
        return Span.of_days(self.first, self.last, timezone)
