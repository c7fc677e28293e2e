"""What an alias may stand for. It is limited, since whoever types one may not know what it does."""

from collections.abc import Mapping
from typing import Any

from quizlog.commands.declaration import Declaration, Right
from quizlog.games.engine.translator import Refusal
from quizlog.games.registry import started_by
from quizlog_config.channel_settings import OFF

BEYOND_THE_CHANNEL = Refusal("An alias cannot stand for what only moderators may do.")


def objection(declarations: Mapping[str, Declaration[Any]], meaning: str) -> Refusal | None:
    if meaning == OFF:
        return None
    name, _, fixed = meaning.partition(" ")
    if (declaration := declarations.get(name)) is None:
        return Refusal("There is no command {name}. {p}help lists them.", name=name)
    if declaration.right is Right.MODERATOR:
        return BEYOND_THE_CHANNEL
    if fixed and declaration.writes and not (name == "start" or started_by(name)):
        return Refusal("An alias of {name} cannot have words after it.", name=name)
    return None
