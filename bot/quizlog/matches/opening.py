"""A match's first event, with the settings that it keeps."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from quizlog.games.engine.events import MatchStarted, Place, PlayerId
from quizlog.games.engine.game import Game
from quizlog_config.channel_settings import ChannelConfig


def first_event(
    game: Game[Any, Any], home: ChannelConfig, places: Sequence[Place], starter: PlayerId | None
) -> MatchStarted:
    section, house = home.games[game.name], home.settings
    return MatchStarted(
        game.name,
        *places[0],
        starter,
        {key: each for key, each in asdict(house).items() if key not in house.NOT_OF_MATCHES},
        # The paths of banks belong to the machine, and a replay has no use for them.
        {key: each for key, each in asdict(section).items() if key not in section.BANKS},
        game.scoring.name,
        tuple(places[1:]),
    )
