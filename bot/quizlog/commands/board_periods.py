"""The period that someone names after `!top`, and a channel's running season."""

from collections.abc import Callable
from typing import NamedTuple

from quizlog.commands.declaration import CommandContext
from quizlog.games.engine.translator import Refusal, Translator, phrase
from quizlog.history import seasons
from quizlog.history.calendar_periods import KINDS, Period
from quizlog.history.periods import ALL_TIME, Span
from quizlog.history.seasons import Season
from quizlog_config.channel_settings import OFF

EXAMPLES = "day, week, month, quarter, year, all, last month, 2026-11, 2026-W45"
NO_SEASONS = Refusal("This channel has no seasons. {p}top shows its best players.")

_CURRENT = {
    "day": phrase("today"),
    "week": phrase("this week"),
    "month": phrase("this month"),
    "quarter": phrase("this quarter"),
    "year": phrase("this year"),
}
_SYNONYMS = {"today": "day", "yesterday": "last day"}
_WORDS = {*KINDS, *_SYNONYMS, "all", "last", "season"}


class Wanted(NamedTuple):
    """A span of time, and its wording."""

    span: Span
    word: Callable[[Translator], str]


EVER = Wanted(ALL_TIME, lambda tr: tr.text("all time"))


def is_of_period(word: str) -> bool:
    return word in _WORDS or Period.named(word) is not None


def read(context: CommandContext, words: list[str]) -> Wanted | Refusal | None:
    """With no words, the running season or else all time. None if they name no one period."""
    today = context.now().date()
    match " ".join(_SYNONYMS.get(word, word) for word in words).split():
        case []:
            return of_season(running_season(context)) or EVER
        case ["all"]:
            return EVER
        case ["season"]:
            return of_season(running_season(context)) or NO_SEASONS
        case ["last", "season"]:
            last = of_season(next(iter(closed_seasons(context)), None))
            return last or Refusal("No season has ended in this channel yet.")
        case ["last", kind] if kind in KINDS:
            return _of_period(context, Period.around(kind, today).previous)
        case [kind] if kind in KINDS:
            span = Period.around(kind, today).span(context.channel.config.timezone)
            return Wanted(span, lambda tr: tr.text(_CURRENT[kind]))
        case [name] if period := Period.named(name):
            return _of_period(context, period)
    return None


def running_season(context: CommandContext) -> Season | None:
    place, kind = context.channel.place, context.channel.settings.season
    if kind == OFF:
        return None
    opened = seasons.still_open(context.reader).get(place)
    return seasons.running(context.reader, place, kind, context.now(), opened)


def closed_seasons(context: CommandContext) -> list[Season]:
    """The latest first."""
    return [
        each for each in seasons.listed(context.reader, *context.channel.place) if each.is_closed
    ]


def of_season(season: Season | None) -> Wanted | None:
    if season is None:
        return None
    return Wanted(season.span, lambda tr: tr.text("season {season}", season=season.name))


def _of_period(context: CommandContext, period: Period) -> Wanted:
    """A season keeps the hours that it had, whatever the time zone is now."""
    season = next((each for each in closed_seasons(context) if each.name == period.name), None)
    span = season.span if season else period.span(context.channel.config.timezone)
    return Wanted(span, lambda tr: period.name)
