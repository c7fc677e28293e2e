"""`quizlog import-scores`."""

from __future__ import annotations

from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import click

from quizlog.cli import output
from quizlog.cli.client import carry_out
from quizlog.cli.config_and_logs import open_logs, settings_in_use
from quizlog.cli.errors import Misused, Refused
from quizlog.cli.options import (
    by_option,
    config_option,
    encoding_option,
    is_chosen,
    json_option,
    known_game,
    log_option,
    place_options,
)
from quizlog_storage.reader import Reader

if TYPE_CHECKING:
    from quizlog.cli.score_files.cells import Listed
    from quizlog.cli.score_files.reading import ScoreTable
    from quizlog.history.score_imports import Plan, Score

_FLAWS_SHOWN = 20


class _Target(NamedTuple):
    log: Path
    network: str
    channel: str


@click.command("import-scores")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--game", required=True, metavar="NAME", help="One that counts points.")
@place_options
@click.option("--from-channel", metavar="NAME", help="The channel's name in FILE, if it differs.")
@click.option("--accounts", is_flag=True, help="The names are services accounts, not nicks.")
@click.option("--add-up", is_flag=True, help="Sum the rows that have the same name.")
@encoding_option
@click.option("--dry-run", is_flag=True, help="Check and show all, and change nothing.")
@click.option("--reason", default="moved from another bot", metavar="TEXT", show_default=True)
@by_option
@config_option
@log_option()
@json_option
def import_scores(
    file: Path,
    game: str,
    network: str | None,
    channel: str | None,
    from_channel: str | None,
    accounts: bool,
    add_up: bool,
    encoding: str | None,
    dry_run: bool,
    reason: str,
    by: str,
    config: Path | None,
    database: Path | None,
    as_json: bool,
) -> None:
    """Add another bot's scores to the all-time standings. It is one ruling, and can be undone.

    FILE has a name and points in each row: CSV, TSV, XLSX or a JSON object. Or it is the score file
    of BogusTrivia, MoxQuizz, TriviaTime or an mIRC script. Rows of other channels are left out.
    One bad row refuses all, and so do more than 100,000. Network and channel can be left out where
    there is only one.
    """
    from quizlog.history import score_imports

    chosen = known_game(game)
    if not chosen.scoring.sums_points:
        raise Misused(f"{chosen.name} does not count points, so it can take none")
    target = _target(config, database, network, channel)
    table = _table(file, encoding, from_channel or target.channel)
    rows = _rows(file, table, accounts, add_up or table.adds_up)
    scores = [score_imports.Score(row.name, row.points) for row in rows]
    # Before the bot's first start there is no log.
    with closing(Reader(target.log)) if target.log.exists() else nullcontext() as reader:
        plan = score_imports.plan(reader, target.network, scores)
        if reader and (
            earlier := score_imports.earlier_import(reader, target.network, scores, plan)
        ):
            raise Refused(f"{file} was imported already, by ruling {earlier}; undo that first")
    if plan.doubts:
        _refuse(file, [(rows[index].line, doubt) for index, doubt in plan.doubts.items()])
    where = {"game": chosen.name, "network": target.network, "channel": target.channel}
    request = {"kind": "import", "by": by, "reason": reason, **where, "scores": scores}
    ruling = None if dry_run else carry_out(target.log, "rule", request)["id"]
    placed = _placed(scores, plan)
    points, new = sum(score.points for score in scores), plan.players.count(None)
    if as_json:
        counts = {"points": points, "new": new, "left_out": table.left_out}
        output.print_json({"id": ruling, **where, **counts, "scores": placed})
        return
    what = (
        f"{points:,} points of {chosen.title} in {target.channel} on {target.network}."
        f" Names: {len(scores):,}, of which new: {new:,}."
    )
    if table.left_out:
        what += f" Rows of other channels left out: {table.left_out:,}."
    if dry_run:
        output.print_records("table", ("name", "points", "player", "new"), placed)
        output.print_line(f"Would import {what} Nothing was changed.")
    else:
        output.print_line(f"Ruling {ruling} imported {what}")


def _target(
    config: Path | None, database: Path | None, network: str | None, channel: str | None
) -> _Target:
    """The channel must be in the config, or else in the log, so that a typing error is caught."""
    from quizlog.channels.places import known as known_places
    from quizlog.history.channel_records import of_all
    from quizlog.history.overview import places

    if settings := settings_in_use(config, bool(database)):
        log, recorded = database or settings.database, []
        if log.exists():
            with open_logs(None, (log,)) as ((reader,), _):
                recorded = [p for p, each in of_all(reader).items() if each.status == "active"]
        known = [_Target(log, *place) for place in known_places(settings, recorded)]
    else:
        with open_logs(None, (database,) if database else ()) as (readers, _):
            known = [_Target(each.path, *place) for each in readers for place in places([each])]
    found = [each for each in known if is_chosen((each.network, each.channel), network, channel)]
    if len(found) == 1:
        return found[0]
    if not known:
        raise Misused("no channel is known yet: give -c FILE with a config that has one")
    listed = ", ".join(f"{each.channel} on {each.network}" for each in found or known)
    problem = "several channels fit" if found else "there is no such channel"
    raise Misused(f"{problem}; --channel and --network choose from {listed}")


def _table(file: Path, encoding: str | None, channel: str) -> ScoreTable:
    from quizlog.cli.score_files import reading
    from quizlog.questions.formats.records import FileRefused, locate

    try:
        table = reading.load(file, encoding, channel)
    except FileRefused as refusal:
        raise Refused(refusal.about(file)) from refusal
    for line, note in table.notes:
        output.print_message(locate(str(file), line, note))
    return table


def _rows(file: Path, table: ScoreTable, accounts: bool, add_up: bool) -> list[Listed]:
    """One row for each name that has points."""
    from quizlog.eventlog.name_keys import loosely

    flaws = list(table.flaws)
    by_name: dict[str, Listed] = {}
    for row in table.rows:
        name = f"account:{row.name}" if accounts and ":" not in row.name else row.name
        if not (first := by_name.get(key := loosely(name))):
            by_name[key] = row._replace(name=name)
        elif add_up:
            by_name[key] = first._replace(points=first.points + row.points)
        else:
            before = f"in line {first.line} too" if first.line else "there twice"
            flaws.append((row.line, f'"{row.name}" is {before}; --add-up sums such rows'))
    if flaws:
        _refuse(file, flaws)
    if not (scoring := [row for row in by_name.values() if row.points]):
        raise Refused(f"{file}: nobody has any points")
    return scoring


def _refuse(file: Path, flaws: list[tuple[int | None, str]]) -> NoReturn:
    from quizlog.questions.formats.records import locate

    for line, cause in sorted(flaws, key=lambda flaw: flaw[0] or 0)[:_FLAWS_SHOWN]:
        output.print_message(locate(str(file), line, cause))
    raise Refused(f"nothing was imported; bad rows: {len(flaws):,}")


def _placed(scores: list[Score], plan: Plan) -> list[dict[str, object]]:
    return [
        score._asdict()
        | {"player": known.identity if known else score.identity, "new": known is None}
        for score, known in zip(scores, plan.players, strict=True)
    ]
