"""`!help` and `!about`."""

from functools import cache, partial
from typing import Any

from quizlog.channels.playable import allowed_games
from quizlog.commands.declaration import CommandContext, Declaration, Member, Reply, Right, as_typed
from quizlog.commands.rights import lacks
from quizlog.games.engine.translator import Translator, phrase
from quizlog.games.registry import game_called, started_by
from quizlog_config.channel_settings import OFF, ChannelConfig

_SEAL_TOPICS = ("seal", "siegel", "sigillo")
_SEAL = phrase(
    "A seal is a fingerprint of all that happened in a match. You need do nothing with it. If a"
    " result is ever in doubt, the seal in your own IRC log shows whether my record was changed."
)


def _help(context: CommandContext, typed: str) -> Reply:
    settings = context.channel.settings
    topic = typed.removeprefix(settings.prefix).lower()
    if (meaning := settings.aliases.get(topic, OFF)) != OFF:
        topic = meaning.partition(" ")[0]
    if topic in _SEAL_TOPICS:
        return Reply(lambda tr: tr.text(_SEAL))
    declaration, game = context.declarations.get(topic), game_called(topic)
    # A game's start is explained by the game.
    if game and (declaration is None or started_by(topic)):
        return Reply(lambda tr: tr.text(game.help))
    return Reply(partial(_explain, declaration) if declaration else partial(_overview, context))


def _explain(declaration: Declaration[Any], tr: Translator) -> str:
    if declaration.help:
        return declaration.help(tr)
    usage = declaration.usage and tr.text(declaration.usage)
    typed = f"{tr.command(declaration.name)} {usage}".strip()
    return tr.text("Type {typed}: {summary}", typed=typed, summary=tr.text(declaration.summary))


def _overview(context: CommandContext, tr: Translator) -> str:
    channel, member = context.channel, Member(context.channel, context.heard)
    games = ", ".join(
        f"{game.title} ({tr.command(game.start_command)}, {tr.command('help')} {game.topic})"
        for game in allowed_games(channel.config)
    )
    listed = sorted(
        {(d.listed, d.name, d.right) for d in context.declarations.values() if d.listed}
    )
    *others, last = (tr.command(name) for _, name, right in listed if right is Right.ANYONE)
    text = tr.text(
        "Games: {games}. Also {others} and {last}. Operators can {p}stop a match.",
        games=games,
        others=", ".join(others),
        last=last,
    )
    rights = {right for *_, right in listed if right is not Right.ANYONE}
    held = {right for right in rights if not lacks(member, right)}
    if theirs := " ".join(tr.command(name) for _, name, right in listed if right in held):
        text += " " + tr.text("For you: {commands}. {p}help COMMAND explains one.", commands=theirs)
    if not channel.name and context.directory.networks[channel.network].server.invites != "off":
        text += " " + tr.text("To have me in your channel: /invite {bot} {channel}")
    return text


def _about(context: CommandContext, _: str) -> Reply:
    return Reply(partial(_about_text, context.channel.config))


def _about_text(config: ChannelConfig, tr: Translator) -> str:
    text = tr.text(
        "I am Quizlog {version}. So that matches can be replayed, I store moves and the lines"
        " typed at an open question, with nick, account and host. I keep no other talk.",
        version=_version(),
    )
    sections = (config.games[game.name] for game in allowed_games(config))
    sources = (source for each in sections for bank in each.BANKS for source in getattr(each, bank))
    if named := list(dict.fromkeys(source.credit for source in sources if source.credit)):
        text += " " + tr.text("Questions: {credits}", credits="; ".join(named))
    return text


@cache
def _version() -> str:
    from importlib.metadata import version  # Slow to import, and a start need not wait.

    return version("quizlog")


COMMANDS = [
    Declaration(
        "help",
        _help,
        as_typed,
        anywhere=True,
        usage="[game or command]",
        summary="List the games and your commands, or explain one.",
    ),
    Declaration(
        "about",
        _about,
        as_typed,
        anywhere=True,
        summary="Give the bot's version, what it stores, and where its questions come from.",
        listed=90,
    ),
]
