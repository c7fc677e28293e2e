"""What the bot says of seasons and their champions."""

from collections.abc import Iterable

from quizlog.games.engine.translator import Translator, quiet
from quizlog.games.registry import GAMES
from quizlog.history.seasons import Championship

# A tie of many would take several lines.
_MOST_NAMED = 6


def season_over(season: str, won: Iterable[Championship], tr: Translator) -> str:
    entries = " ".join(f"[{GAMES[each.game].title}: {holders(each, tr)}]" for each in won)
    return tr.text("Season {season} is over. Champions: {entries}", season=season, entries=entries)


def corrected(won: Championship, tr: Translator) -> str:
    values = {"season": won.season, "game": GAMES[won.game].title}
    if not won.champions:
        return tr.text("After a ruling, season {season} of {game} has no champion.", **values)
    return tr.text(
        "After a ruling, season {season} of {game} goes to: [{champions}]",
        champions=holders(won, tr),
        **values,
    )


def holders(won: Championship, tr: Translator) -> str:
    names = _first_few(won.champions)
    who = f"{_first_few(won.teams)} ({names})" if won.teams else names
    scoring, score = GAMES[won.game].scoring, round(won.score)
    plain, wins = f"{score}{scoring.unit}", tr.plural("{n} win", "{n} wins", score)
    return f"{who} - {scoring.select(plain, wins, plain)}"


def time_left(seconds: float, tr: Translator) -> str:
    minutes = max(1, int(seconds // 60))
    if minutes < 120:
        return tr.plural("{n} minute left", "{n} minutes left", minutes)
    if minutes < 48 * 60:
        return tr.plural("{n} hour left", "{n} hours left", minutes // 60)
    return tr.plural("{n} day left", "{n} days left", minutes // (24 * 60))


def _first_few(names: Iterable[str]) -> str:
    every = list(map(quiet, names))
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + (f" +{more}" if more > 0 else "")
