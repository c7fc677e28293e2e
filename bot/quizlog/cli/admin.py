"""`quizlog status`, `reload` and `backup`."""

from collections import deque
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from quizlog import remote
from quizlog.cli import output
from quizlog.cli.config_and_logs import log_of
from quizlog.cli.errors import Refused
from quizlog.cli.options import config_option, json_option, log_option
from quizlog.cli.progress import with_progress
from quizlog.cli.unfinished_imports import warn_of_unfinished_imports
from quizlog_storage.reader import Reader

# A health check must not hang with the bot.
_STATUS_SECONDS = 10.0


@click.command()
@config_option
@log_option()
@json_option
def status(config: Path | None, database: Path | None, as_json: bool) -> None:
    """Show the running bot's links, lag, queues, matches and log.

    Exits with 1 unless it is running, is heard in all its channels and can write its log.
    """
    try:
        found = remote.ask(log_of(config, database), "status", seconds=_STATUS_SECONDS)
    except remote.Denied as error:
        if not as_json:
            raise
        found = {"healthy": False, "problems": [str(error)]}
    if as_json:
        output.print_json(found)
    else:
        _print_status(found)
    if not found["healthy"]:
        raise click.exceptions.Exit(1)


@click.command()
@config_option
@log_option()
@json_option
def reload(config: Path | None, database: Path | None, as_json: bool) -> None:
    """Have the running bot read its config and questions again."""
    done = remote.ask(log_of(config, database), "reload")
    if as_json:
        output.print_json(done)
        return
    for warning in done["warnings"]:
        output.print_message(f"Warning: {warning}")
    counts = _count(done["networks"], "network"), _count(done["channels"], "channel")
    output.print_line(f"Reloaded: {', '.join(counts)}.")


@click.command()
@click.argument("target", metavar="FILE", type=click.Path(path_type=Path))
@config_option
@log_option()
@json_option
def backup(target: Path, config: Path | None, database: Path | None, as_json: bool) -> None:
    """Copy the log to a new file, and verify the copy. The bot may be running."""
    from quizlog.history.verify import Verification
    from quizlog_storage.backup import back_up

    events = back_up(log_of(config, database), target)
    with closing(Reader(target)) as copy:
        warn_of_unfinished_imports([copy])
        verification = Verification(copy)
        deque(with_progress(verification.run(), "Verifying", copy.last_seq(), int), 0)
    if verification.fault_count:
        raise Refused(
            f"{target} is a true copy and was kept, but the log has faults:"
            f" `quizlog verify --db {target}` lists them"
        )
    size = target.stat().st_size
    if as_json:
        output.print_json({"file": str(target), "events": events, "bytes": size})
    else:
        output.print_line(f"Wrote and verified {target}: {_count(events, 'event')}, {_mb(size)}.")


def _print_status(found: dict[str, Any]) -> None:
    output.print_table(
        ("Network", "Nick", "Server", "Profile", "Link", "Lag", "Channels", "Queued", "Load"),
        map(_link_row, found["links"]),
    )
    # A bot that was started before an upgrade gives no waits, and no advice.
    if busy := [link for link in found["links"] if link.get("load")]:
        output.print_line("")
        output.print_table(
            ("Network", "Nick", "Lines a minute", "Results wait", "Replies", "Questions"),
            map(_waits_row, busy),
        )
    if found["matches"]:
        output.print_line("")
        output.print_table(
            ("Match", "Network", "Channel", "Game", "Status"),
            (list(match.values()) for match in found["matches"]),
        )
    log, (hours, minutes) = found["log"], divmod(int(found["uptime_seconds"]) // 60, 60)
    output.print_line("")
    output.print_line(f"Log: {log['path']}, {_mb(log['bytes'])}, WAL {_mb(log['wal_bytes'])}")
    output.print_line(f"Up for {hours // 24} d {hours % 24} h {minutes} min")
    for advice in found.get("advice", ()):
        output.print_line(f"Advice: {advice}")
    for warning in found["warnings"]:
        output.print_line(f"Warning: {warning}", "yellow")
    for problem in found["problems"]:
        output.print_line(f"Problem: {problem}", "red")
    if found["healthy"]:
        is_clear = not found["warnings"]
        output.print_line(
            *("Healthy", "green") if is_clear else ("Healthy, with warnings", "yellow")
        )


def _link_row(link: dict[str, Any]) -> list[str]:
    return [
        link["network"],
        link["nick"],
        link["server"],
        link.get("profile") or "-",
        "up" if link["connected"] else "down",
        "-" if link["lag_seconds"] is None else f"{link['lag_seconds'] * 1000:.0f} ms",
        f"{link['joined']} of {link['channels']}",
        str(link["queued_game"] + link["queued_replies"]),
        f"{link.get('load', 0):.0%}",
    ]


def _waits_row(link: dict[str, Any]) -> list[str]:
    pace = f"{link['lines_a_minute']:,.0f}{' (exempt)' * link['exempt']}"
    waits = (f"{link[f'{kind}_wait_seconds']:.1f} s" for kind in ("result", "reply", "question"))
    return [link["network"], link["nick"], pace, *waits]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _mb(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
