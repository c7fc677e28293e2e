"""Reads the id of a dispute or report where a command takes a match and a round."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from quizlog.cli.errors import Misused, Refused
from quizlog.history import complaints
from quizlog.history.items import number_of
from quizlog_storage.reader import Reader


def target(readers: Sequence[Reader], typed: str, number: int | None) -> complaints.Target | None:
    """The match and round that a dispute's or report's id stands for. None for other text."""
    if not complaints.is_id(typed):
        return None
    if number is not None:
        raise Misused(f"{typed} names its round, so give no --round")
    if len(readers) > 1:
        raise Misused(f"each log has its own {typed}, so give one --db")
    if found := complaints.target(readers[0], typed):
        return found
    raise Refused(f"there is no dispute or report {typed}")


def in_ruling(log: Path, request: dict[str, Any], needs_round: bool) -> dict[str, Any]:
    """The request, with match and round filled in if its match is such an id."""
    if complaints.is_id(typed := request.get("match") or ""):
        with closing(Reader(log)) as reader:
            found = target([reader], typed, request.get("round"))
        assert found is not None
        terms = {"match": found.match, "round": found.round, "only": found.kind}
        return request | {key: value for key, value in terms.items() if key in request}
    if needs_round:
        refuse_other_ids(typed)
        require_round(request["round"])
    return request


def refuse_other_ids(typed: str) -> None:
    # No match's id has a hyphen, and these are slow to import.
    if "-" not in typed:
        return
    from quizlog.history import submissions
    from quizlog.history.flags import listing

    if number_of(listing.LETTER, typed):
        raise Misused(
            f"{typed} is a flag: `quizlog flags {typed}` lists its rounds, and"
            " `quizlog rule clear`, `disqualify` or `ban` closes it"
        )
    if submissions.is_id(typed):
        raise Misused(f"{typed} is a submission: use `quizlog rule approve`, `reject` or `edit`")


def require_round(number: int | None) -> int:
    if number is None:
        raise click.UsageError("Missing option '--round'.")
    return number
