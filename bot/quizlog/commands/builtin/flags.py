"""`!flags`: the open signs of cheating."""

from collections.abc import Awaitable
from dataclasses import replace
from functools import partial

from quizlog.commands.declaration import CommandContext, Declaration, Response
from quizlog.commands.item_lists import PageRequest, list_command
from quizlog.games.engine.translator import ENGLISH, Translator, phrase
from quizlog.history.flags import listing
from quizlog.history.flags.evidence import evidence
from quizlog.history.items import Item
from quizlog_storage.reader import Reader

_ROUNDS_SHOWN = 10


def _find(tr: Translator, reader: Reader, network: str, channel: str | None) -> list[Item]:
    return [
        Item(flag.id, flag.at, flag.channel, flag.player, f"{evidence(flag, tr)} ({_rounds(flag)})")
        for flag in listing.flags(reader, network, channel).flags
    ]


def _rounds(flag: listing.Flag) -> str:
    words, match = [], None
    for each in flag.rounds[:_ROUNDS_SHOWN]:
        words += [each.match] * (each.match != match) + [f"Q{each.round}"]
        match = each.match
    return " ".join(words + ["…"] * (flag.answers > _ROUNDS_SHOWN))


def _declared(tr: Translator) -> Declaration[PageRequest]:
    return list_command(
        "flags",
        phrase("Open flags in {where}: {n}."),
        partial(_find, tr),
        summary=phrase("List the signs of cheating that wait for a moderator."),
    )


def _run(context: CommandContext, page: PageRequest) -> Response | Awaitable[Response]:
    """Unlike the other lists, this one holds the bot's own words, so it needs the language."""
    return _declared(context.channel.output.translator()).run(context, page)


COMMANDS = [replace(_declared(ENGLISH), run=_run)]
