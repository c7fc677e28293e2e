"""The ways a command fails, each with its exit status."""

import click

from quizlog.text import escape_controls


class Refused(click.ClickException):
    """A check found problems, or the request cannot be met."""

    exit_code = 1

    def format_message(self) -> str:
        return "\n".join(escape_controls(line) for line in self.message.split("\n"))


class Misused(Refused):
    """The command line or the config is wrong."""

    exit_code = 2
