"""A channel's settings as the fields of a form, each with its value as `!set` would take it."""

import json
from collections.abc import Iterator
from typing import Any

from quizlog.channels import own_settings, setting_keys, setting_wording
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.setting_keys import KEYS, SettingKey
from quizlog.console_messages import SettingField
from quizlog.games.engine.events import Place
from quizlog.games.registry import GAMES


def fields(directory: ChannelDirectory, place: Place, by_operator: bool) -> Iterator[SettingField]:
    now, own = directory.applied(place), directory.record(place).settings
    settings, layers = now.config.settings, now.layers
    aliases = (setting_keys.called(f"aliases.{word}")[0] for word in settings.aliases)
    for key in (*KEYS.values(), *aliases):
        is_played = key.game is None or key.game in settings.games
        if key.name == "aliases" or not is_played:
            continue
        value = own_settings.value_of(layers, key)
        is_file = key.is_bank and setting_wording.names_files(value, layers.banks)
        takes = setting_wording.takes(directory, place, key, by_operator)
        yield SettingField(
            key.name,
            GAMES[key.game].title if key.game else "",
            setting_wording.OPERATORS_FILES if is_file else _typed(key, value),
            key.about.meaning,
            "a command, or off" if key.alias else takes,
            tuple(layers.banks if key.is_bank else key.choices()),
            not by_operator and key.is_locked(settings.locked),
            key.name in own,
        )


def _typed(key: SettingKey, value: Any) -> str:
    if key.is_list and any("," in str(each) for each in value):
        return json.dumps(value, ensure_ascii=False)
    empty = setting_wording.word_for_empty(key.name) if key.is_list else ""
    return setting_wording.worded(value) or empty
