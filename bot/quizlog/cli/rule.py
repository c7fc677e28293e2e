"""`quizlog rule`, with a command for each kind of ruling, made from what the kind declares."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizlog.cli import disqualify_options, output
from quizlog.cli.client import carry_out
from quizlog.cli.options import by_option, json_option, round_option, written_log_options

if TYPE_CHECKING:
    from quizlog.moderation.request import RulingRequest

# As in "MATCH", "--player NAME", "[--round N]" and the flag "[--locally]".
_TERM = re.compile(r"(?P<optional>\[)?--(?P<option>\w+)(?: (?P<metavar>\w+))?|(?P<argument>[A-Z]+)")
_OPTION_HELP = {
    "player": "Also account:NAME, nick:NAME or an id.",
    "points": "Below 0 to remove.",
    "only": "disputes or reports.",
    "network": "If the names occur on several.",
    "locally": "Only in the channel of the match, or that of --channel.",
    "answers": "All that are right, with | between them. The first is shown.",
    "choices": "The wrong ones, with | between them, or - for none.",
    "category": "Or - for none.",
    "duration": "Such as 30m, 12h, 7d or 2w. Without it, for good.",
    "host": "With no, the ban does not follow user@host.",
    "level": "1 to 5, or a word such as easy.",
}


class _Kinds(click.Group):
    """Loads the kinds only when they are needed, since they import most of the bot."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._load()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._load()
        return super().get_command(ctx, cmd_name)

    def _load(self) -> None:
        from quizlog.moderation.rulings import KINDS

        for kind in () if self.commands else KINDS.values():
            if kind.CLI:
                self.add_command(_command(kind, kind.CLI))


@click.group(cls=_Kinds)
def rule() -> None:
    """Correct a result, whether the bot is running or not.

    MATCH is an id or `last`. The id of a dispute or report stands for MATCH and --round.
    """


def _command(kind: type["RulingRequest"], terms: str) -> click.Command:
    from quizlog.cli import complaint_ids
    from quizlog.games.engine.ruling_events import NO_REASON

    keys = dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))
    keys["number"] = "round"

    @written_log_options
    @json_option
    def run(log: Path, as_json: bool, **given: Any) -> None:
        request = {"kind": kind.name()} | {keys[name]: value for name, value in given.items()}
        request = complaint_ids.in_ruling(log, request, needs_round=" --round" in terms)
        made = carry_out(log, "rule", request)
        if as_json:
            output.print_json(made)
        else:
            output.print_line(made["line"])
        if sharing := made.get("shared_with"):
            output.print_message(f"Warning: others with that user@host are banned too: {sharing}")

    need: dict[str, Any] = {"required": True} if kind.NEEDS_REASON else {"default": NO_REASON}
    about = "Stored, and told the channel." if kind.TELLS_REASON else "Stored."
    reason = click.option("--reason", metavar="TEXT", help=about, **need)
    parameters = [*map(_parameter, _TERM.finditer(terms))]
    if kind.name() == "disqualify":
        parameters = [disqualify_options.match_or_span]
    for decorate in reversed([*parameters, reason, by_option]):
        run = decorate(run)
    return click.command(kind.name(), help=kind.__doc__)(run)


def _parameter(term: re.Match[str]) -> Any:
    name, required = term["option"], not term["optional"]
    if term["argument"]:
        return click.argument(term["argument"].lower())
    if not term["metavar"]:
        return click.option(f"--{name}", is_flag=True, help=_OPTION_HELP.get(name))
    if name == "round":
        # Never required here, since the id of a dispute or report can stand for it.
        return round_option
    return click.option(
        f"--{name}",
        type=int if term["metavar"] == "N" else str,
        required=required,
        metavar=term["metavar"],
        help=_OPTION_HELP.get(name),
    )
