"""The keys that `!set` takes: the config's own, with a game's name before those of a game."""

import difflib
from collections.abc import Iterator
from typing import Any, NamedTuple, get_origin

import msgspec
from msgspec import inspect

from quizlog.channels.refusals import Refused
from quizlog.games.registry import SETTINGS, game_called
from quizlog.text import shortened
from quizlog_config.channel_checks import ALIAS_WORD
from quizlog_config.channel_settings import ChannelSettings
from quizlog_config.values import About, Section

# Stands for the banks of all games.
ALL_BANKS = "questions"

_SYNONYMS = {"bank": ALL_BANKS, "banks": ALL_BANKS, "lang": "language", "tz": "timezone"}
# Quicker play than this is no game, and would only fill the log.
_SHORTEST_PAUSE, _SHORTEST_WINDOW, _LONGEST_SECONDS = 1, 5, 3600


class SettingKey(NamedTuple):
    """One key. Each alias is a key of its own, such as `aliases.quiz`."""

    section: type[Section]
    game: str | None
    field: str
    annotation: Any
    alias: str | None = None

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.game, self.field, self.alias)))

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def about(self) -> About:
        return self.section.ABOUT.get(self.field, About(meaning=""))

    @property
    def is_bank(self) -> bool:
        return self.field in self.section.BANKS

    @property
    def is_list(self) -> bool:
        return get_origin(self.annotation) is tuple

    @property
    def is_above_zero(self) -> bool:
        return getattr(inspect.type_info(self.annotation), "gt", None) == 0

    @property
    def names_people(self) -> bool:
        return self.name in ChannelSettings.PEOPLE

    def is_locked(self, locked: tuple[str, ...]) -> bool:
        closed = {*locked, *ChannelSettings.FOR_OPERATOR}
        return not closed.isdisjoint((self.name, self.game, self.field))

    def limits(self, for_owners: bool) -> tuple[float, float] | None:
        """The lowest and highest value, if the key takes a number."""
        shape = inspect.type_info(self.annotation)
        if not isinstance(shape, inspect.IntType | inspect.FloatType):
            return None
        if for_owners and self.about.owners:
            return self.about.owners
        if for_owners and self.field.endswith("_seconds"):
            return _SHORTEST_PAUSE if shape.gt is None else _SHORTEST_WINDOW, _LONGEST_SECONDS
        return shape.ge or shape.gt or 0, shape.le or 0

    def choices(self) -> list[str]:
        """The words that the key takes, if it takes only one of a few."""
        return list(_words(inspect.type_info(self.annotation)))


def _words(shape: inspect.Type) -> Iterator[str]:
    if isinstance(shape, inspect.BoolType):
        yield from ("true", "false")
    elif isinstance(shape, inspect.LiteralType):
        yield from map(str, shape.values)
    elif isinstance(shape, inspect.UnionType):
        for each in shape.types:
            yield from _words(each)


_SECTIONS: dict[str | None, type[Section]] = {None: ChannelSettings}
_SECTIONS.update(SETTINGS.items())
KEYS = {
    key.name: key
    for game, section in _SECTIONS.items()
    for field in msgspec.structs.fields(section)
    if (key := SettingKey(section, game, field.name, field.type)).name != "schedule"
}


def called(typed: str) -> list[SettingKey]:
    """The key that was typed, or for `ALL_BANKS` every bank key. Refuses an unknown one."""
    first, _, rest = typed.lower().partition(".")
    if first == ALL_BANKS and not rest:
        return [key for key in KEYS.values() if key.is_bank]
    if first == "aliases" and ALIAS_WORD.fullmatch(rest):
        return [KEYS[first]._replace(annotation=str, alias=rest)]
    game = game_called(first) if rest else None
    name = (f"{game.name}.{rest}" if game else typed.lower()).replace("-", "_")
    if name in KEYS:
        return [KEYS[name]]
    if name == "schedule":
        raise Refused("The schedule is changed with {p}schedule add and {p}schedule remove.")
    if meant := _nearest(name):
        raise Refused(
            "There is no setting {key}. Did you mean {keys}?",
            key=shortened(typed, 40),
            keys=", ".join(meant),
        )
    raise Refused("There is no setting {key}. {p}settings lists them.", key=shortened(typed, 40))


def _nearest(name: str) -> list[str]:
    known = {each: [each] for each in KEYS} | {ALL_BANKS: [ALL_BANKS]}
    for key in KEYS.values():
        if key.game and key.field != ALL_BANKS:
            known.setdefault(key.field, []).append(key.name)
    close = difflib.get_close_matches(_SYNONYMS.get(name, name[:60]), known, n=1)
    return known[close[0]] if close else []
