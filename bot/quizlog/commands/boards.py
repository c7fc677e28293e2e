"""What the commands about leaderboards share: the game that is meant, and a board as a line."""

from typing import Any

from quizlog.channels.playable import usual_first
from quizlog.commands.declaration import CommandContext
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Translator, quiet
from quizlog.games.registry import GAMES, started_by
from quizlog.history import channel_history
from quizlog.history.standings import Standing


def last_game(context: CommandContext) -> Game[Any, Any]:
    games = (game.name for game in usual_first(context.channel.config))
    return GAMES[channel_history.last_game(context.reader, context.channel.place, games)]


def game_and_rest(arguments: str) -> tuple[Game[Any, Any] | None, list[str]]:
    words = arguments.split()
    return next(filter(None, map(started_by, words)), None), [w for w in words if not started_by(w)]


def score(game: Game[Any, Any], standing: Standing) -> str:
    return f"{round(standing.score)}{game.scoring.unit}"


def entries(game: Game[Any, Any], best: list[Standing], tr: Translator) -> str:
    listed = " ".join(f"[{each.rank}. {quiet(each.player)} - {score(game, each)}]" for each in best)
    return listed or tr.text("nobody yet. {p}{start} starts a game.", start=game.start_command)
