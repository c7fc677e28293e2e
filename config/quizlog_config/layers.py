"""Channel settings: defaults, then the network's defaults, then the channel's overrides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from quizlog_config import checking
from quizlog_config.settings import ChannelConfig, ChannelSettings
from quizlog_config.values import STARTER, Section, Source

GameSections = Mapping[str, type[Section]]


def resolve(folder: Path, path: str) -> Path:
    return folder / Path(path).expanduser() if path.startswith("~/") else folder / path


@dataclass(frozen=True)
class Layers:
    """The channel and game settings merged so far, from which a channel's config is built."""

    sections: GameSections
    folder: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    games: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def under(self, layer: object, key: checking.Key) -> Self:
        """These settings with one more layer on top."""
        values = checking.table(layer, key)
        elsewhere = {
            name: f"it belongs to a game, as in {game}.{name}"
            for game, section in reversed(list(self.sections.items()))
            for name in section.__struct_fields__
        }
        settings = {
            **self.settings,
            **checking.fields(ChannelSettings, values, key, self.sections, elsewhere),
        }
        games = {
            game: {**self.games.get(game, {}), **self._game(game, values.get(game, {}), key)}
            for game in self.sections
        }
        return type(self)(self.sections, self.folder, settings, games)

    def channel(self, name: str, key: str | None = None) -> ChannelConfig:
        settings = ChannelSettings(**self.settings)
        games = {game: self._section(game, settings.language) for game in self.sections}
        return ChannelConfig(name, settings, games, key)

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
        banks = {
            setting: self._sources(getattr(section, setting), usual_file, language)
            for setting, usual_file in section.BANKS.items()
        }
        return replace(section, **banks)

    def _sources(
        self, given: tuple[Source, ...], usual_file: str | None, language: str
    ) -> tuple[Source, ...]:
        if not given:
            exists = usual_file and (self.folder / usual_file).is_file()
            starter = STARTER + (language if language == "de" else "en")
            given = (Source(path=usual_file if usual_file and exists else starter),)
        return tuple(
            replace(
                source,
                path=self._located(source.path),
                format=source.format and source.format.lower(),
            )
            for source in given
        )

    def _located(self, path: str) -> str:
        is_starter = path.lower().startswith(STARTER)
        return path.lower() if is_starter else str(resolve(self.folder, path))
