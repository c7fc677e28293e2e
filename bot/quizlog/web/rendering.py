"""Jinja, with auto-escaping, and the wording that templates share."""

import operator
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from quizlog.games.registry import GAMES
from quizlog.history.periods import PERIODS, time_of_day
from quizlog.text import escape_controls, strip_formatting
from quizlog.web import assets, drawing
from quizlog_storage.statistics_views import FIRST_RATING


def render(template: str, values: Mapping[str, Any]) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("quizlog.web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(games=GAMES, periods=PERIODS, drawing=drawing, asset=assets.link)
    environment.globals["first_rating"] = FIRST_RATING
    environment.tests["contains"] = operator.contains
    environment.filters.update(
        local=_local,
        time_of_day=time_of_day,
        stopwatch=_stopwatch,
        lasted=_lasted,
        gap=_gap,
        counted=_counted,
        game=_game_title,
    )
    return environment


def _harmless(value: object) -> object:
    """IRC's colours mean nothing here, and a direction override would reorder the page's text."""
    if type(value) is str and not value.isprintable():
        return escape_controls(strip_formatting(value))
    return value


@pass_context
def _local(context: Context, time: datetime | str, pattern: str = "%-d %b %Y, %H:%M") -> str:
    moment = datetime.fromisoformat(time) if isinstance(time, str) else time
    return moment.astimezone(context["visit"].timezone).strftime(pattern)


def _stopwatch(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    # A ruling may come days after the match.
    return f"{minutes}:{seconds:02}" if minutes < 1000 else f"{minutes // 60} h"


def _lasted(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 60:
        return f"{seconds:.0f} s"
    return f"{minutes} min" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def _gap(ms: int) -> str:
    return f"{ms} ms" if ms < 1000 else f"{ms / 1000:.3f} s"


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _game_title(name: str) -> str:
    return GAMES[name].title if name in GAMES else name
