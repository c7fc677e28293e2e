"""`!help` and `!about`."""

from functools import cache, partial
from importlib.metadata import version

from quizlog.commands.declaration import CommandContext, Declaration, Reply, as_typed
from quizlog.games.engine.translator import Translator
from quizlog.games.registry import GAMES, game_called


def _help(context: CommandContext, topic: str) -> Reply:
    topic = topic.removeprefix(context.channel.settings.prefix)
    declared = context.declarations.values()
    texts = (each.help for each in declared if topic.lower() in (each.name, *each.help_topics))
    text = game.help if (game := game_called(topic)) else next(texts, None)
    return Reply((lambda tr: tr.text(text)) if text else partial(_overview, context))


def _overview(context: CommandContext, tr: Translator) -> str:
    games = ", ".join(
        f"{game.title} ({tr.prefix}{game.start_command}, {tr.prefix}help {game.topic})"
        for game in GAMES.values()
    )
    listed = sorted(
        {(each.listed, each.name) for each in context.declarations.values() if each.listed}
    )
    *others, last = (tr.prefix + name for _, name in listed)
    return tr.text(
        "Games: {games}. Also {others} and {last}. Operators can {p}stop a match.",
        games=games,
        others=", ".join(others),
        last=last,
    )


def _about(context: CommandContext, _: str) -> Reply:
    return Reply(
        lambda tr: tr.text(
            "I am Quizlog {version}. So that matches can be replayed, I store moves and the lines"
            " typed at an open question, with nick, account and host. I keep no other talk.",
            version=_version(),
        )
    )


@cache
def _version() -> str:
    return version("quizlog")


COMMANDS = [
    Declaration(
        "help",
        _help,
        as_typed,
        anywhere=True,
        usage="[game]",
        summary="List the games, or explain one.",
    ),
    Declaration(
        "about",
        _about,
        as_typed,
        anywhere=True,
        summary="Give the bot's version, and what it stores.",
        listed=90,
    ),
]
