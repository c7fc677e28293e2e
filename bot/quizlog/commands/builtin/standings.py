"""`!top`, `!rank` and `!stats`."""

from functools import partial
from typing import Any, NamedTuple

from quizlog.commands import board_periods, boards
from quizlog.commands.board_periods import Wanted
from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply, as_typed
from quizlog.games.engine.game import Game
from quizlog.games.engine.translator import Refusal, Translator, quiet
from quizlog.games.registry import GAMES, game_called
from quizlog.history import people, personal_bests, standings
from quizlog.history.personal_bests import Bests
from quizlog.history.standings import Career, Rank, Scope, Standing
from quizlog_storage.reader import Reader

_TOP_PLAYERS = 10


class Top(NamedTuple):
    """Which leaderboard is wanted."""

    game: Game[Any, Any]
    period: Wanted


def _parse_top(context: CommandContext, arguments: str) -> Top | Refusal:
    words = arguments.lower().split()
    period = board_periods.read(context, list(filter(board_periods.is_of_period, words)))
    topic = "".join(word for word in words if not board_periods.is_of_period(word))
    game = game_called(topic) if topic else boards.last_game(context)
    if game is None or period is None:
        return Refusal(
            "Type {p}top, then a game ({games}) and a period ({periods}) if you like.",
            games=", ".join(each.topic for each in GAMES.values()),
            periods=board_periods.EXAMPLES,
        )
    return period if isinstance(period, Refusal) else Top(game, period)


def _top(context: CommandContext, top: Top) -> LookUp:
    scope = Scope(top.game.name, *context.channel.place, top.period.span)
    before = top.period.span.before
    is_over = before is not None and before <= context.now().timestamp() * 1000
    return LookUp(
        lambda reader: Reply(
            partial(_leaderboard, top, is_over, standings.top([reader], scope, _TOP_PLAYERS))
        )
    )


def _leaderboard(top: Top, is_over: bool, best: list[Standing], tr: Translator) -> str:
    game, period = top
    return tr.text(
        "Top of {game}, {period}: {entries}",
        game=game.title,
        period=period.word(tr),
        entries=tr.text("nobody scored.")
        if is_over and not best
        else boards.entries(game, best, tr),
    )


def _rank(context: CommandContext, arguments: str) -> LookUp:
    named, words = boards.game_and_rest(arguments)
    period = board_periods.of_season(board_periods.running_season(context)) or board_periods.EVER
    top, typed = Top(named or boards.last_game(context), period), " ".join(words)
    scope = Scope(top.game.name, *context.channel.place, period.span)
    wanted = typed or context.player()

    def find(reader: Reader) -> Reply:
        found = people.called(reader, wanted, scope.network) if wanted else []
        ranks = (standings.place_of(reader, scope, each.counts_as) for each in found)
        return Reply(partial(_rank_text, top, next(filter(None, ranks), None), typed))

    return LookUp(find)


def _rank_text(top: Top, rank: Rank | None, typed: str, tr: Translator) -> str:
    game, period = top
    if rank is None:
        title = game.title if period is board_periods.EVER else f"{game.title} ({period.word(tr)})"
        if typed:
            return tr.text("Nobody of that name has a rank in {game} here.", game=title)
        return tr.text("You have no rank in {game} here yet.", game=title)
    text = tr.text(
        "Rank of {name} in {game}, {period}: {rank} of {all}, with a score of {score}.",
        name=quiet(rank.own.player),
        game=game.title,
        period=period.word(tr),
        rank=rank.own.rank,
        all=rank.of,
        score=boards.score(game, rank.own),
    )
    if above := rank.above:
        values = {"name": quiet(above.player), "score": boards.score(game, above)}
        text += " " + tr.text("Next is {name}, with {score}.", **values)
    return text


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
        usage="[game] [day|week|month|year|all|last month|2026-11]",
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
