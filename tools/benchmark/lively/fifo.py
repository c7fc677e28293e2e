"""`quizlog` with a first-in, first-out queue at the same pace, as a baseline.

Usage: python -m tools.benchmark.lively.fifo run
"""

from math import inf
from unittest.mock import patch

from quizlog.cli.main import main
from quizlog.irc.outgoing import Waiting
from quizlog.irc.scheduler import Chance, Scheduler
from quizlog.irc.throttle import Throttle


def _oldest_first(self: Scheduler, waiting: Waiting) -> list[Chance]:
    return [Chance((waiting.messages[0].serial,), 0, -inf)]


if __name__ == "__main__":
    # `patch` fails on a name that is gone, where assigning would measure the bot against itself.
    with (
        patch.object(Scheduler, "chances", _oldest_first),
        # Messages share a line, and questions a PING, only while lines are scarce.
        patch.object(Throttle, "is_scarce", False),
    ):
        main(prog_name="quizlog")
