"""The entry point. Commands and their slow imports are loaded on demand, for a fast start."""

import gc
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import click

from quizlog.cli.errors import Refused

# Each module's commands, in the order of `--help`.
_COMMANDS = {
    "demo": ("demo",),
    "run": ("init", "check", "run"),
    "admin": ("status", "reload", "backup"),
    "channels": ("channels", "start"),
    "replay": ("matches", "replay"),
    "web": ("web",),
    "audit": ("audit", "disputes", "reports", "rulings"),
    "flags": ("flags",),
    "rule": ("rule",),
    "import_scores": ("import-scores",),
    "integrity": ("verify", "rebuild", "forget"),
    "statistics": ("top", "player"),
    "events": ("events",),
    "export": ("export",),
    "ratings": ("ratings", "seasons"),
    "questions": ("questions",),
}
_MODULES = {name: module for module, names in _COMMANDS.items() for name in names}
# Imports make many objects and little garbage, so the collector's usual 700 wastes a tenth.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_USUAL_THRESHOLDS = gc.get_threshold()
# These keep that threshold. Others may work long and pile up garbage; `run` later sets its own.
_MOSTLY_IMPORTS = {"run", "check", "matches", "replay", "audit", "top", "player"}


def _on_a_long_stack(run: Callable[[], object]) -> object:
    return run()


# Older Pythons map and unmap memory for each call that passes the end of a 16 KiB piece of their
# stack, as nested imports do thousands of times (CPython gh-142183). This frame gets 512 KiB.
_on_a_long_stack.__code__ = _on_a_long_stack.__code__.replace(co_stacksize=2**15)


class _Quizlog(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as the whole of a process."""
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            return _on_a_long_stack(partial(super().__call__, *args, **kwargs))
        finally:
            # Or Python would search all that is loaded for garbage, just before it exits.
            gc.freeze()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name, click suggests the nearest of the commands that it has been given.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            module = import_module(f"quizlog.cli.{_MODULES[name]}")
            self.add_command(getattr(module, name.replace("-", "_")))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if _explains_itself(error):
                raise Refused(str(error)) from error
            if os.environ.get("QUIZLOG_DEBUG"):
                raise
            raise Refused(
                f"a fault in Quizlog: {error!r}; QUIZLOG_DEBUG=1 shows where it lies"
            ) from error


def _explains_itself(error: Exception) -> bool:
    from quizlog.history import NotFound
    from quizlog.remote import Denied
    from quizlog_storage.records import LogError

    return isinstance(error, Denied | LogError | NotFound | OSError)


@click.group(cls=_Quizlog, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizlog")
@click.pass_context
def main(context: click.Context) -> None:
    """A quiz bot for IRC whose matches survive a crash and can be replayed."""
    if context.invoked_subcommand not in _MOSTLY_IMPORTS:
        gc.set_threshold(*_USUAL_THRESHOLDS)
    # Players' text can contain characters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
