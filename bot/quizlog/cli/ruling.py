"""`quizlog rule`. A running bot makes the ruling; with none, the command does."""

import getpass
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from quizlog.cli import output
from quizlog.cli.options import json_option, round_option, written_log_options
from quizlog.cli.writing import carry_out
from quizlog.games.rulings import NO_REASON

_Terms = Callable[..., dict[str, Any]]


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "operator"


by_option = click.option(
    "--by", default=_user, metavar="NAME", help="The moderator.  [default: your user name]"
)
_match = click.argument("match")
_player = click.option(
    "--player", required=True, metavar="NAME", help="Also account:NAME, nick:NAME or an id."
)


@click.group()
def rule() -> None:
    """Correct a result, whether the bot is running or not. MATCH is an id, or `last`."""


def _ruling(terms: _Terms) -> Callable[..., None]:
    """Adds what every ruling takes to a function that returns its own terms."""
    # An undoing names its ruling, which says what it is about.
    need: dict[str, Any] = (
        {"default": NO_REASON} if terms.__name__ == "undo" else {"required": True}
    )

    @click.option("--reason", metavar="TEXT", help="Stored, and told the channel.", **need)
    @by_option
    @written_log_options
    @json_option
    @wraps(terms)
    def command(reason: str, by: str, log: Path, as_json: bool, **own: Any) -> None:
        motion = {"kind": terms.__name__, "reason": reason, "by": by, **terms(**own)}
        made = carry_out(log, "rule", motion)
        if as_json:
            output.print_json(made)
        else:
            output.print_line(made["line"])

    return command


@rule.command()
@_match
@round_option(required=True)
@_player
@_ruling
def award(match: str, number: int, player: str) -> dict[str, Any]:
    """Give a round to a player, and take it from its winner. In Challenger, mark them right."""
    return {"match": match, "round": number, "player": player}


@rule.command()
@_match
@round_option(required=False)
@_ruling
def void(match: str, number: int | None) -> dict[str, Any]:
    """Cancel a round or, without --round, a whole match. What is still open is ended first."""
    return {"match": match, "round": number}


@rule.command()
@_match
@_player
@click.option("--points", type=int, required=True, metavar="N", help="Below 0 to remove.")
@round_option(required=False)
@_ruling
def adjust(match: str, player: str, points: int, number: int | None) -> dict[str, Any]:
    """Add or remove points. With --round, it closes that round's disputes."""
    return {"match": match, "round": number, "player": player, "points": points}


@rule.command()
@_match
@round_option(required=True)
@_ruling
def dismiss(match: str, number: int) -> dict[str, Any]:
    """Close a round's disputes and reports, and change nothing."""
    return {"match": match, "round": number}


@rule.command()
@_match
@round_option(required=True)
@_ruling
def retire(match: str, number: int) -> dict[str, Any]:
    """Ask a round's question no more, in any channel. Wherever it is live, it is voided."""
    return {"match": match, "round": number}


@rule.command()
@_match
@round_option(required=True)
@click.option("--answer", required=True, metavar="TEXT")
@_ruling
def accept(match: str, number: int, answer: str) -> dict[str, Any]:
    """Make one more answer right for a round's question. It holds from now on, everywhere."""
    return {"match": match, "round": number, "answer": answer}


@rule.command()
@click.argument("player")
@click.argument("into")
@click.option("--network", metavar="NAME", help="If the names occur on several.")
@_ruling
def merge(player: str, into: str, network: str | None) -> dict[str, Any]:
    """Count PLAYER as INTO, in the past and from now on."""
    return {"player": player, "into": into, "network": network}


@rule.command()
@click.argument("ruling")
@_ruling
def undo(ruling: str) -> dict[str, Any]:
    """Reverse a ruling."""
    return {"undoes": ruling}
