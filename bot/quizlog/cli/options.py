"""Options that several commands share."""

from __future__ import annotations

import getpass
from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from quizlog.cli.config_and_logs import DEFAULT_CONFIG, open_logs
from quizlog.cli.errors import Misused
from quizlog.cli.output import TABLE_ROWS
from quizlog.history.periods import PERIODS, Span
from quizlog_config.text_decoding import EncodingError, check_encoding

if TYPE_CHECKING:
    from quizlog.games.engine.game import Game

Command = Callable[..., None]

config_option = click.option(
    "-c",
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=f"The config file.  [default: {DEFAULT_CONFIG}]",
)
logs_option = click.option(
    "--db",
    "databases",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="FILE",
    help="Read this log, and need no config. Can be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
round_option = click.option(
    "--round", "number", type=click.IntRange(1), metavar="N", help="Counted from 1."
)
limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"At most so many; 0 for all.  [default: {TABLE_ROWS} in a table, else all]",
)


def _known_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        if name is not None:
            check_encoding(name)
    except EncodingError as error:
        raise click.BadParameter(str(error)) from error
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="Such as cp1250.  [default: Unicode, or else Windows-1252]",
)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "operator"


by_option = click.option(
    "--by", default=_user, metavar="NAME", help="Who does it.  [default: your user name]"
)


class When(NamedTuple):
    """The time that `--period`, `--since` and `--until` select."""

    period: str | None
    since: datetime | None
    until: datetime | None

    def span(self, timezone: tzinfo) -> Span:
        if self.period:
            return Span.of_period(self.period, datetime.now(timezone))
        first, last = (each.date() if each else None for each in (self.since, self.until))
        return Span.of_days(first, last, timezone)


def log_option(
    purpose: str = "This log, with no config.", default: Path | None = None
) -> Callable[[Command], Command]:
    """`--db` for a command that takes one log."""
    return click.option(
        "--db",
        "database",
        type=click.Path(path_type=Path),
        default=default,
        show_default=True,
        metavar="FILE",
        help=purpose,
    )


def place_options(command: Command) -> Command:
    with_channel = click.option("--channel", metavar="NAME")(command)
    return click.option("--network", metavar="NAME")(with_channel)


def is_chosen(place: tuple[str, str], network: str | None, channel: str | None) -> bool:
    """Whether `--network` and `--channel` fit the place. One that is left out fits any."""
    pairs = zip(place, (network, channel), strict=True)
    return all((typed or name).lower() == name.lower() for name, typed in pairs)


def when_options(command: Command) -> Command:
    """Hands the command a `When`."""
    day = click.DateTime(["%Y-%m-%d"])

    @click.option(
        "--period", type=click.Choice(PERIODS, case_sensitive=False), help="The current one."
    )
    @click.option("--since", type=day, metavar="YYYY-MM-DD", help="From this day on.")
    @click.option("--until", type=day, metavar="YYYY-MM-DD", help="Up to and including this day.")
    @wraps(command)
    def timed(
        period: str | None, since: datetime | None, until: datetime | None, **rest: Any
    ) -> None:
        if period and (since or until):
            raise Misused("give --period or dates, not both")
        if since and until and since > until:
            raise Misused("--since lies after --until")
        command(when=When(period, since, until), **rest)

    return timed


def form_options(command: Command) -> Command:
    """Hands the command the `form` of its output."""

    @json_option
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    @wraps(command)
    def formed(as_json: bool, as_csv: bool, **rest: Any) -> None:
        if as_json and as_csv:
            raise Misused("give --json or --csv, not both")
        command(form="json" if as_json else "csv" if as_csv else "table", **rest)

    return formed


def written_log_options(command: Command) -> Command:
    """Hands the command the path of the one `log` that it changes."""

    @config_option
    @log_option()
    @wraps(command)
    def located(config: Path | None, database: Path | None, **rest: Any) -> None:
        with open_logs(config, (database,) if database else (), with_copies=True) as (readers, _):
            paths = [reader.path for reader in readers]
        if len(paths) > 1:
            raise Misused(f"say which log: {' or '.join(f'--db {path}' for path in paths)}")
        command(log=paths[0], **rest)

    return located


def known_game(name: str) -> Game[Any, Any]:
    from quizlog.games.registry import GAMES, game_called

    if game := game_called(name):
        return game
    raise Misused(f"there is no game {name}; choose from {', '.join(GAMES)}")
