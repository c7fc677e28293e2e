"""`!pause` and `!resume`, for the games that have them."""

from typing import Any

from quizlog.games.engine import shared_rules
from quizlog.games.engine.game import GameCommand
from quizlog.games.engine.inputs import Command, Rank
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn

COMMANDS = (
    GameCommand(
        ("pause",),
        "move",
        "Stop the clock of Quiz night or Trivia. For its starter and operators.",
        is_limited=True,
    ),
    GameCommand(("resume",), "move", "Go on after a pause. For the starter and operators."),
)


def objection(turn: Turn[Any, Any], command: Command, is_leader: bool) -> Refusal | None:
    """Why someone may not steer the match just now, as by `!pause` or `!next`, if they may not."""
    if not is_leader and command.actor.rank < Rank.OPS:
        home = turn.match.home
        return Refusal(
            "That is for whoever started the match, and the operators of {home}.",
            home=home if turn.match.also_in else home.channel,
        )
    return shared_rules.PAUSED if turn.match.interruption else None


def move(turn: Turn[Any, Any], command: Command, is_leader: bool) -> Refusal | None:
    if refusal := objection(turn, command, is_leader):
        return refusal
    if command.name == "pause":
        shared_rules.pause(turn, command.actor.player)
    elif turn.match.paused_at is None:
        return Refusal("Play is not paused.")
    else:
        shared_rules.unpause(turn, command.actor.player)
    return None
