"""A setting's value, and the values that it takes, as IRC and the web console show them."""

from collections.abc import Collection
from typing import Any

from quizlog.channels import own_settings, playable
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.setting_keys import SettingKey
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import phrase
from quizlog.text import shortened

OPERATORS_FILES = phrase("the operator's files")


def takes(directory: ChannelDirectory, place: Place, key: SettingKey, by_operator: bool) -> str:
    """The values that the key takes in this channel."""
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


def word_for_empty(name: str) -> str:
    return "all" if name in ("categories", "levels") else "none"


def names_files(sources: list[str], banks: Collection[str]) -> bool:
    """Whether a bank setting has paths. Owners are shown `OPERATORS_FILES` in their place."""
    return not all(each in banks for each in sources)
