"""The warning that a log's scores include part of an import."""

import shlex
from collections.abc import Iterable
from contextlib import suppress

from quizlog.cli import output
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError


def warn_of_unfinished_imports(readers: Iterable[Reader]) -> None:
    from quizlog.history import score_imports

    for reader in readers:
        # Damage is for the command itself to report.
        with suppress(LogError):
            if score_imports.unfinished(reader):
                output.print_message(
                    f"Warning: {reader.path} holds part of an unfinished import, or of its undoing."
                    " Unless that is still running, take it back with"
                    f" `quizlog rebuild --db {shlex.quote(str(reader.path))}`"
                    " or by starting the bot on this file. Then run it again."
                )
