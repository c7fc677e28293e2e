"""Finds a time zone by its name, as people type it."""

import difflib
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from quizlog_config.checking import Key, Mistake


def checked(name: str, key: Key) -> ZoneInfo:
    try:
        # The list of all zones is slow to make, and most names need none.
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        if known := listed(name):
            return ZoneInfo(known)
        problem = f'unknown time zone "{name}"; use a name such as "Europe/Berlin"'
        raise Mistake(key, problem) from None


def listed(typed: str) -> str | None:
    """Unlike `ZoneInfo`, this opens no file by the name that it is given."""
    return _zones().get(typed.lower().replace(" ", "_"))


def nearest(typed: str) -> str | None:
    """By the whole name, or by the city alone."""
    known = {name.rpartition("/")[2]: zone for name, zone in _zones().items()} | _zones()
    close = difflib.get_close_matches(typed.lower().replace(" ", "_"), known, n=1, cutoff=0.8)
    return known[close[0]] if close else None


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones())}
