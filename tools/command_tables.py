"""Prints docs/reference/commands.md from what the commands and the kinds of ruling declare."""

from collections.abc import Iterator
from typing import Any

from quizlog.commands.declaration import Declaration, Right
from quizlog.commands.registry import DECLARATIONS
from quizlog.moderation.rulings import KINDS

_OPENING = """\
# Commands

Case does not matter. In private the `!` is optional, and a `#channel` may follow the command.
A channel's `start_by` says who may start a game. `make manual` writes this page from the code.
"""
_RULINGS = """
## Rulings

On the command line each takes `--reason`. [Moderating](rulings.md) explains them.

| In IRC | For | `quizlog rule …` | Does |
| --- | --- | --- | --- |"""


def page() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    in_irc = sorted((each for each in DECLARATIONS if each.parse), key=lambda each: each.name)
    yield _OPENING
    yield "| Command | For | Does |\n| --- | --- | --- |"
    yield from (_row(each, each.summary) for each in in_irc if each.name not in KINDS)
    yield _RULINGS
    for each in in_irc:
        if kind := KINDS.get(each.name):
            yield _row(each, f"`{each.name} {kind.CLI}`" if kind.CLI else "", each.summary)


def _row(declaration: Declaration[Any], *rest: str) -> str:
    usage, _, remark = declaration.usage.partition(", ")
    typed = f"`{f'!{declaration.name} {usage}'.strip()}`" + f", {remark}" * bool(remark)
    typed += "".join(f", `!{alias}`" for alias in declaration.aliases)
    who = "" if declaration.right is Right.ANYONE else declaration.right.value
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (typed, who, *rest)) + " |"


if __name__ == "__main__":
    print(page(), end="")
