"""Channel settings: defaults, then the network's defaults, then the channel's overrides."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from msgspec import structs

from quizlog_config import channel_checks, checking
from quizlog_config.channel_settings import ChannelConfig, ChannelSettings
from quizlog_config.checking import Mistake
from quizlog_config.values import STARTER, Section, Source

GameSections = Mapping[str, type[Section]]

_STARTERS = (f"{STARTER}en", f"{STARTER}de", f"{STARTER}it")


def resolve(folder: Path, path: str) -> Path:
    return folder / Path(path).expanduser() if path.startswith("~/") else folder / path


@dataclass(frozen=True)
class Layers:
    """The channel and game settings merged so far, from which a channel's config is built."""

    sections: GameSections
    folder: Path
    # What channels may choose from, by name.
    banks: Mapping[str, tuple[Source, ...]]
    # The games' default question files that lay beside the config when it was read.
    # No later layer looks at the disk.
    usual_files: frozenset[str]
    settings: Mapping[str, Any]
    games: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @classmethod
    def lowest(cls, sections: GameSections, folder: Path, banks: object, timezone: str) -> Self:
        usual = (name for each in sections.values() for name in each.BANKS.values() if name)
        named = {
            _bank_name(name): _bank(name, given, folder)
            for name, given in checking.table(banks, ("banks",)).items()
        }
        return cls(
            sections,
            folder,
            named | {name: (Source(path=name),) for name in _STARTERS},
            frozenset(name for name in usual if (folder / name).is_file()),
            {"games": tuple(sections), "timezone": timezone},
        )

    def under(self, layer: object, key: checking.Key) -> Self:
        """These settings with one more layer on top."""
        values = checking.table(layer, key)
        elsewhere = {
            name: f"it belongs to a game, as in {game}.{name}"
            for game, section in reversed(list(self.sections.items()))
            for name in section.__struct_fields__
        }
        typed = checking.fields(ChannelSettings, values, key, self.sections, elsewhere)
        settings = {**self.settings, **channel_checks.checked(typed, self.sections, key)}
        if "aliases" in typed:
            settings["aliases"] = self.settings.get("aliases", {}) | settings["aliases"]
        games = {
            game: {**self.games.get(game, {}), **self._game(game, values.get(game, {}), key)}
            for game in self.sections
        }
        return replace(self, settings=settings, games=games)

    def channel(self, name: str, key: str | None = None) -> ChannelConfig:
        settings, games = self._applied
        zone = ZoneInfo(settings.timezone)
        return ChannelConfig(name, settings, games, zone, key, banks=self.banks)

    def bank_names(self, game: str, setting: str) -> tuple[str, ...]:
        """A game's bank setting as it was given: names from `[banks]`, or paths."""
        language = ChannelSettings(**self.settings).language
        return tuple(source.path for source in self._given(game, setting, language))

    @cached_property
    def _applied(self) -> tuple[ChannelSettings, Mapping[str, Section]]:
        """Made once, so that the many channels with no layer of their own share it."""
        settings = ChannelSettings(**self.settings)
        return settings, {game: self._section(game, settings.language) for game in self.sections}

    def _game(self, game: str, layer: object, key: checking.Key) -> dict[str, Any]:
        advice = f"it holds for every game, so move it up to [{checking.dotted(key)}]"
        return checking.fields(
            self.sections[game],
            checking.table(layer, (*key, game)),
            (*key, game),
            elsewhere=dict.fromkeys(ChannelSettings.__struct_fields__, advice),
        )

    def _section(self, game: str, language: str) -> Section:
        section = self.sections[game](**self.games.get(game, {}))
        banks = {setting: self._sources(game, setting, language) for setting in section.BANKS}
        return structs.replace(section, **banks)

    def _given(self, game: str, setting: str, language: str) -> tuple[Source, ...]:
        given: tuple[Source, ...] = self.games.get(game, {}).get(setting, ())
        usual_file = self.sections[game].BANKS[setting]
        is_there = usual_file in self.usual_files
        return given or (
            Source(path=usual_file if usual_file and is_there else STARTER + language),
        )

    def _sources(self, game: str, setting: str, language: str) -> tuple[Source, ...]:
        return tuple(
            source
            for given in self._given(game, setting, language)
            for source in self.banks.get(given.path) or [_located(given, self.folder)]
        )


def _bank_name(name: str) -> str:
    if not re.fullmatch(r"[\w-]{1,32}", name):
        raise Mistake(("banks", name), "a bank's name is one word of up to 32 letters and digits")
    return name


def _bank(name: str, given: object, folder: Path) -> tuple[Source, ...]:
    sources = checking.convert(given, tuple[Source, ...], ("banks", name))
    if not sources:
        raise Mistake(("banks", name), 'name its files, as in ["questions/film/"]')
    return tuple(_located(source, folder) for source in sources)


def _located(source: Source, folder: Path) -> Source:
    path = source.path
    path = path.lower() if path.lower().startswith(STARTER) else str(resolve(folder, path))
    return structs.replace(source, path=path, format=source.format and source.format.lower())
