"""The `when` of a schedule: how it is typed, and the moments that it stands for."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

FORMS = '"fri 20:00", "mon,wed 19:30", "daily 20:00" or "2030-12-31 20:00"'

_WEEK = tuple(range(7))
_DAY_NAMES = (
    ("monday", "montag", "lunedì", "lunedi"),
    ("tuesday", "dienstag", "martedì", "martedi"),
    ("wednesday", "mittwoch", "mercoledì", "mercoledi"),
    ("thursday", "donnerstag", "giovedì", "giovedi"),
    ("friday", "freitag", "venerdì", "venerdi"),
    ("saturday", "samstag", "sabato"),
    ("sunday", "sonntag", "domenica"),
)
_WHEN = re.compile(
    r"""(?:every\ |weekly\ |(?P<once>once\ ))?
    (?: (?P<date> 2[0-9]{3}-[0-9]{2}-[0-9]{2} ) | (?P<days> [^\W\d]+ (?:,\ ?[^\W\d]+)* ) )
    \ (?:at\ )? (?P<hour>[0-9]{1,2})
    (?: (?: [:.] (?P<minute>[0-9]{2}) )? \ ? (?P<half>[ap])m | [:.] (?P<exact>[0-9]{2}) )
    (?: \ (?P<rest>.+) )?""",
    re.VERBOSE | re.IGNORECASE,
)


class Occurrence(NamedTuple):
    """One start. Its local day names it, since that outlasts a change of clocks or time zone."""

    day: date
    utc: float


class When(NamedTuple):
    """A local time, on some days of each week or on one date."""

    at: time
    weekdays: tuple[int, ...] = ()
    once: date | None = None

    def __str__(self) -> str:
        names = ",".join(_DAY_NAMES[each][0][:3] for each in self.weekdays)
        return f"{self.once or ('daily' if self.weekdays == _WEEK else names)} {self.at:%H:%M}"

    def next_after(self, utc: float, zone: tzinfo) -> Occurrence | None:
        return next((each for each in self._around(utc, zone) if each.utc > utc), None)

    def latest_by(self, utc: float, zone: tzinfo) -> Occurrence | None:
        return max((each for each in self._around(utc, zone) if each.utc <= utc), default=None)

    def _around(self, utc: float, zone: tzinfo) -> Iterator[Occurrence]:
        """Nearby starts. A time that DST skips comes that much later, and one it repeats once."""
        today = datetime.fromtimestamp(utc, zone).date()
        near = (today + timedelta(days) for days in range(-8, 9))
        for day in [self.once] if self.once else near:
            if self.once or day.weekday() in self.weekdays:
                yield Occurrence(day, datetime.combine(day, self.at, zone).timestamp())


def leading(text: str, now: datetime | None = None) -> tuple[When, str] | None:
    """The time that a text begins with, and the rest. With `now`, it may be "tomorrow 20:00"."""
    found = _WHEN.fullmatch(" ".join(text.split()))
    try:
        return found and (_when(found, now), found["rest"] or "")
    except ValueError:
        return None


def parse(text: str) -> When:
    found = leading(text)
    if found is None or found[1]:
        raise ValueError(text)
    return found[0]


def _when(found: re.Match[str], now: datetime | None) -> When:
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    if half and not 1 <= hour <= 12:
        raise ValueError(hour)
    hour = hour % 12 + 12 * (half == "p") if half else hour
    at = time(hour, int(found["minute"] or found["exact"] or 0))
    if found["date"]:
        return When(at, once=date.fromisoformat(found["date"]))
    days = found["days"].lower().replace(" ", "")
    if now and days in ("today", "tomorrow"):
        return When(at, once=now.date() + timedelta(days == "tomorrow"))
    weekdays = _WEEK if days in ("daily", "day") else {*map(_weekday, days.split(","))}
    weekly = When(at, tuple(sorted(weekdays)))
    if not found["once"]:
        return weekly
    if not (now and now.tzinfo and (first := weekly.next_after(now.timestamp(), now.tzinfo))):
        raise ValueError(days)
    return When(at, once=first.day)


def _weekday(typed: str) -> int:
    """Raises `ValueError` unless it fits one day: "do" fits Donnerstag and domenica."""
    start = typed.removesuffix("s") if len(typed) > 3 else typed
    (day,) = (day for day in _WEEK if any(name.startswith(start) for name in _DAY_NAMES[day]))
    return day
