"""The terms of `quizlog rule disqualify`, which takes either a match or a span of time."""

from functools import wraps
from typing import Any

import click

from quizlog.cli.config_and_logs import open_logs
from quizlog.cli.errors import Misused
from quizlog.cli.options import Command, When, place_options, when_options


def match_or_span(command: Command) -> Command:
    from quizlog.moderation.named_flags import is_flag_id

    @click.argument("match", required=False)
    @click.option(
        "--player",
        required=True,
        metavar="NAME",
        help="Also account:NAME, nick:NAME, an id, or alone a flag's id.",
    )
    @when_options
    @place_options
    @wraps(command)
    def spanned(match: str | None, when: When, **rest: Any) -> None:
        if is_flag_id(rest["player"]) and not (match or any(when)):
            command(**rest)
            return
        if bool(match) == any(when):
            raise Misused("give either MATCH, or a span with --since, --until or --period")
        if match and (rest["network"] or rest["channel"]):
            raise Misused("--network and --channel narrow a span, and not a match")
        if match:
            command(match=match, **rest)
            return
        databases = (rest["database"],) if rest["database"] else ()
        with open_logs(rest["config"], databases) as (_, timezone):
            span = when.span(timezone)
        command(span=list(span), **rest)

    return spanned
