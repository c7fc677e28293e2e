"""Reads why a server has closed the link, which decides when and how the bot comes back."""

import re
from typing import Literal

_KINDS: tuple[tuple[Literal["flood", "ban", "throttle"], re.Pattern[str]], ...] = (
    ("throttle", re.compile(r"too fast|throttled|too many (?:connections|times)", re.IGNORECASE)),
    ("ban", re.compile(r"\b(?:[kgzd]-?lined?|akill(?:ed)?|banned)\b", re.IGNORECASE)),
    ("flood", re.compile(r"excess flood|recvq exceeded", re.IGNORECASE)),
)


def kind_of(words: str) -> Literal["flood", "ban", "throttle"] | None:
    return next((kind for kind, clue in _KINDS if clue.search(words)), None)
