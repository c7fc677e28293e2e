"""`!rating` and `!versus`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from quizlog.commands import boards
from quizlog.commands.declaration import CommandContext, Declaration, LookUp, Reply, as_typed
from quizlog.games.engine.translator import Refusal, Translator, quiet
from quizlog.games.registry import GAMES
from quizlog.history import people
from quizlog.history.ratings import listing
from quizlog.history.ratings.current import Ratings
from quizlog.history.ratings.listing import Meetings, Rateds, Rating
from quizlog_storage.reader import Reader

# More would keep everyone else's look-ups waiting.
_MOST_STEPS = 4
_BEHIND = Refusal("The ratings are being worked out again. Ask again in a minute.")

# For each game, someone's row and how many rows there are.
_Own = dict[str, tuple[Rating, int]]


def _rating(context: CommandContext, arguments: str) -> LookUp:
    games, names = _games_and_names(arguments)
    network, typed = context.channel.network, " ".join(names)
    wanted = typed or context.player()

    def find(reader: Reader, logs: Rateds) -> Reply | Refusal:
        tables = {game: listing.table(logs, game, network) for game in games}
        own = _own(reader, tables, wanted, network)
        return Reply(partial(_rating_text, own)) if own else _unrated(games, is_own=not typed)

    return _with_ratings(find)


def _rating_text(own: _Own, tr: Translator) -> str:
    entries = []
    for game, (row, of) in own.items():
        parts = [
            _figure(row, tr),
            tr.text("rank {rank} of {all}", rank=row.rank, all=of),
            tr.plural("{n} match", "{n} matches", row.matches),
        ]
        entries.append(f"[{GAMES[game].title}: {', '.join(parts)}]")
    return tr.text("Rating of {name}: {games}", name=_name(own), games=" ".join(entries))


def _versus(context: CommandContext, arguments: str) -> LookUp | Refusal:
    games, names = _games_and_names(arguments)
    if len(names) not in (1, 2):
        return Refusal("Type {p}versus and a player, or two.")
    network, wanted = context.channel.network, [context.player(), *names][-2:]

    def find(reader: Reader, logs: Rateds) -> Reply | Refusal:
        tables = {game: listing.table(logs, game, network) for game in games}
        one, other = (_own(reader, tables, each, network) for each in wanted)
        if not (one and other):
            return _unrated(games, is_own=not one and len(names) == 1)
        shared = [(game, one[game][0].id, other[game][0].id) for game in one if game in other]
        if any(first == second for _, first, second in shared):
            return Refusal("That is one and the same player.")
        met = [listing.meetings(logs, *each) for each in shared]
        return Reply(partial(_versus_text, one, other, met))

    return _with_ratings(find)


def _versus_text(one: _Own, other: _Own, met: list[Meetings], tr: Translator) -> str:
    names = {"name": _name(one), "other": _name(other)}
    if not met:
        return tr.text("There is no game in which both {name} and {other} have a rating.", **names)
    entries = (
        tr.text(
            "[{game}: ahead {ahead}, behind {behind}, level {level}; rating {own} to {theirs}]",
            **each._replace(game=GAMES[each.game].title)._asdict(),
            own=_figure(one[each.game][0], tr),
            theirs=_figure(other[each.game][0], tr),
        )
        for each in met
    )
    return tr.text("Matches of {name} against {other}: {games}", games=" ".join(entries), **names)


def _unrated(games: list[str], is_own: bool) -> Refusal:
    """Someone who has no rating in the one game that was asked for may have one in another."""
    if len(games) > 1:
        if is_own:
            return Refusal(
                "You have no rating yet. It comes with the end of a match against others."
            )
        return Refusal("Nobody of that name has a rating.")
    if is_own:
        return Refusal("You have no rating in {game} yet.", game=GAMES[games[0]].title)
    return Refusal("Nobody of that name has a rating in {game}.", game=GAMES[games[0]].title)


def _games_and_names(arguments: str) -> tuple[list[str], list[str]]:
    game, names = boards.game_and_rest(arguments)
    return [game.name] if game else list(GAMES), names


def _with_ratings(find: Callable[[Reader, Rateds], Reply | Refusal]) -> LookUp:
    def look_up(reader: Reader) -> Reply:
        ratings = Ratings()
        is_ready = ratings.catch_up(reader, _MOST_STEPS)
        found = find(reader, {reader: ratings}) if is_ready else _BEHIND
        return found if isinstance(found, Reply) else Reply(lambda tr: tr.refusal(found))

    return LookUp(look_up)


def _own(reader: Reader, tables: dict[str, list[Rating]], name: str | None, network: str) -> _Own:
    """The ratings of the first player who goes by the name and has any."""
    for player in people.called(reader, name, network) if name else ():
        if own := {
            game: (row, len(rows))
            for game, rows in tables.items()
            for row in rows
            if row.id == player.counts_as
        }:
            return own
    return {}


def _name(own: _Own) -> str:
    return quiet(next(iter(own.values()))[0].player)


def _figure(row: Rating, tr: Translator) -> str:
    provisional = tr.text("{rating} (provisional)", rating=row.rating)
    return provisional if row.provisional else str(row.rating)


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "rating",
        _rating,
        as_typed,
        anywhere=True,
        usage="[name] [game]",
        summary="Show your rating or someone else's. It follows whom you beat, not how often you"
        " play.",
        listed=21,
    ),
    Declaration(
        "versus",
        _versus,
        as_typed,
        anywhere=True,
        usage="name [other] [game]",
        summary="Show how you have done against a player, or two players against each other.",
    ),
]
