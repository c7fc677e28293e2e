"""`!season`."""

from typing import Any

from quizlog.channels import season_lines
from quizlog.commands import board_periods, boards
from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Refusal, Translator, quiet
from quizlog.games.registry import GAMES, game_called
from quizlog.history import league, seasons, standings
from quizlog.history.league import LeagueRow
from quizlog_storage.reader import Reader

_LEADERS = 5


def _parse(context: CommandContext, arguments: str) -> Game[Any, Any] | Refusal:
    topic = "".join(arguments.lower().split())
    game = game_called(topic) if topic else boards.last_game(context)
    return game or Refusal(
        "Type {p}season, then a game ({games}) if you like."
        " {p}top last season shows the one before.",
        games=", ".join(each.topic for each in GAMES.values()),
    )


def _season(context: CommandContext, game: Game[Any, Any]) -> LookUp | Refusal:
    if (season := board_periods.running_season(context)) is None:
        return board_periods.NO_SEASONS
    seconds = season.before / 1000 - context.now().timestamp()
    closed = board_periods.closed_seasons(context)

    def find(reader: Reader) -> Reply:
        teams = league.table(reader, scope := season.scope(game.name))[:_LEADERS]
        best = standings.top([reader], scope, _LEADERS)
        past = (won for each in closed for won in seasons.of_season(reader, each))
        last = next((won for won in past if won.game == game.name and won.champions), None)

        def word(tr: Translator) -> str:
            text = tr.text(
                "Season {season} of {game}, {left}: {entries}",
                season=season.name,
                game=game.title,
                left=season_lines.time_left(seconds, tr),
                entries=_league(teams, tr) if teams else boards.entries(game, best, tr),
            )
            if last is None:
                return text
            values = {"season": last.season, "champions": season_lines.holders(last, tr)}
            return f"{text} {tr.text('Champion of {season}: [{champions}]', **values)}"

        return Reply(word)

    return LookUp(find)


def _league(teams: list[LeagueRow], tr: Translator) -> str:
    return " ".join(
        f"[{each.rank}. {quiet(each.team)} - {tr.plural('{n} win', '{n} wins', each.wins)},"
        f" {tr.plural('{n} point', '{n} points', each.points)}]"
        for each in teams
    )


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "season",
        _season,
        _parse,
        usage="[game]",
        summary="Show the season's table, the time left and the last champion.",
        listed=22,
    )
]
