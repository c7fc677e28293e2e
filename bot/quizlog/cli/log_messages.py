"""The running bot's messages to its operator."""

import json
import logging
import os
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogBeginner,
)

from quizlog.text import escape_controls

_SYSLOG_PRIORITIES = {"CRITICAL": 2, "ERROR": 3, "WARNING": 4, "INFO": 6}


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        # These lines can contain text from servers and users.
        return "\n".join(map(escape_controls, super().formatMessage(record).split("\n")))


class _Journal(_Text):
    """journald adds the time, and takes each line's priority from its start."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _SYSLOG_PRIORITIES.get(record.levelname, 7)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).split("\n"))


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def formatter(style: str | None) -> logging.Formatter:
    if style == "json":
        return _Json()
    if style == "journal" or (style is None and _writes_to_journal()):
        return _Journal()
    return _Text("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")


def _writes_to_journal() -> bool:
    """The variable alone proves nothing: every child of a service inherits it."""
    stream = os.environ.get("JOURNAL_STREAM")
    own = stream and os.fstat(sys.stderr.fileno())
    return bool(own and stream == f"{own.st_dev}:{own.st_ino}")


def log_to_stderr(
    warnings: Iterable[str] = (), level: int = logging.INFO, style: str | None = None
) -> None:
    """No raw IRC line is ever logged, at any level: lines hold passwords and live answers."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter(style))
    logging.basicConfig(level=level, handlers=[handler])
    serious = LogLevelFilterPredicate(LogLevel.warn)
    observer = FilteringLogObserver(STDLibLogObserver(), [serious])  # type: ignore[arg-type,list-item]
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)  # type: ignore[list-item]
    for warning in warnings:
        logging.getLogger("quizlog").warning("%s", warning)
