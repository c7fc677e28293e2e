"""How a command changes a log, which only one process may write."""

from pathlib import Path
from typing import Any

from quizlog import remote
from quizlog_config.text_decoding import decode_argument


def carry_out(log: Path, command: str, arguments: dict[str, Any]) -> Any:
    """Send the command to the bot running on the log. With none running, run it here."""
    arguments = {
        key: decode_argument(value) if isinstance(value, str) else value
        for key, value in arguments.items()
    }
    try:
        return remote.ask(log, command, arguments)
    except remote.NotRunning:
        from quizlog.runtime import offline

        return offline.carry_out(log, command, arguments)
