"""`!repeat`: the open question again."""

from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response, as_typed
from quizlog.games.engine import attempts, shared_rules
from quizlog.games.engine.translator import Refusal


def _repeat(context: CommandContext, _: str) -> Response:
    runner = context.running
    window = runner.state.window if runner else None
    if runner and attempts.is_paused(runner.state):
        return shared_rules.PAUSED
    # A question that still waits for its turn must not be had early.
    if not (runner and window and window.opened.prompt and window.written):
        return Refusal("No question is open just now.")
    state, now = runner.state, runner.now()
    tr = context.channel.output.translator(runner.names.name, state.channel_settings)
    left = None if window.until is None else window.until - now
    return Reply(lambda _: runner.game.repeat(state, left, tr))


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
