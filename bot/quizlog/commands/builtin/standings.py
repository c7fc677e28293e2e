"""`!top` and `!stats`."""

from functools import partial
from typing import Any, NamedTuple

from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply, as_typed
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Refusal, Translator, phrase, quiet
from quizlog.games.registry import GAMES, game_called
from quizlog.history import channel_history, people, standings
from quizlog.history.periods import PERIODS, Span
from quizlog.history.standings import Career, Scope, Standing

_TOP_PLAYERS = 10
_PERIODS = {
    "day": phrase("today"),
    "week": phrase("this week"),
    "month": phrase("this month"),
    "year": phrase("this year"),
    "all": phrase("all time"),
}


class Top(NamedTuple):
    """Which leaderboard is wanted."""

    game: Game[Any, Any]
    period: str


def _parse_top(context: CommandContext, arguments: str) -> Top | Refusal:
    words = arguments.lower().split()
    periods = [word for word in words if word in PERIODS]
    topic = "".join(word for word in words if word not in PERIODS)
    game = game_called(
        topic or channel_history.last_game(context.reader, context.channel.place, GAMES)
    )
    if game is None or len(periods) > 1:
        return Refusal(
            "Type {p}top, then a game ({games}) and a period ({periods}) if you like.",
            games=", ".join(each.topic for each in GAMES.values()),
            periods=", ".join(PERIODS),
        )
    return Top(game, periods[0] if periods else "all")


def _top(context: CommandContext, top: Top) -> LookUp:
    scope = Scope(top.game.name, *context.channel.place, Span.of_period(top.period, context.now()))
    return LookUp(
        lambda reader: Reply(
            partial(_leaderboard, top, standings.top([reader], scope, _TOP_PLAYERS))
        )
    )


def _leaderboard(top: Top, best: list[Standing], tr: Translator) -> str:
    game, period = top
    entries = " ".join(
        f"[{each.rank}. {quiet(each.player)} - {round(each.score)}{game.scoring.unit}]"
        for each in best
    )
    nobody = tr.text("nobody yet. {p}{start} starts a game.", start=game.start_command)
    return tr.text(
        "Top of {game}, {period}: {entries}",
        game=game.title,
        period=tr.text(_PERIODS[period]),
        entries=entries or nobody,
    )


def _record(context: CommandContext, typed: str, tr: Translator) -> str:
    reader, wanted = context.reader, typed or context.player()
    found = people.called(reader, wanted, context.channel.network) if wanted else []
    for player in found:
        if careers := standings.careers(reader, player.counts_as):
            name = quiet(people.stored_name(reader, player.counts_as))
            games = " ".join(_career(career, tr) for career in careers)
            return tr.text("Statistics of {name}: {games}", name=name, games=games)
    if typed:
        return tr.text("I have no statistics under that name.")
    return tr.text("You have no statistics yet. {p}help lists the games.")


def _career(career: Career, tr: Translator) -> str:
    game, wins = GAMES[career.game], tr.plural("{n} win", "{n} wins", career.wins)
    parts = game.scoring.describe(tr, career.score, career.games, wins)
    parts += (
        tr.text(
            "level {level}: {right}/{asked}", level=each.level, right=each.right, asked=each.asked
        )
        for each in career.levels
    )
    return f"[{game.title}: {', '.join(parts)}]"


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "top",
        _top,
        _parse_top,
        usage="[game] [day|week|month|year|all]",
        summary="Show the channel's best: by points in Hint and Trivia, wins in 1 vs 100,"
        " and best per cent in Challenger.",
        listed=10,
    ),
    Declaration(
        "stats",
        lambda context, name: Reply(partial(_record, context, name)),
        as_typed,
        anywhere=True,
        usage="[name]",
        summary="Show your record or someone else's, for Challenger by level too.",
        listed=20,
    ),
]
