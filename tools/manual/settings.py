"""The page of settings, from the types, defaults and `ABOUT` of each table of the config."""

import json
from collections.abc import Iterator

from msgspec import inspect, structs

from quizlog.channels.setting_keys import SettingKey
from quizlog.games.registry import GAMES, SETTINGS
from quizlog_config.channel_settings import ChannelSettings
from quizlog_config.links import Link
from quizlog_config.settings import Server, Site
from quizlog_config.values import Section, Source
from tools.manual.markdown import Undescribed, described, document, table

_OPENING = """
# Settings

These are the keys of `quizlog.toml`. [The config file](config.md) explains how they are layered and
reloaded. Paths are relative to the file. Durations are in seconds, and may be fractions.

## The whole bot

These keys stand at the top of the file.
"""
_NETWORK = """
## A network

These go in `[networks.NAME]`, and [Networks](networks.md) says more about them. For channels with
`+k`, add `keys = { "#games" = "sesame" }`.
"""
_CHANNEL = """
## A channel

These go in `[defaults]` or a higher layer, and [owners](../owners.md) change them with `!set`. The
meanings are in the bot's own words, as `!settings KEY` gives them. If you leave out `games`,
`categories` or `levels`, all are used. If you leave out `timezone`, the bot's is used.
In the file, a list is a TOML array, and `aliases` is a table.
"""
_BANK = """
## An entry of a bank

`questions`, and each name under `[banks]`, is a [list of entries](banks.md). An entry is a path, or
a table with these keys. A game with no bank uses the starter bank in the channel's language.
"""
_LINK = """
## A link

Each `[links.NAME]` joins channels for [Quiz night](../quiz-night.md).
"""


def page() -> str:
    parts: list[tuple[str, type[Section]]] = [(_OPENING, Site), (_NETWORK, Server)]
    parts.append((_CHANNEL, ChannelSettings))
    for name, section in SETTINGS.items():
        parts.append((f"### {GAMES[name].title}\n\n`[defaults.{name}]`", section))
    parts += (_BANK, Source), (_LINK, Link)
    headings = "Key", "Default", "Meaning and values"
    return document(*(f"{text.strip()}\n\n{table(headings, rows(of))}" for text, of in parts))


def rows(section: type[Section], prefix: str = "") -> Iterator[tuple[str, str, str]]:
    for field in structs.fields(section):
        key, name = SettingKey(section, None, field.name, field.type), prefix + field.name
        meaning = described(name, key.about.meaning)
        yield f"`{name}`", _default(key, field), f"{meaning} {_values(key)}".strip()
        for inner in () if key.is_bank else _tables(inspect.type_info(field.type)):
            if inner.ABOUT:
                yield from rows(inner, f"{name}.")
            # A small table may be described by an example that has all its keys.
            elif missing := [k for k in inner.__struct_fields__ if k not in key.about.takes]:
                raise Undescribed(f"{name}.{missing[0]} has no description or example")


def _tables(shape: inspect.Type) -> Iterator[type[Section]]:
    if isinstance(shape, inspect.StructType) and issubclass(shape.cls, Section):
        yield shape.cls
    elif isinstance(shape, inspect.VarTupleType):
        yield from _tables(shape.item_type)
    elif isinstance(shape, inspect.UnionType):
        for each in shape.types:
            yield from _tables(each)


def _default(key: SettingKey, field: structs.FieldInfo) -> str:
    if field.required:
        return "Required"
    if file := key.section.BANKS.get(field.name):
        return f"`{file}`, if it exists"
    if isinstance(field.default, float):
        return f"`{field.default:g}`"
    has_value = isinstance(field.default, str | int | tuple) and field.default != ()
    return f"`{json.dumps(field.default)}`" if has_value else ""


def _values(key: SettingKey) -> str:
    if key.about.takes:
        return f"`{key.about.takes}`"
    if whole := key.limits(for_owners=False):
        low, high = key.limits(for_owners=True) or whole
        span = f"{low:g}-{high:.0f}"
        return span if (low, high) == whole else f"Owners: {span}"
    return "" if key.annotation is bool else ", ".join(f"`{each}`" for each in key.choices())
