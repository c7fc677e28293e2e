"""`!top`, `!rank` and `!stats`."""

from functools import partial
from typing import Any, NamedTuple

from quizlog.channels.playable import usual_first
from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply, as_typed
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Refusal, Translator, phrase, quiet
from quizlog.games.registry import GAMES, game_called, started_by
from quizlog.history import channel_history, people, personal_bests, standings
from quizlog.history.periods import PERIODS, Span
from quizlog.history.personal_bests import Bests
from quizlog.history.standings import Career, Rank, Scope, Standing
from quizlog_storage.reader import Reader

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
    game = game_called(topic) if topic else _last_game(context)
    if game is None or len(periods) > 1:
        return Refusal(
            "Type {p}top, then a game ({games}) and a period ({periods}) if you like.",
            games=", ".join(each.topic for each in GAMES.values()),
            periods=", ".join(PERIODS),
        )
    return Top(game, periods[0] if periods else "all")


def _last_game(context: CommandContext) -> Game[Any, Any]:
    games = (game.name for game in usual_first(context.channel.config))
    return GAMES[channel_history.last_game(context.reader, context.channel.place, games)]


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
        f"[{each.rank}. {quiet(each.player)} - {_score(game, each)}]" for each in best
    )
    nobody = tr.text("nobody yet. {p}{start} starts a game.", start=game.start_command)
    return tr.text(
        "Top of {game}, {period}: {entries}",
        game=game.title,
        period=tr.text(_PERIODS[period]),
        entries=entries or nobody,
    )


def _rank(context: CommandContext, arguments: str) -> LookUp:
    game = next(filter(None, map(started_by, arguments.split())), None) or _last_game(context)
    typed = " ".join(word for word in arguments.split() if not started_by(word))
    scope = Scope(game.name, *context.channel.place)
    wanted = typed or context.player()

    def find(reader: Reader) -> Reply:
        found = people.called(reader, wanted, scope.network) if wanted else []
        ranks = (standings.place_of(reader, scope, each.counts_as) for each in found)
        return Reply(partial(_rank_text, game, next(filter(None, ranks), None), typed))

    return LookUp(find)


def _rank_text(game: Game[Any, Any], rank: Rank | None, typed: str, tr: Translator) -> str:
    if rank is None and typed:
        return tr.text("Nobody of that name has a rank in {game} here.", game=game.title)
    if rank is None:
        return tr.text("You have no rank in {game} here yet.", game=game.title)
    text = tr.text(
        "Rank of {name} in {game}, all time: {rank} of {all}, with a score of {score}.",
        name=quiet(rank.own.player),
        game=game.title,
        rank=rank.own.rank,
        all=rank.of,
        score=_score(game, rank.own),
    )
    if above := rank.above:
        values = {"name": quiet(above.player), "score": _score(game, above)}
        text += " " + tr.text("Next is {name}, with {score}.", **values)
    return text


def _score(game: Game[Any, Any], standing: Standing) -> str:
    return f"{round(standing.score)}{game.scoring.unit}"


def _stats(context: CommandContext, typed: str) -> LookUp:
    (network, channel), wanted = context.channel.place, typed or context.player()
    # In private, the channel may be one that the person knows nothing of.
    is_here = context.channel.has_member(context.person)

    def find(reader: Reader) -> Reply:
        for each in people.called(reader, wanted, network) if wanted else []:
            if careers := standings.careers(reader, player := each.counts_as):
                scopes = (Scope(career.game, network, channel) for career in careers)
                ranks = [standings.place_of(reader, s, player) if is_here else None for s in scopes]
                name, bests = people.stored_name(reader, player), personal_bests.of(reader, player)
                return Reply(partial(_record, name, list(zip(careers, ranks, strict=True)), bests))
        if typed:
            return Reply(lambda tr: tr.text("I have no statistics under that name."))
        return Reply(lambda tr: tr.text("You have no statistics yet. {p}help lists the games."))

    return LookUp(find)


def _record(
    name: str, games: list[tuple[Career, Rank | None]], bests: Bests, tr: Translator
) -> str:
    entries = " ".join(_career(*each, tr) for each in games)
    parts = [tr.text("Statistics of {name}: {games}", name=quiet(name), games=entries)]
    if bests.streak > 1:
        parts.append(tr.text("Best streak: {length}.", length=bests.streak))
    if bests.fastest_ms is not None:
        parts.append(tr.text("Fastest answer: {time} s.", time=tr.tenths(bests.fastest_ms / 1000)))
    if bests.category:
        parts.append(tr.text("Best category: {category}.", category=bests.category))
    return " ".join(parts)


def _career(career: Career, rank: Rank | None, tr: Translator) -> str:
    game, wins = GAMES[career.game], tr.plural("{n} win", "{n} wins", career.wins)
    parts = game.scoring.describe(tr, career.score, career.games, wins)
    if rank:
        parts.append(tr.text("rank {rank} in {channel}", rank=rank.own.rank))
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
        "rank",
        _rank,
        as_typed,
        usage="[name] [game]",
        summary="Show your place or someone else's among the channel's best.",
        listed=15,
    ),
    Declaration(
        "stats",
        _stats,
        as_typed,
        anywhere=True,
        aliases=("me",),
        usage="[name]",
        summary="Show your record or someone else's, with ranks and personal bests.",
        listed=20,
    ),
]
