"""Lines that begin with the bot's nick, as in "quiz: help" or "quiz: canberra"."""

import re

from quizlog.channels.channel import Channel
from quizlog.commands import registry
from quizlog.commands.builtin.play import SAY
from quizlog.commands.registry import TypedCommand
from quizlog.irc.events import Heard
from quizlog.matches.runner import MatchRunner

# A space alone will not do, since "quiz night is on Friday" is only talk.
_ADDRESS = re.compile(r"(?:@(?P<at>[^\s:,]+)[:,]? |(?P<nick>[^\s:,]+)[:,] ?)\s*(?P<rest>\S.*)")


def said_to_the_bot(channel: Channel, text: str) -> str | None:
    found = _ADDRESS.match(text)
    return found["rest"] if found and channel.irc.is_me(found["at"] or found["nick"]) else None


def meaning(
    channel: Channel, heard: Heard, text: str, answerable: MatchRunner | None
) -> TypedCommand | None:
    """The command that a line to the bot means, or `SAY` for an answer.

    An answer may begin with a command's name, as "Help" and "Stop Making Sense" do.
    """
    settings = channel.settings
    command = registry.in_public(text, settings.aliases, settings.prefix, "")
    command = command or registry.in_private(text)
    if answerable is None or (command and text.startswith(settings.prefix)):
        return command
    is_talk = command is None or (command.arguments and not command.declaration.usage)
    if is_talk or answerable.takes_as_answer(channel, heard.person, text):
        return TypedCommand(SAY, text)
    return command
