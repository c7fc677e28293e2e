"""The page of IRC commands, grouped by who may use them."""

from collections.abc import Iterable, Iterator
from typing import Any

from quizlog.commands.declaration import Declaration, Right
from quizlog.commands.registry import DECLARATIONS
from tools.manual.markdown import described, document, table

_OPENING = """
# IRC commands

Case does not matter. In a private message the `!` is optional, and a `#channel` may follow the
command. In the channel, `quiz: help` works as well as `!help`.
"""
_HEADINGS = {
    Right.ANYONE: "For everyone",
    Right.STARTER: "For whoever `start_by` allows",
    Right.CHANNEL_OPERATOR: "For channel operators and moderators",
    Right.OWNER: "For a channel's owners",
    Right.MODERATOR: "For a network's moderators",
    Right.BOT_OPERATOR: "For the bot's operator",
}


def page(declarations: Iterable[Declaration[Any]] = DECLARATIONS) -> str:
    in_irc = sorted((each for each in declarations if each.parse), key=lambda each: each.name)
    return document(_OPENING, *_sections(in_irc))


def _sections(declarations: list[Declaration[Any]]) -> Iterator[str]:
    for right in Right:
        if rows := [_row(each) for each in declarations if each.right is right]:
            yield f"## {_HEADINGS[right]}"
            yield table(("Command", "What it does"), rows)


def _row(declaration: Declaration[Any]) -> tuple[str, str]:
    name = f"!{declaration.name}"
    usage, _, remark = declaration.usage.partition(", ")
    forms = f"`{f'{name} {usage}'.strip()}`", remark, *(f"`!{a}`" for a in declaration.aliases)
    return ", ".join(filter(None, forms)), described(name, declaration.summary)
