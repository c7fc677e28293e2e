"""Every declared command, and telling commands from talk."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from quizlog.commands import builtin
from quizlog.commands.declaration import Declaration
from quizlog.module_scan import gather
from quizlog.text import plain

DECLARATIONS: list[Declaration[Any]] = [
    declaration for declared in gather(builtin, "COMMANDS") for declaration in declared
]
IN_IRC = {name: each for each in DECLARATIONS if each.parse for name in (each.name, *each.aliases)}

_ANY_PREFIX = re.compile(r"[^\w\s]{0,3}")


class TypedCommand(NamedTuple):
    """A command as it was typed in IRC."""

    declaration: Declaration[Any]
    arguments: str
    is_aliased: bool = False


def in_public(text: str, aliases: Mapping[str, str], *prefixes: str) -> TypedCommand | None:
    """The command in a channel's line. An unknown one may be an answer, or for another bot."""
    text = plain(text)
    for prefix in prefixes:
        if text.startswith(prefix) and (command := _command(text.removeprefix(prefix), aliases)):
            return command
    return None


def in_private(text: str) -> TypedCommand | None:
    """No other bot is listening, so a command's own name always works."""
    return _command(_ANY_PREFIX.sub("", plain(text), count=1), {})


def _command(text: str, aliases: Mapping[str, str]) -> TypedCommand | None:
    word, _, arguments = text.partition(" ")
    name, _, fixed = aliases.get(word.lower(), word.lower()).partition(" ")
    if (declaration := IN_IRC.get(name)) is None:
        return None
    arguments = f"{fixed} {arguments}".strip()
    meant = declaration.instead(arguments) or declaration
    return TypedCommand(meant, arguments, word.lower() in aliases)
