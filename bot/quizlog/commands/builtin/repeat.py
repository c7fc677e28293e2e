"""`!repeat`: the open question again."""

from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response, as_typed
from quizlog.games.engine import attempts, shared_rules
from quizlog.games.engine.shared_rules import NO_OPEN_QUESTION


def _repeat(context: CommandContext, _: str) -> Response:
    runner = context.running
    if runner and attempts.is_paused(runner.state):
        return shared_rules.PAUSED
    text = runner.announcer.repeat(context.channel) if runner else None
    return Reply(lambda _: text) if text else NO_OPEN_QUESTION


COMMANDS = [
    Declaration(
        "repeat",
        _repeat,
        as_typed,
        is_move=True,
        aliases=("question",),
        summary="Show the open question again.",
        listed=5,
    )
]
