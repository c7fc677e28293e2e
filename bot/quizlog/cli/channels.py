"""`quizlog channels` and `quizlog start`."""

import json
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, tzinfo
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from quizlog import remote
from quizlog.cli import output
from quizlog.cli.client import carry_out, decoded
from quizlog.cli.config_and_logs import log_of, settings_in_use, site_in_use
from quizlog.cli.errors import Misused
from quizlog.cli.options import (
    Command,
    by_option,
    config_option,
    form_options,
    is_chosen,
    json_option,
    log_option,
    place_options,
)
from quizlog_storage.reader import Reader

if TYPE_CHECKING:
    from quizlog_config.settings import Config


class _Site(NamedTuple):
    """What `-c` and `--db` name."""

    config: Path | None
    database: Path | None

    @property
    def log(self) -> Path:
        return log_of(self.config, self.database)

    def settings(self) -> "Config":
        """Only for when no bot is running, since a running one may have another config."""
        from zoneinfo import ZoneInfo

        from quizlog_config.settings import Config

        found = settings_in_use(self.config, bool(self.database))
        return found or Config(self.log, ZoneInfo("UTC"))

    def timezone(self) -> tzinfo:
        site = site_in_use(self.config, bool(self.database))
        return site.timezone if site else UTC


@click.group(invoke_without_command=True)
@click.option("--history", "shows_history", is_flag=True, help="List every change instead.")
@place_options
@config_option
@log_option()
@form_options
@click.pass_context
def channels(
    context: click.Context,
    shows_history: bool,
    network: str | None,
    channel: str | None,
    config: Path | None,
    database: Path | None,
    form: output.Form,
) -> None:
    """List the channels with their settings, or change them. The bot may be up or down."""
    if context.invoked_subcommand:
        if shows_history or network or channel or config or database or form != "table":
            raise Misused(f"give the options after `{context.invoked_subcommand}`")
        return
    from quizlog.channels.listing import KEYS
    from quizlog.history import channel_changes

    site = _Site(config, database)
    found = [
        each
        for each in _listing(site)
        if is_chosen((each["network"], each["channel"]), network, channel)
    ]
    if shows_history or form == "json":
        _add_histories(site.log, found)
    if shows_history:
        changes = sorted((c for each in found for c in each["history"]), key=lambda c: c["at"])
        output.print_records(form, channel_changes.KEYS, changes, site.timezone())
    else:
        output.print_records(form, KEYS, found if form == "json" else map(_as_text, found))
    for each in found if form != "json" else ():
        for key, cause in each["unused"].items():
            output.print_message(f"Warning: {each['channel']}: {key} is not in force: {cause}")


def _listing(site: _Site) -> list[dict[str, Any]]:
    from quizlog.channels import listing
    from quizlog.history import channel_records

    try:
        return list(remote.ask(site.log, "channels")["channels"])
    except remote.NotRunning:
        settings = site.settings()
    if settings.networks and not site.log.exists():
        return listing.channels(settings, {})
    with closing(Reader(site.log)) as reader:
        return listing.channels(settings, channel_records.of_all(reader))


def _add_histories(log: Path, found: list[dict[str, Any]]) -> None:
    from quizlog.games.engine.events import Place
    from quizlog.history.channel_changes import changes

    for each in found:
        each["history"] = []
    if log.exists():
        with closing(Reader(log)) as reader:
            for each in found:
                each["history"] = changes(reader, Place(each["network"], each["channel"]))


def _as_text(entry: dict[str, Any]) -> dict[str, Any]:
    starts = "; ".join(f"{each['when']} {each['start']}" for each in entry["schedule"])
    return entry | {"settings": _settings_text(entry["settings"]), "schedule": starts}


def _settings_text(settings: dict[str, Any]) -> str:
    pairs = (f"{key} = {json.dumps(each, ensure_ascii=False)}" for key, each in settings.items())
    return "; ".join(pairs)


def _changing(command: str, usage: str = "") -> Callable[[Callable[..., dict[str, Any]]], Command]:
    """Makes a subcommand of a function that gives the request's terms for the words typed."""

    def decorate(terms: Callable[..., dict[str, Any]]) -> Command:
        @channels.command(terms.__name__.strip("_"))
        @click.argument("words", metavar=f"CHANNEL {usage}".strip(), nargs=-1)
        @place_options
        @by_option
        @config_option
        @log_option()
        @json_option
        @wraps(terms)
        def run(
            words: tuple[str, ...],
            network: str | None,
            channel: str | None,
            by: str,
            config: Path | None,
            database: Path | None,
            as_json: bool,
        ) -> None:
            if channel is None and words:
                channel, words = words[0], words[1:]
            wanted = len(usage.split())
            if not channel or len(words) < wanted or (len(words) > wanted and "VALUE" not in usage):
                raise Misused(f"give CHANNEL {usage}".strip() + ", with the channel's # in quotes")
            site, request = _Site(config, database), {"channel": channel, "network": network}
            done = carry_out(site.log, command, request | {"by": by} | terms(*words), site.settings)
            output.print_json(done) if as_json else _print_change(done)

        return run

    return decorate


def _print_change(done: dict[str, Any]) -> None:
    now = done["status"] if "status" in done else _settings_text(done["settings"])
    output.print_line(f"{done['channel']} on {done['network']}: {now}")
    if games := done.get("without_questions"):
        output.print_message(f"Warning: no questions are left for {', '.join(games)}")


@_changing("membership")
def _add() -> dict[str, Any]:
    """Serve a channel as if it had invited the bot."""
    return {"action": "add"}


@_changing("membership")
def _approve() -> dict[str, Any]:
    """Agree to an invitation that waits."""
    return {"action": "approve"}


@_changing("membership")
def _remove() -> dict[str, Any]:
    """Leave an invited channel, or turn its invitation down. Its scores stay."""
    return {"action": "remove"}


@_changing("membership")
def _refuse() -> dict[str, Any]:
    """Leave a channel, and take no invitation to it again."""
    return {"action": "refuse"}


@_changing("membership")
def _allow() -> dict[str, Any]:
    """Take invitations to a refused channel again."""
    return {"action": "allow"}


@_changing("setting", "KEY VALUE")
def _set(key: str, *value: str) -> dict[str, Any]:
    """Change a channel's setting, even a locked one. A VALUE such as -hint needs -- before it."""
    return {"key": key, "value": " ".join(value)}


@_changing("setting", "KEY")
def _unset(key: str) -> dict[str, Any]:
    """Give a channel's setting the config's value again."""
    return {"key": key}


@click.command()
@click.argument("game")
@click.argument("arguments", metavar="[ARGS]...", nargs=-1)
@click.option("--network", metavar="NAME", help="If several have the channel.")
@click.option("--channel", metavar="NAME", required=True)
@config_option
@log_option()
@json_option
def start(
    game: str,
    arguments: tuple[str, ...],
    network: str | None,
    channel: str,
    config: Path | None,
    database: Path | None,
    as_json: bool,
) -> None:
    """Start a match in the running bot, as in: trivia 50.

    An endless match gives way to it, and another is waited for.
    """
    request = {"start": " ".join([game, *arguments]), "network": network, "channel": channel}
    done = remote.ask(log_of(config, database), "start", decoded(request))
    if as_json:
        output.print_json(done)
    elif done["match"]:
        output.print_line(f"Match {done['match']} has started in {done['channel']}.")
    else:
        output.print_line(f"The start waits for {done['channel']} to be free, up to 30 minutes.")
