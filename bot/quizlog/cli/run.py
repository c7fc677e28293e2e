"""`quizlog init`, `check` and `run`."""

from __future__ import annotations

import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizlog.cli import output
from quizlog.cli.config_and_logs import DEFAULT_CONFIG, config_mistakes
from quizlog.cli.errors import Refused
from quizlog.cli.options import config_option, json_option, log_option

if TYPE_CHECKING:
    from quizlog.runtime.preflight import Preflight
    from quizlog_config.settings import Config


@click.command()
@config_option
def init(config: Path | None) -> None:
    """Write an annotated config file."""
    from quizlog_config.loader import example

    path = config or DEFAULT_CONFIG
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(example())
    except FileExistsError:
        raise Refused(f"{path} is already there, and is left as it is") from None
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror}") from error
    click.echo(f"Wrote {path}. Put in your server and channels, then `quizlog check` it.", err=True)


@click.command()
@config_option
@json_option
def check(config: Path | None, as_json: bool) -> None:
    """Check the config, the files that it names and the log.

    It connects to no server.
    """
    from quizlog.runtime.capacity import playing_channels
    from quizlog_storage.files import inspect

    with config_mistakes():
        settings, preflight = _load(config)
    inspect(settings.database)
    networks: list[dict[str, object]] = [
        {
            "name": network.name,
            "server": f"{network.server.host}:{network.port}",
            "tls": network.server.tls,
            "nick": network.server.nick,
            "connections": network.server.connections,
            "channels": [channel.name for channel in network.channels],
        }
        for network in settings.networks
    ]
    carried = {each.name: playing_channels(each.server) for each in settings.networks}
    if as_json:
        database = str(settings.database)
        networks = [
            each | {"playing_channels": most}
            for each, most in zip(networks, carried.values(), strict=True)
        ]
        output.print_json(
            {"database": database, "networks": networks, "warnings": preflight.warnings}
        )
        return
    for warning in preflight.warnings:
        output.print_message(f"Warning: {warning}")
    output.print_table(
        ("Network", "Server", "TLS", "Nick", "Connections", "Channels"),
        ([output.worded(value) for value in network.values()] for network in networks),
    )
    for name, most in carried.items():
        output.print_line(f"Channels that can play at once on {name}: {_by_server(most)}.")
    output.print_line(f"{config or DEFAULT_CONFIG} is in order. The log is {settings.database}.")


def _by_server(most: dict[str, int]) -> str:
    counts = sorted(set(most.values()))
    if len(counts) == 1:
        return f"{counts[0]:,}, if the server lets the bot join that many"
    servers = (", ".join(name for name in most if most[name] == count) for count in counts)
    return "; ".join(f"{count:,} ({names})" for count, names in zip(counts, servers, strict=True))


@click.command()
@click.argument("urls", metavar="[URL]...", nargs=-1)
@config_option
@log_option("Write this log, whatever the config says.")
@click.option(
    "--questions",
    multiple=True,
    metavar="PATH",
    help="With URLs: the bank for all games. Can be repeated.",
)
@click.option("--credit", metavar="TEXT", help="What !about says of those questions.")
@click.option(
    "--log-format",
    type=click.Choice(["text", "journal", "json"]),
    help="Of the messages on standard error.  [default: journal under systemd, else text]",
)
def run(
    urls: tuple[str, ...],
    config: Path | None,
    database: Path | None,
    questions: tuple[str, ...],
    credit: str | None,
    log_format: str | None,
) -> None:
    """Run the bot until SIGTERM or Ctrl-C. SIGHUP reloads.

    With URLs such as 'ircs://irc.example.net/#games' it needs no config, and writes quizlog.db.
    The whole form is ircs://[nick@]host[:port]/#one,#two, or irc:// for no TLS.
    """
    # Until the bot can reload, it must at least not die of being asked to.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    from quizlog.cli.log_messages import log_to_stderr
    from quizlog.runtime.service import serve

    if urls and config:
        raise click.UsageError("give URLs or a config file, not both")
    if (questions and not urls) or (credit and not questions):
        raise click.UsageError(
            "--questions goes with URLs, and --credit with it; see `quizlog init`"
        )
    bank = [{"path": path} | ({"credit": credit} if credit else {}) for path in questions]
    load = partial(_load, config, urls, database, bank)
    with config_mistakes():
        settings, preflight = load()
    log_to_stderr(preflight.warnings, style=log_format)
    serve(settings, preflight.library, load)


def _load(
    config: Path | None,
    urls: tuple[str, ...] = (),
    database: Path | None = None,
    bank: Sequence[Mapping[str, str]] = (),
) -> tuple[Config, Preflight]:
    from quizlog.games.registry import SETTINGS
    from quizlog.runtime.preflight import prepare
    from quizlog_config import loader

    path = config or DEFAULT_CONFIG
    settings = loader.from_urls(urls, SETTINGS, bank) if urls else loader.load(path, SETTINGS)
    with loader.located("the defaults" if urls else str(path)):
        return replace(settings, database=database or settings.database), prepare(settings)
