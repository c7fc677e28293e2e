"""Reads a setting's value as people type it, with no quotes or brackets needed."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from quizlog.channels.refusals import Refused
from quizlog.channels.setting_keys import SettingKey
from quizlog.games.registry import GAMES, game_called
from quizlog.questions.categories import meant
from quizlog.text import shortened
from quizlog_config import timezones

MOST_ENTRIES = 30
_LONGEST_ENTRY = 100
_SWITCH = {"on": "true", "yes": "true", "off": "false", "no": "false"}
_ALL = ("all", "*")
_EMPTY_IS_ALL = ("categories", "levels")


def read(
    key: SettingKey,
    text: str,
    current: Any,
    banks: Collection[str],
    categories: Callable[[], Collection[str]],
) -> Any:
    """The value for `own_settings` to check. In a list, +ENTRY adds and -ENTRY takes away."""
    given = _unquoted(text.removeprefix("= "))
    if not key.is_list:
        word = given if isinstance(given, str) else text
        if key.name == "timezone":
            return _timezone(word)
        return _SWITCH.get(word.lower(), word) if "true" in key.choices() else word
    if isinstance(given, str) and (whole := _all_or_none(key, given.lower())) is not None:
        return whole
    known = categories() if key.name == "categories" else banks if key.is_bank else ()
    words = _split(key, given, known) if isinstance(given, str) else given
    if len(words) > MOST_ENTRIES or any(len(word) > _LONGEST_ENTRY for word in words):
        raise _too_long()
    entries = list(current) if words and words[0][:1] in "+-" else []
    if not current and words and words[0][:1] == "-" and key.name in _EMPTY_IS_ALL:
        current = entries = list(range(1, 6) if key.name == "levels" else known)
    for word in words:
        is_removal, bare = word.startswith("-"), word.lstrip("+-")
        # A category that is to go need not be in the bank any more.
        for entry in _entries(key, bare, current if is_removal and known else known):
            entries = [each for each in entries if str(each).lower() != str(entry).lower()]
            entries += [] if is_removal else [entry]
    if len(entries) > MOST_ENTRIES:
        raise _too_long()
    if words and not entries and key.name in (*_EMPTY_IS_ALL, "games"):
        raise Refused("That would leave nothing in {key}.", key=key.name)
    return entries


def _all_or_none(key: SettingKey, word: str) -> list[str] | None:
    """The list that such a word stands for. In a list of people or keys, empty is not all."""
    if word in _ALL and key.name == "games":
        return list(GAMES)
    is_empty = word == "none" or (word in _ALL and key.name in _EMPTY_IS_ALL)
    return [] if is_empty and not key.is_bank else None


def _too_long() -> Refused:
    return Refused(
        "A list takes up to {most} entries of up to {longest} characters.",
        most=MOST_ENTRIES,
        longest=_LONGEST_ENTRY,
    )


def _unquoted(text: str) -> str | list[str]:
    """What was typed as in the config file is read like that."""
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        # Quotes alone mark it, since a nick may begin with a bracket.
        if re.fullmatch(r"""["'].*["']|\[(?:[ 0-9,]*| *["'].*)\]""", text):
            value = tomllib.loads(f"value = {text}")["value"]
            return list(map(str, value)) if isinstance(value, list) else str(value)
    return text


def _split(key: SettingKey, text: str, known: Collection[str]) -> list[str]:
    """A category's name may hold spaces and commas."""
    if key.name == "categories" and meant(text.lstrip("+-"), known):
        return [text]
    is_by_comma = "," in text and key.name == "categories"
    text = re.sub(r"(?i)\b1 vs 100\b", "1vs100", text) if key.name == "games" else text
    return [word.strip() for word in re.split("," if is_by_comma else "[, ]", text) if word.strip()]


def _entries(key: SettingKey, word: str, known: Collection[str]) -> list[Any]:
    if key.name == "levels" and (span := re.fullmatch("([1-5])(?:[-–]([1-5]))?", word)):
        low, high = sorted((int(span[1]), int(span[2] or span[1])))
        return list(range(low, high + 1))
    if key.name == "games" and (game := game_called(word)):
        return [game.name]
    if key.name == "categories":
        return [_category(word, known)]
    return [next((name for name in known if name.lower() == word.lower()), word)]


def _category(word: str, known: Collection[str]) -> str:
    if len(fitting := meant(word, known)) == 1:
        return fitting[0]
    if not known:
        raise Refused("There are no categories to choose from.")
    close = fitting or difflib.get_close_matches(word.title(), list(known)[:500], n=1)
    values = {"value": shortened(word, 60), "takes": shortened(", ".join(close or known), 280)}
    if close:
        raise Refused("There is no category {value}. Did you mean {takes}?", **values)
    raise Refused("There is no category {value}. Choose from: {takes}", **values)


def _timezone(word: str) -> str:
    if known := timezones.listed(word):
        return known
    raise Refused(
        "There is no time zone {value}. Type one such as {zone}.",
        value=shortened(word, 60),
        zone=timezones.nearest(word[:60]) or "Europe/Berlin",
    )
