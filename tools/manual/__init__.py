"""`make manual` writes the pages of commands and settings from their declarations."""

from collections.abc import Callable
from pathlib import Path

from tools.manual import irc_commands, settings, shell_commands

_REFERENCE = Path(__file__).parents[2] / "docs" / "reference"

PAGES: dict[Path, Callable[[], str]] = {
    _REFERENCE / "commands.md": irc_commands.page,
    _REFERENCE / "shell.md": shell_commands.page,
    _REFERENCE / "settings.md": settings.page,
}
