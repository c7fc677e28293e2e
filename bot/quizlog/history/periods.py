"""Times in the site's time zone: spans of days, which begin at midnight, and times of day."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple, Self

PERIODS = ("day", "week", "month", "year", "all")


class Span(NamedTuple):
    """In milliseconds since 1970; None leaves that side open."""

    since: int | None = None
    before: int | None = None

    @classmethod
    def of(cls, since: datetime | None, before: datetime | None) -> Self:
        return cls(*(round(each.timestamp() * 1000) if each else None for each in (since, before)))

    @classmethod
    def of_days(cls, first: date | None, last: date | None, timezone: tzinfo) -> Self:
        after = last + timedelta(days=1) if last and last < date.max else None
        return cls.of(
            *(datetime.combine(day, time(), timezone) if day else None for day in (first, after))
        )

    @classmethod
    def of_period(cls, period: str, now: datetime) -> Self:
        """The current day, week, month or year where `now` is. A week begins on Monday."""
        today = now.date()
        first = {
            "day": today,
            "week": today - timedelta(days=today.weekday()),
            "month": today.replace(day=1),
            "year": today.replace(month=1, day=1),
            "all": None,
        }[period]
        assert now.tzinfo is not None
        return cls.of_days(first, None, now.tzinfo)


ALL_TIME = Span()


def time_of_day(moment: datetime | str, timezone: tzinfo | None) -> str:
    """To the millisecond. Text that is no time, as a server may give, is passed on as it is."""
    try:
        parsed = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        return f"{parsed.astimezone(timezone):%H:%M:%S.%f}"[:-3]
    except (ValueError, OverflowError):
        return str(moment)
