"""`!name`: how a player is shown."""

import re
import unicodedata
from functools import partial

from quizlog.channels.allowances import Stored
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response
from quizlog.eventlog.ledger_events import Name, NameChosen
from quizlog.eventlog.name_keys import name_key
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.translator import Refusal
from quizlog.history import people

_LONGEST = 20
# Checked without accents. Other scripts have letters that would pass for someone else's name.
_NAME = re.compile(rf"[a-z][a-z0-9_\[\]^|-]{{1,{_LONGEST - 1}}}")


def _parse(context: CommandContext, text: str) -> str | Refusal:
    name = unicodedata.normalize("NFC", text)
    if _NAME.fullmatch(name_key(name)) and not any(map(unicodedata.combining, name)):
        return name
    return Refusal(
        "Type {p}name and one word of 2 to {most} letters and digits, a letter first.",
        most=_LONGEST,
    )


def _choose(context: CommandContext, name: str) -> Response:
    if not context.channel.roster.channels_of(context.person.nick):
        return Refusal("Join {channel} first.")
    if _is_taken(context, name):
        return Refusal("That name is someone else's. Try {p}name with another.")
    player = context.registered_player()
    context.channel.players.claim(name, player)
    context.store.append(LEDGER, [NameChosen(player, Name(name))])
    context.store.after_commit(partial(_show_everywhere, context, player))
    return Reply(
        lambda tr: tr.text("From now on you are shown as {name}.", name=name), acknowledges=True
    )


def _is_taken(context: CommandContext, name: str) -> bool:
    channel, key = context.channel, name_key(name)
    with_nick = channel.roster.find(key)
    if key == people.ANONYMOUS or (with_nick and with_nick.presence is not context.person.presence):
        return True
    player = context.player()
    own = {player, *(each.counts_as for each in people.called(context.reader, player or ""))}
    owners = {each.counts_as for each in people.called(context.reader, key, channel.network)}
    return bool({*owners, channel.players.claimant(name) or player} - own)


def _show_everywhere(context: CommandContext, player: PlayerId) -> None:
    for runner in context.matches.in_memory():
        if player in runner.names:
            runner.names.rename(player)


COMMANDS = [
    Declaration(
        "name",
        _choose,
        _parse,
        writes=True,
        limit_for=lambda context, request: Stored.COMPLAINT,
        anywhere=True,
        usage="NEW",
        summary="Change how you are shown, past results included:"
        " 2 to 20 letters and digits, and nobody else's name.",
        listed=30,
    )
]
