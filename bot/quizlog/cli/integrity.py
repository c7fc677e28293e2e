"""`quizlog verify`, `rebuild` and `forget`."""

from __future__ import annotations

from collections import deque
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizlog import remote
from quizlog.cli import output
from quizlog.cli.client import carry_out
from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.errors import Refused
from quizlog.cli.options import config_option, json_option, logs_option, written_log_options
from quizlog.cli.progress import with_progress
from quizlog.cli.unfinished_imports import warn_of_unfinished_imports
from quizlog.cli.unknown_names import no_player
from quizlog_storage.files import explained
from quizlog_storage.reader import Reader

if TYPE_CHECKING:
    from quizlog.history.verify import Verification


@click.command()
@click.argument("match", required=False)
@click.option("--seal", metavar="SEAL", help="As a match's last line in the channel gave it.")
@config_option
@logs_option
@json_option
def verify(
    match: str | None,
    seal: str | None,
    config: Path | None,
    databases: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Check the chains and projections of a log, or of one MATCH. Exits 1 if there is a fault."""
    from quizlog.history.verify import verifications

    seal = seal and seal.strip(" .").lower()
    with open_logs(config, databases, with_copies=True) as (readers, _):
        warn_of_unfinished_imports(readers)
        checks = verifications(readers, match, seal)
        for each in checks:
            total = each.reader.last_seq()
            deque(with_progress(each.run(), str(each.reader.path), total, int), 0)
    sealed = next(filter(None, (each.sealed for each in checks)), None)
    faults = sum(each.fault_count for each in checks)
    if as_json:
        is_sound = not faults and (seal is None or sealed is not None)
        logs = [each.as_json() for each in checks]
        output.print_json({"ok": is_sound, "sealed_match": sealed, "logs": logs})
    else:
        _print_verdicts(checks, seal, sealed)
    if faults:
        raise Refused(f"faults found: {faults}")
    if seal is not None and sealed is None:
        raise Refused(f"{seal} is not the seal of {f'match {match}' if match else 'any match'}")


@click.command()
@written_log_options
@json_option
def rebuild(log: Path, as_json: bool) -> None:
    """Make every projection again from the events. The bot may be running."""
    from quizlog.eventlog import rebuild, streams
    from quizlog.eventlog.repairs import Repairs
    from quizlog.history.ratings.checking import first_difference
    from quizlog_storage.records import Row

    skipped = []

    def skip(row: Row, cause: str) -> None:
        skipped.append(f"{streams.label(str(row.match))}, event {row.seq} was passed over: {cause}")

    with closing(Reader(log)) as reader, rebuild.scratch_for(log, log.parent) as scratch:
        pages = with_progress(rebuild.rebuild(scratch, skip), "Events", reader.last_seq(), int)
        last_seq = max(pages, default=0)
        if remote.is_running(log):
            # Replacing whole tables would hold up play.
            for table in Repairs(scratch, last_seq, skip).steps():
                carry_out(log, "mend", {"scratch": str(scratch.path), "table": table})
            if first_difference(reader):
                carry_out(log, "rerate", {})
        else:
            carry_out(log, "adopt", {"scratch": str(scratch.path), "last_seq": last_seq})
    for line in skipped:
        output.print_message(line)
    if as_json:
        output.print_json({"events": last_seq, "skipped": len(skipped)})
    else:
        output.print_line(f"Rebuilt from {last_seq:,} events.")
    if skipped:
        raise Refused("some events are damaged; `quizlog verify` says more")


@click.command()
@click.argument("name")
@click.option("--network", required=True, metavar="NAME")
@click.option("--yes", is_flag=True, help="Erase. Without it, only say what would be erased.")
@written_log_options
@json_option
def forget(name: str, network: str, yes: bool, log: Path, as_json: bool) -> None:
    """Erase a person for good. That takes their nicks, accounts, hosts and typed text.

    NAME means all who go by it; account:NAME, nick:NAME or an id means one.
    """
    from quizlog.history.personal_data import trace

    marker = Path(f"{log.resolve()}.erasing")
    with closing(Reader(log)) as reader:
        traces = trace(reader, name, network)
        is_unfinished = _is_unfinished(marker, reader)
        nobody = None if traces.players else no_player([reader], name, network)
    own = len(traces.own)
    found = (
        f"{', '.join(traces.names)}: {own:,} event{'s' * (own != 1)} of their own,"
        f" {len(traces.mentions):,} in which others name them"
    )
    if traces.players and not yes:
        raise Refused(f"nothing was erased. --yes erases, for good, {found}")
    is_mistake = nobody is not None and not (yes and is_unfinished)
    if yes and traces.players and not is_unfinished:
        with explained(marker, "write"):
            marker.write_text(str(traces.last_seq))
    # The first release left no marker, so scrub even for a mistake, unless that would pause play.
    is_wanted = yes and not (is_mistake and remote.is_running(log))
    erased = carry_out(log, "forget", traces._asdict()) if is_wanted else {}
    # Looked for now, since opening the log to erase may itself have migrated it.
    copies = _warn_of_copies(log) if yes else []
    if nobody and is_mistake:
        raise nobody
    if erased and not erased["scrubbed"]:
        raise Refused(
            "a long reader keeps the erased text in the WAL: close it, then run this again"
        )
    marker.unlink(missing_ok=True)
    if as_json:
        output.print_json(
            {"players": traces.players, "events": erased["events"], "backups": copies}
        )
    elif nobody:
        output.print_line(f"Finished the earlier erasure. The log has no player {name}.")
    else:
        output.print_line(f"Erased {found}. Backups and exports are not touched.")


def _is_unfinished(marker: Path, reader: Reader) -> bool:
    """Whether an earlier `forget` erased someone and was cut short. Its marker holds a `seq`."""
    from quizlog.history.personal_data import is_anyone_erased_since

    with explained(marker, "read"):
        noted = marker.read_bytes().strip() if marker.exists() else b""
    return noted.isdigit() and is_anyone_erased_since(reader, int(noted))


def _warn_of_copies(log: Path) -> list[str]:
    """Remove what killed commands have left, and name the copies that Quizlog made and keeps."""
    from quizlog_storage.backup import migration_backups, rescued_files
    from quizlog_storage.drafts import sweep

    copies = {
        "the log as it was before an upgrade": migration_backups(log),
        "what was saved when the log was taken away": rescued_files(log),
        "an unfinished copy that is in use or cannot be removed": sweep(log.resolve().parent),
    }
    for kind, paths in copies.items():
        for path in paths:
            output.print_message(
                f"Warning: {path} is {kind}, and nobody is erased from it."
                " Delete it once you no longer need it."
            )
    return [str(path) for paths in copies.values() for path in paths]


def _print_verdicts(checks: list[Verification], seal: str | None, sealed: str | None) -> None:
    for each in checks:
        for fault in each.faults:
            output.print_line(f"{each.reader.path}: {fault}", "red")
        if each.fault_count > len(each.faults):
            output.print_line(f"{each.reader.path}: and {each.fault_count - len(each.faults)} more")
        if not each.fault_count:
            output.print_line(f"{each.reader.path}: {each.events:,} events verified.")
    if sealed:
        output.print_line(f"The seal {seal} is that of match {sealed}, unchanged up to its end.")
