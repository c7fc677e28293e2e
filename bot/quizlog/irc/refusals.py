"""Reads why a server has refused a message of the bot's."""

import re
from enum import Enum, auto
from typing import NamedTuple

from quizlog.irc.wire import Line


class Cause(Enum):
    """Why a message was refused, which decides whether it is sent again."""

    FORMATTING = auto()
    # Too many lines to that target, from anyone.
    RUSH = auto()
    TOO_MANY_TARGETS = auto()
    # A ban, a quiet, +m or the like.
    MUTED = auto()
    # Some servers have the same words for formatting as for a mute.
    UNSAID = auto()


class Refusal(NamedTuple):
    """A server's answer to a message that it did not pass on."""

    target: str
    cause: Cause
    words: str
    wait_seconds: float | None = None


_THROTTLED = re.compile(r"\*\*\* Message to (\S+) throttled due to flooding")
_WAIT = re.compile(r"wait ([0-9]{1,3}) second")
_BY_NUMERIC = {
    "408": Cause.FORMATTING,
    "439": Cause.TOO_MANY_TARGETS,
    "707": Cause.TOO_MANY_TARGETS,
    **dict.fromkeys(("442", "477", "489"), Cause.MUTED),
}
_BY_WORDS = (
    (re.compile(r"colou?r|formatting|control code"), Cause.FORMATTING),
    (re.compile(r"flood"), Cause.RUSH),
    (re.compile(r"moderated|voice|\bban|quiet|\bmute|external|regist|identif"), Cause.MUTED),
)


def read(line: Line) -> Refusal | None:
    if len(line.params) < 2:
        return None
    target, words = line.params[1], line.params[-1]
    if line.command == "NOTICE":
        # Anyone can send these words, but only a server has no address.
        throttled = "@" not in line.source and _THROTTLED.match(words)
        return Refusal(throttled[1], Cause.RUSH, words) if throttled else None
    if line.command in ("404", "531"):
        said = words.replace(target, "").lower()
        cause = next((cause for clue, cause in _BY_WORDS if clue.search(said)), Cause.UNSAID)
        return Refusal(target, cause, words)
    if line.command not in _BY_NUMERIC:
        return None
    wait = _WAIT.search(words)
    return Refusal(target, _BY_NUMERIC[line.command], words, float(wait[1]) if wait else None)
