"""Checks the parts of a question that someone has typed.

No check may depend on the answer that a question has, since that question may be live.
"""

from quizlog.channels.refusals import Refused
from quizlog.questions.levels import level_named
from quizlog.questions.review import IRC_TEXT_BYTES
from quizlog.text import plain, without_invisible

LONGEST_ANSWER = 200

_MOST_PARTS = 20
_LONGEST_CATEGORY = 40
_NONE = "-"


def text(typed: str) -> str:
    if not 0 < len((found := _clean(typed)).encode()) <= IRC_TEXT_BYTES:
        raise Refused("A question has 1 to {most} bytes.", most=IRC_TEXT_BYTES)
    return found


def answers(typed: str) -> tuple[str, ...]:
    """They are separated by `|`."""
    parts = tuple(dict.fromkeys(map(_clean, typed.split("|"))))
    if not all(0 < len(part) <= LONGEST_ANSWER for part in parts):
        raise Refused("An answer has 1 to {most} characters.", most=LONGEST_ANSWER)
    if len(parts) > _MOST_PARTS or len(" ".join(parts).encode()) > IRC_TEXT_BYTES:
        raise Refused(
            "Give up to {most} answers or choices, of {bytes} bytes in all.",
            most=_MOST_PARTS,
            bytes=IRC_TEXT_BYTES,
        )
    return parts


def wrong_choices(typed: str) -> tuple[str, ...]:
    return () if _clean(typed) == _NONE else answers(typed)


def category(typed: str) -> str:
    if not 0 < len(found := _clean(typed)) <= _LONGEST_CATEGORY:
        raise Refused("A category has 1 to {most} characters.", most=_LONGEST_CATEGORY)
    return "" if found == _NONE else found


def level(typed: str) -> int:
    if (found := level_named(typed)) is None:
        raise Refused("A level is a number from 1 to 5, or a word such as easy or hard.")
    return found


def _clean(typed: str) -> str:
    return plain(without_invisible(typed))
