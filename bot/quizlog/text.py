"""Makes text of unknown origin safe to show, and counts and compares its letters."""

import re
import unicodedata

BOLD = "\x02"
COLOUR = "\x03"

_FORMATTING = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?"
    r"|\x04(?:[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f]"
)
# Controls drive terminals, and direction overrides reorder the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Joiners shape emoji and some scripts, so they go only beside Latin letters.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
    "|(?<![^\x00-\u024f])[\u200c\u200d\ufe00-\ufe0f]+"
)


def strip_formatting(text: str) -> str:
    """Remove IRC's colour, bold and similar codes."""
    return _FORMATTING.sub("", text)


def plain(text: str) -> str:
    """One trimmed line, with no formatting, control character or run of spaces."""
    if not text.isprintable():
        text = _CONTROLS.sub(" ", strip_formatting(text))
    return " ".join(text.split())


def without_invisible(text: str) -> str:
    """Drops signs such as the zero-width space in a name that was copied from a leaderboard."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def visible_characters(text: str) -> list[str]:
    """What a reader would count: marks and invisible signs stay with their letter or emoji."""
    if text.isascii():
        return list(text)
    import regex  # Slow to import, and most commands never get here.

    return regex.findall(r"\X\p{Cf}*", text)


def without_case_or_accents(text: str) -> str:
    """Logs store this form of each player's name, so it must not change."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def escape_controls(text: str) -> str:
    """Spell out control characters, so that a terminal shows them and obeys none."""
    return _CONTROLS.sub(lambda found: ascii(found.group())[1:-1], text)
