"""A channel's settings as the fields of a form, each with its value as `!set` would take it."""

import json
from collections.abc import Iterator
from typing import Any

from quizlog.channels import own_settings, playable, setting_keys
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.setting_keys import KEYS, SettingKey
from quizlog.console_messages import SettingField
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import phrase
from quizlog.games.registry import GAMES
from quizlog.text import shortened

OPERATORS_FILES = phrase("the operator's files")


def fields(directory: ChannelDirectory, place: Place, by_operator: bool) -> Iterator[SettingField]:
    now, own = directory.applied(place), directory.record(place).settings
    settings, layers = now.config.settings, now.layers
    aliases = (setting_keys.called(f"aliases.{word}")[0] for word in settings.aliases)
    for key in (*KEYS.values(), *aliases):
        is_played = key.game is None or key.game in settings.games
        if key.name == "aliases" or not is_played:
            continue
        value = own_settings.value_of(layers, key)
        # The paths of the bot's machine are not for owners.
        is_file = key.is_bank and not all(each in layers.banks for each in value)
        yield SettingField(
            key.name,
            GAMES[key.game].title if key.game else "",
            OPERATORS_FILES if is_file else _typed(key, value),
            key.about.meaning,
            "a command, or off" if key.alias else takes(directory, place, key, by_operator),
            tuple(layers.banks if key.is_bank else key.choices()),
            not by_operator and key.is_locked(settings.locked),
            key.name in own,
        )


def takes(directory: ChannelDirectory, place: Place, key: SettingKey, by_operator: bool) -> str:
    now = directory.applied(place)
    if key.name == "categories":
        return shortened(
            ", ".join(["all", *playable.categories(now.config, directory.library)]), 500
        )
    return shortened(own_settings.takes(now.layers, key, by_operator), 500)


def worded(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{word}: {meaning}" for word, meaning in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


def nothing(name: str) -> str:
    """What an empty value of that key means."""
    return "all" if name in ("categories", "levels") else "none"


def _typed(key: SettingKey, value: Any) -> str:
    if key.is_list and any("," in str(each) for each in value):
        return json.dumps(value, ensure_ascii=False)
    return worded(value) or nothing(key.name) * key.is_list
