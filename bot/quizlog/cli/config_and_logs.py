"""Finds and opens the config and the logs that `-c` and `--db` mean."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from quizlog.cli.errors import Misused
from quizlog.history.duplicates import without_copies
from quizlog_config import DEFAULT_DATABASE
from quizlog_storage.reader import Reader

if TYPE_CHECKING:
    from quizlog_config.settings import Config

DEFAULT_CONFIG = Path("quizlog.toml")
DEMO_DATABASE = Path("quizlog-demo.db")


class Logs(NamedTuple):
    """The open logs of a command, and the time zone to show their times in."""

    readers: list[Reader]
    timezone: tzinfo


def config_in_use(given: Path | None, names_log: bool) -> Path | None:
    """The current folder's config is the default, unless `--db` names a log."""
    return given or (DEFAULT_CONFIG if not names_log and DEFAULT_CONFIG.exists() else None)


@contextmanager
def config_mistakes() -> Iterator[None]:
    from quizlog_config.loader import ConfigError

    try:
        yield
    except ConfigError as error:
        raise Misused(str(error)) from error


def site_in_use(given: Path | None, names_log: bool) -> Config | None:
    """The keys at the top of the config in use, such as its log and time zone."""
    if (path := config_in_use(given, names_log)) is None:
        return None
    from quizlog_config.loader import load_site

    with config_mistakes():
        return load_site(path)


def settings_in_use(given: Path | None, names_log: bool) -> Config | None:
    """The config in use with its channels, but without its passwords."""
    if (path := config_in_use(given, names_log)) is None:
        return None
    from quizlog.games.registry import SETTINGS
    from quizlog_config.loader import load_without_secrets

    with config_mistakes():
        return load_without_secrets(path, SETTINGS)


def log_of(config: Path | None, database: Path | None) -> Path:
    """The path of the one log that `-c` and `--db` mean. It need not exist yet."""
    if database:
        return database
    site = site_in_use(config, names_log=False)
    return site.database if site else Path(DEFAULT_DATABASE)


@contextmanager
def open_logs(
    config: Path | None, databases: tuple[Path, ...], with_copies: bool = False
) -> Iterator[Logs]:
    timezone: tzinfo = UTC
    if site := site_in_use(config, bool(databases)):
        timezone, databases = site.timezone, databases or (site.database,)
    paths = {path.resolve(): path for path in databases or _logs_here()}
    with ExitStack() as opened:
        readers = [opened.enter_context(closing(Reader(path))) for path in paths.values()]
        yield Logs(readers if with_copies else without_copies(readers), timezone)


def _logs_here() -> list[Path]:
    """What `quizlog run URL` and `quizlog demo` write, neither of which has a config."""
    found = [path for path in (Path(DEFAULT_DATABASE), DEMO_DATABASE) if path.exists()]
    if not found:
        raise Misused(f"there is no {DEFAULT_CONFIG} and no log here: give -c FILE or --db FILE")
    return found
