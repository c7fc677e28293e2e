"""Shows the channel in the terminal, and sends what the user types."""

import asyncio
import shutil
import textwrap
from contextlib import suppress

import click

from quizlog.demo.client import BOT, Client
from quizlog.irc.wire import Line, Unsendable
from quizlog.text import BOLD, escape_controls, plain, strip_formatting

# A noun, because lines name their players: "human wins!"
NICK = "human"

_INDENT = "       "


def show(line: Line) -> None:
    # Once a reader such as `head` has gone, the command's last lines end it quietly.
    with suppress(BrokenPipeError):
        _show(line)


def _show(line: Line) -> None:
    text = line.params[-1] if line.params else ""
    if line.command == "PRIVMSG":
        colour = "cyan" if line.nick == BOT else None
        speaker, _, words = _wrapped(f"<{line.nick}> {text}").partition(" ")
        click.echo(f"{click.style(speaker, fg=colour, bold=True)} {_emphasised(words)}")
    elif line.command == "NOTICE":
        click.secho(_wrapped(f"-{line.nick}- {plain(text)}"), fg="yellow")
    elif line.command in ("JOIN", "PART", "QUIT") and line.nick != NICK:
        click.secho(f"* {line.nick} {'joins' if line.command == 'JOIN' else 'leaves'}", dim=True)
    elif line.command == "401":
        tip(plain(text))


def tip(text: str) -> None:
    click.secho(_wrapped(text, indent=""), fg="green")


def sign_up(client: Client) -> None:
    click.echo(f"<{client.nick}> !play")
    client.say("!play")


async def take_input(client: Client) -> None:
    """Until /quit, Ctrl-C or Ctrl-D."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    session: PromptSession[str] = PromptSession(f"<{client.nick}> ")
    with patch_stdout(raw=True):
        while True:
            try:
                typed = plain(await session.prompt_async(handle_sigint=False))
            except (EOFError, KeyboardInterrupt, asyncio.CancelledError):
                return
            if typed.lower() in ("/quit", "/exit"):
                return
            _send(client, typed)


def _wrapped(text: str, indent: str = _INDENT) -> str:
    """Broken between words, and with no control code left but IRC's bold."""
    safe = BOLD.join(escape_controls(strip_formatting(part)) for part in text.split(BOLD))
    width = shutil.get_terminal_size().columns - 1
    return textwrap.fill(safe, width, subsequent_indent=indent, break_on_hyphens=False)


def _emphasised(text: str) -> str:
    parts = enumerate(text.split(BOLD))
    return "".join(click.style(part, bold=True) if place % 2 else part for place, part in parts)


def _send(client: Client, typed: str) -> None:
    try:
        match typed.split(" ", 2):
            case [command, nick, text] if command.lower() in ("/msg", "/m", "/query"):
                client.say(text, nick)
            case _ if typed.startswith("/"):
                tip(f"This seat knows /msg {BOT} TEXT and /quit.")
            case _ if typed:
                client.say(typed)
    except Unsendable:
        tip("That is not a nick.")
