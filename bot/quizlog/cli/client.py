"""How a command changes a log, which only one process may write."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizlog import remote
from quizlog_config.text_decoding import decode_argument

if TYPE_CHECKING:
    from quizlog_config.settings import Config


def carry_out(
    log: Path,
    command: str,
    arguments: dict[str, Any],
    config: Callable[[], "Config | None"] = lambda: None,
) -> Any:
    """Send the command to the bot running on the log. With none running, run it here."""
    arguments = decoded(arguments)
    try:
        return remote.ask(log, command, arguments)
    except remote.NotRunning:
        from quizlog.runtime import offline

        settings = config()
        if settings and not settings.networks:
            raise remote.Denied("with no bot running this needs the config: give -c FILE") from None
        return offline.carry_out(log, command, arguments, config=settings)


def decoded(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: decode_argument(value) if isinstance(value, str) else value
        for key, value in arguments.items()
    }
