"""`quizlog top`, `player` and `questions stats`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.options import (
    When,
    config_option,
    form_options,
    known_game,
    limit_option,
    logs_option,
    place_options,
    when_options,
)
from quizlog.cli.unfinished_imports import warn_of_unfinished_imports
from quizlog.cli.unknown_names import doubt_place, no_player

if TYPE_CHECKING:
    from quizlog.history.standings import Profile

_CAREER_KEYS = ("player", "network", "id", "game", "score", "games", "wins", "levels")


@click.command()
@click.option("--game", required=True, metavar="NAME")
@place_options
@when_options
@limit_option
@config_option
@logs_option
@form_options
def top(
    game: str,
    network: str | None,
    channel: str | None,
    when: When,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show standings.

    Scores are points, but wins for one_vs_100 and quiz_night, and best per cent for challenger.
    """
    from quizlog.history import standings

    chosen = known_game(game)
    of_best = ("right", "asked") if chosen.scoring.keeps_high_scores else ()
    keys = ("rank", "player", "network", "score", *of_best)
    with open_logs(config, databases) as (readers, timezone):
        warn_of_unfinished_imports(readers)
        scope = standings.Scope(chosen.name, network, channel, when.span(timezone))
        found = standings.top(readers, scope, output.fetch_limit(form, limit))
        if not found:
            doubt_place(readers, network, channel)
    output.print_records(form, keys, (each.as_json() for each in found), limit=limit)


@click.command()
@click.argument("name")
@click.option("--game", metavar="NAME")
@place_options
@when_options
@config_option
@logs_option
@form_options
def player(
    name: str,
    game: str | None,
    network: str | None,
    channel: str | None,
    when: When,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show the record of all who go by NAME. An id, account:NAME or nick:NAME means one."""
    from quizlog.history import standings

    with open_logs(config, databases) as (readers, timezone):
        scope = standings.Scope(
            known_game(game).name if game else "", network, channel, when.span(timezone)
        )
        found = standings.profiles(readers, name, scope)
        if not found:
            raise no_player(readers, name, network)
    if form == "json":
        output.print_json([each.as_json() for each in found])
    else:
        output.print_records(form, _CAREER_KEYS, (row for each in found for row in _careers(each)))


@click.command()
@click.option("--game", metavar="NAME")
@place_options
@when_options
@limit_option
@config_option
@logs_option
@form_options
def stats(
    game: str | None,
    network: str | None,
    channel: str | None,
    when: When,
    limit: int | None,
    config: Path | None,
    databases: tuple[Path, ...],
    form: output.Form,
) -> None:
    """Show each question's solve rate, time and difficulty."""
    from quizlog.history.question_stats import question_figures

    with open_logs(config, databases) as (readers, timezone):
        name = game and known_game(game).name
        found = question_figures(readers, name, network, channel, when.span(timezone))
        if not found:
            doubt_place(readers, network, channel)
    keys: tuple[str, ...] = ("asked", "solved", "median_ms", "answer", "question")
    # A CSV keeps its released columns in their places.
    keys = (*keys, "difficulty", "id") if form == "csv" else (*keys[:3], "difficulty", *keys[3:])
    output.print_records(form, keys, (each._asdict() for each in found), limit=limit)


def _careers(profile: Profile) -> list[dict[str, Any]]:
    who = {"player": profile.player, "network": profile.network, "id": profile.id}
    rows = []
    for career in profile.careers:
        levels = " ".join(f"{each.level}:{each.right}/{each.asked}" for each in career.levels)
        rows.append(who | career.as_json() | {"levels": levels})
    return rows or [dict.fromkeys(_CAREER_KEYS) | who]
