"""Finds the files that a path, a folder, a glob or `starter:LANGUAGE` stands for."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from quizlog.questions.formats.records import FileRefused
from quizlog_config.values import STARTER

_STARTER_FOLDER = Path(__file__).parent / "starter"
# What lies beside the questions in an old bot's folder.
_NOT_QUESTIONS = re.compile(
    r"""(?:read_?me|liesmich|leggimi|licen[cs]e|copying|changelog|changes|install|todo|makefile)
        (?:[.-].*)?
      | thumbs\.db | ~\$.* | \#.*\# | .*~
      | .*\.(?:md|rst|html?|pdf|tcl|py[co]?|pl|rb|sh|bat|js|php|mrc|exe|dll|so
              |conf|cfg|rc|ini|toml|log|pid|bak|old|orig|swp|tmp
              |png|jpe?g|gif|ico|mp3|ogg|wav|zip|gz|tgz|bz2|xz|7z|rar|tar|sqlite3?)""",
    re.IGNORECASE | re.VERBOSE,
)
PASSED_OVER = "passed over: it is empty, or its name is not that of a question file"


class Found(NamedTuple):
    """The question files that a source stands for, and the other files that were left out."""

    files: list[Path]
    passed_over: list[Path]


def find_files(source: str) -> Found:
    """A file that is named outright is always read; folders and globs are filtered by name."""
    if source.startswith(STARTER):
        return Found([_starter(source.removeprefix(STARTER))], [])
    try:
        return _sift(source)
    except OSError as error:
        raise FileRefused(f"cannot be read: {error.strerror} ({error.filename})") from error
    except ValueError as error:
        raise FileRefused(f"is not a path: {error}") from error


def name_of(file: Path) -> str:
    """As a config would name it."""
    return STARTER + file.stem if file.parent == _STARTER_FOLDER else str(file)


def _starter(language: str) -> Path:
    banks = {path.stem: path for path in sorted(_STARTER_FOLDER.glob("*.jsonl"))}
    if language.lower() not in banks:
        names = ", ".join(STARTER + name for name in banks)
        raise FileRefused(f"there is no such starter bank; choose from {names}")
    return banks[language.lower()]


def _sift(source: str) -> Found:
    path = Path(source)
    if source and path.exists():
        if not path.is_dir():
            return Found([path], [])
        matches = [path]
    elif re.search(r"[*?[]", source):
        # Unlike Path.glob, this takes absolute patterns and leaves hidden files out.
        matches = [Path(name) for name in glob.glob(source, recursive=True)]  # noqa: PTH207
        if not matches:
            raise FileRefused("no file matches this pattern")
    else:
        raise FileRefused("no such file or folder")
    found = Found([], [])
    for file in sorted({file for match in matches for file in _walk(match)}):
        keep = file.is_file() and file.stat().st_size and not _NOT_QUESTIONS.fullmatch(file.name)
        (found.files if keep else found.passed_over).append(file)
    if not found.files:
        raise FileRefused("holds no question files")
    return found


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    visited = set()
    for folder, subfolders, names in os.walk(path, onerror=_fail, followlinks=True):
        # A link may lead back to a folder above it.
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__"))]
        yield from (Path(folder, name) for name in names if not name.startswith("."))


def _fail(error: OSError) -> None:
    """By default, os.walk silently skips a folder that it cannot read."""
    raise error
