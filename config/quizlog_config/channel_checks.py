"""Checks the channel settings whose types do not say all, and gives each its one spelling."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from quizlog_config import checking, schedule_times, timezones
from quizlog_config.channel_settings import ChannelSettings, ScheduledStart
from quizlog_config.checking import Key, Mistake
from quizlog_config.values import Section

ALIAS_WORD = re.compile(r"\w[\w-]{0,19}")
_ALIAS_MEANING = re.compile(r"[^\w\s]{0,3}(\w+)( [^\x00-\x1f]{1,60})?")


def checked(
    typed: Mapping[str, Any], sections: Mapping[str, type[Section]], key: Key
) -> dict[str, Any]:
    """`typed` is one layer's settings, each of the right type."""
    found = dict(typed)
    for name, value in typed.items():
        place = (*key, name)
        match name:
            case "games" if not value:
                raise Mistake(place, "name at least one game, or leave this out for all")
            case "games":
                found[name] = _among(value, sections, place)
            case "locked":
                found[name] = _among(value, _lockable(sections), place)
            case "timezone":
                found[name] = timezones.checked(value, place).key
            case "aliases":
                found[name] = dict(_alias(word, each, place) for word, each in value.items())
            case "schedule":
                found[name] = _schedule(value, place)
    return found


def _among(given: tuple[str, ...], known: Collection[str], key: Key) -> tuple[str, ...]:
    for word in given:
        if word.lower() not in known:
            raise Mistake(key, f'"{word}" is unknown; {checking.suggestion(word, known)}')
    return tuple(dict.fromkeys(map(str.lower, given)))


def _lockable(sections: Mapping[str, type[Section]]) -> list[str]:
    """What `locked` takes: a key, a whole game, or a game's key for one game or for all."""
    of_games = [(game, name) for game, each in sections.items() for name in each.__struct_fields__]
    bare = dict.fromkeys(name for _, name in of_games)
    return [*ChannelSettings.__struct_fields__, *sections, *bare, *map(".".join, of_games)]


def _alias(word: str, meaning: str, key: Key) -> tuple[str, str]:
    if not ALIAS_WORD.fullmatch(word):
        raise Mistake((*key, word), "an alias is one word of up to 20 letters, with no prefix")
    if not (found := _ALIAS_MEANING.fullmatch(" ".join(meaning.split()))):
        raise Mistake((*key, word), 'expected a command, such as "trivia 20", or "off"')
    return word.lower(), found[1].lower() + (found[2] or "")


def _schedule(entries: tuple[ScheduledStart, ...], key: Key) -> tuple[ScheduledStart, ...]:
    found: dict[str, ScheduledStart] = {}
    for entry in entries:
        try:
            when = str(schedule_times.parse(entry.when))
        except ValueError:
            problem = f'expected a time such as {schedule_times.FORMS}, not "{entry.when}"'
            raise Mistake((*key, "when"), problem) from None
        if when in found:
            raise Mistake((*key, "when"), f'"{when}" is given twice')
        found[when] = ScheduledStart(when=when, start=" ".join(entry.start.split()))
    return tuple(found.values())
