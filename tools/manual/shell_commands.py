"""The page of shell commands, each with the first sentence of its `--help`."""

from collections.abc import Iterator

import click

from quizlog.cli.main import main
from tools.manual.markdown import described, document, table

_OPENING = """
# Shell commands

Each of these follows `quizlog`. The tables show what a command requires, and
`quizlog COMMAND --help` lists its other options.
Commands find the log through `quizlog.toml`, another config (`-c FILE`) or `--db FILE`.
`MATCH` is a match's id, or `last` for the newest. A command about one round also needs
`--round N`, unless the id of a dispute or report stands for `MATCH`.

The exit status is 0 when the command is done, 1 when it is refused or finds a fault, and 2 for
wrong usage or a wrong config.
"""
_HEADINGS = "Command", "What it does"


def page(root: click.Group = main) -> str:
    commands = list(_below(click.Context(root, info_name="quizlog", **root.context_settings)))
    blocks = [table(_HEADINGS, map(_row, commands))]
    for context in commands:
        if rows := list(map(_row, _below(context))):
            blocks += f"## {context.command_path}", table(_HEADINGS, rows)
    return document(_OPENING, *blocks)


def _below(context: click.Context) -> Iterator[click.Context]:
    group = context.command
    if isinstance(group, click.Group):
        for name in group.list_commands(context):
            command = group.get_command(context, name)
            assert command
            yield click.Context(command, context, name, **command.context_settings)


def _row(context: click.Context) -> tuple[str, str]:
    command = context.command
    arguments = [piece for each in command.params for piece in each.get_usage_pieces(context)]
    options = [
        f"{each.opts[-1]} {each.make_metavar(context)}"
        for each in command.params
        if isinstance(each, click.Option) and each.required
    ]
    typed = " ".join([str(context.info_name), *arguments, *options])
    summary = command.get_short_help_str(limit=200)
    return f"`{typed}`", described(context.command_path, summary)
