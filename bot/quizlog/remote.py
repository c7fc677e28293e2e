"""Asks a running bot over its control socket: one line of JSON each way."""

import json
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_ANSWER_SECONDS = 300.0


class Denied(Exception):
    """The request was understood and not carried out. The message says why."""


class NotRunning(Denied):
    """No bot is listening on the log's control socket."""

    def __init__(self, log_path: Path) -> None:
        super().__init__(f"no bot is running on {log_path}")


def socket_path(log_path: Path) -> Path:
    return Path(f"{log_path.resolve()}.sock")


def is_running(log_path: Path) -> bool:
    try:
        ask(log_path, "status")
    except NotRunning:
        return False
    return True


def ask(
    log_path: Path,
    command: str,
    arguments: Mapping[str, Any] | None = None,
    seconds: float = _ANSWER_SECONDS,
) -> Any:
    """The result of a command, carried out by the bot that writes this log."""
    request = json.dumps({"command": command, "arguments": arguments or {}}).encode() + b"\n"
    path = socket_path(log_path)
    if not path.exists():
        raise NotRunning(log_path)
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(seconds)
        try:
            link.connect(str(path.resolve()))
            link.sendall(request)
            answer = link.makefile("rb").readline()
        except (FileNotFoundError, ConnectionRefusedError):
            raise NotRunning(log_path) from None
        except PermissionError:
            raise Denied(f"{path} is only for the user who runs the bot") from None
        except (TimeoutError, ConnectionError):
            answer = b""
    if not answer.endswith(b"\n"):
        raise Denied(f"the bot did not answer, so `{command}` may or may not have taken effect")
    reply = json.loads(answer)
    if "error" in reply:
        raise Denied(reply["error"])
    return reply["result"]
