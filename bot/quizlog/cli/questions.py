"""`quizlog questions`: check, convert and judge, which need no config, and those on a log."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizlog.cli.errors import Misused, Refused
from quizlog.cli.judge import judge
from quizlog.cli.mending import accept, edits, submissions, suggestions
from quizlog.cli.options import (
    config_option,
    encoding_option,
    json_option,
    log_option,
    place_options,
)
from quizlog.cli.progress import with_progress
from quizlog.cli.statistics import stats
from quizlog.text import escape_controls

if TYPE_CHECKING:
    from quizlog.cli.mended_bank import MendedBank
    from quizlog.questions.bank import Bank
    from quizlog.questions.check_report import Report
    from quizlog.questions.formats.reading import Problem, QuestionFile
    from quizlog.questions.formats.records import FileRefused
    from quizlog.questions.model import Question

# For each game and each of its bank settings: the size of the smallest question pool, and the
# filters that no question meets.
_Supply = dict[str, dict[str, tuple[int, list[str]]]]
# For each game that plays sets: how these files would, as JSON values and as lines.
_Sets = dict[str, tuple[Mapping[str, object], list[str]]]

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True)


def _known_format(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    from quizlog.questions.formats.reading import READERS

    if name is not None and name.lower() not in READERS:
        raise click.BadParameter(f"{name!r} is not one of {', '.join(READERS)}.")
    return name


_format = click.option(
    "--format",
    "format_name",
    metavar="FORMAT",
    callback=_known_format,
    help="Skip detection: hash, hint, star, kaos, pipe, pipe-answer-first, backtick, moxquizz,"
    " opentriviaqa, opentdb, yaml, table, jsonl or json.",
)


@click.group(commands=[accept, edits, judge, stats, submissions, suggestions])
def questions() -> None:
    """Check, convert and mend questions, and try out the judge."""


@questions.command()
@_files
@_format
@encoding_option
@json_option
def check(
    files: tuple[str, ...], format_name: str | None, encoding: str | None, as_json: bool
) -> None:
    """Report counts, problems, games supplied and how a set plays.

    FILE is a file, a folder, a glob, starter:en, starter:de or starter:it. Several supply games
    together. Exits 1 if there are problems.
    """
    from quizlog.questions.check_report import Report

    report = Report()

    def add(file: QuestionFile) -> None:
        report.add(file.name, file.format, _records(file))

    _each_file(files, format_name, encoding, add, report.refuse)
    bank = report.bank()
    supply = _supply(bank) if report.files else {}
    sets = _rehearsals(bank)
    if as_json:
        click.echo(json.dumps(_as_json(report, supply, sets), indent=2))
    else:
        click.echo("\n".join(map(escape_controls, _as_text(report, supply, sets))))
    if report.problems:
        kinds = Counter(problem.kind for problem in report.problems)
        raise Refused(f"problems found: {', '.join(f'{n} {kind}' for kind, n in kinds.items())}")


@questions.command()
@_files
@_format
@encoding_option
@click.option("--with-edits", is_flag=True, help="As the log's rulings have mended them.")
@place_options
@config_option
@log_option("The log with the edits, with no config.")
def convert(
    files: tuple[str, ...],
    format_name: str | None,
    encoding: str | None,
    with_edits: bool,
    network: str | None,
    channel: str | None,
    config: Path | None,
    database: Path | None,
) -> None:
    """Print the questions as JSON Lines.

    Bad records are skipped, and named on standard error. Exits 1 if a whole file is refused.
    --channel adds that channel's own edits and approved questions to --with-edits.
    """
    import msgspec

    from quizlog.questions.model import Question

    if not with_edits and (network or channel or config or database):
        raise Misused("-c, --db, --network and --channel need --with-edits")
    mending = _mended_bank(config, database, network, channel) if with_edits else None
    encode = msgspec.json.Encoder().encode
    refused = []

    def write(file: QuestionFile) -> None:
        # Held back to the end, so that a file that is refused halfway prints no questions.
        converted, problems = bytearray(), []
        try:
            for _, record in _records(file):
                if not isinstance(record, Question):
                    problems.append(str(record))
                elif question := mending.mended(record) if mending else record:
                    converted += encode(question) + b"\n"
        finally:
            if problems:
                click.echo("\n".join(problems), err=True)
        click.echo(converted, nl=False)

    def refuse(name: str, refusal: FileRefused) -> None:
        refused.append(refusal.about(name))

    _each_file(files, format_name, encoding, write, refuse)
    if mending:
        for question in mending.submitted():
            click.echo(encode(question))
        for line in mending.stale():
            click.echo(line, err=True)
    if refused:
        raise Refused("\n".join(refused))


def _mended_bank(
    config: Path | None, database: Path | None, network: str | None, channel: str | None
) -> MendedBank:
    from quizlog.cli.mended_bank import MendedBank

    return MendedBank(config, database, network, channel)


def _each_file(
    sources: tuple[str, ...],
    format_name: str | None,
    encoding: str | None,
    use: Callable[[QuestionFile], None],
    refuse: Callable[[str, FileRefused], None],
) -> None:
    """Use each file once. One that is refused does not stop the others."""
    from quizlog.questions.formats.reading import QuestionFile
    from quizlog.questions.formats.records import FileRefused, locate
    from quizlog.questions.sources import PASSED_OVER, find_files

    paths: dict[Path, Path] = {}
    for source in sources:
        try:
            found = find_files(source)
        except FileRefused as refusal:
            refuse(source, refusal)
            continue
        paths |= {path.resolve(): path for path in found.files}
        for path in found.passed_over:
            click.echo(locate(str(path), None, PASSED_OVER), err=True)
    for path in paths.values():
        try:
            file = QuestionFile(path, format_name, encoding)
            if note := file.encoding_note("--encoding"):
                click.echo(note, err=True)
            use(file)
        except FileRefused as refusal:
            refuse(str(path), refusal)


def _records(file: QuestionFile) -> Iterator[tuple[int, Question | Problem]]:
    return with_progress(file.records(), file.name, file.line_count, position=itemgetter(0))


def _supply(bank: Bank) -> _Supply:
    from quizlog.games.registry import GAMES
    from quizlog.questions.filters import describe

    settings = [(name, *each) for name, game in GAMES.items() for each in game.filters.items()]
    supply: _Supply = {name: {} for name in GAMES}
    for name, setting, filters in with_progress(settings, "Games", len(settings)):
        sizes = {wanted: len(bank.pool(wanted)) for wanted in filters}
        missing = [describe(wanted) for wanted, size in sizes.items() if not size]
        supply[name][setting] = (min(sizes.values(), default=0), missing)
    return supply


def _rehearsals(bank: Bank) -> _Sets:
    from quizlog.games.registry import GAMES

    return {name: found for name, game in GAMES.items() if (found := game.rehearse(bank))}


def _as_json(report: Report, supply: _Supply, sets: _Sets) -> dict[str, object]:
    import msgspec

    return {
        "files": msgspec.to_builtins(report.files),
        "questions": sum(file.questions for file in report.files),
        "levels": dict(sorted(report.levels.items())),
        "problems": [problem._asdict() for problem in report.problems],
        "games": {
            name: {
                "supplied": not any(missing for _, missing in settings.values()),
                "settings": {
                    setting: {"questions": fewest, "missing": missing}
                    for setting, (fewest, missing) in settings.items()
                },
            }
            | ({"set": sets[name][0]} if name in sets else {})
            for name, settings in supply.items()
        },
    }


def _as_text(report: Report, supply: _Supply, sets: _Sets) -> Iterator[str]:
    from quizlog.games.registry import GAMES
    from quizlog.questions.formats.records import locate

    for problem in report.problems:
        yield locate(problem.file, problem.line, f"{problem.kind}: {problem.cause}")
    if not report.files:
        return
    if report.problems:
        yield ""
    yield f"{'Questions':>9}  {'Skipped':>7}  {'Format':17}  File"
    for file in report.files:
        yield f"{file.questions:9,}  {file.skipped:7,}  {file.format:17}  {file.file}"
    if len(report.files) > 1:
        yield f"{sum(file.questions for file in report.files):9,}  in all"
    yield ""
    if report.levels:
        counts = (f"{count:,} at {level}" for level, count in sorted(report.levels.items()))
        yield f"Levels: {', '.join(counts)}"
    for name, settings in supply.items():
        for setting, (fewest, missing) in settings.items():
            verdict = f"yes, {fewest:,} to draw"
            if missing:
                verdict = f"no, it lacks {'; '.join(missing)}"
            elif len(GAMES[name].filters[setting]) > 1:
                verdict += " of the scarcest kind or level"
            yield f"{GAMES[name].title} ({name}.{setting}): {verdict}"
        yield from (f"  {line}" for line in (sets[name][1] if name in sets else ()))
