"""Questions with two possible answers, which a mask or a second try would give away."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from quizlog.questions.model import Question
from quizlog.text import plain, without_case_or_accents


class Side(NamedTuple):
    """Which pair of answers a word belongs to, and whether it agrees."""

    pair: Literal["yes/no", "true/false"]
    agrees: bool


_SIDES = {
    **dict.fromkeys(("yes", "ja", "si"), Side("yes/no", True)),
    **dict.fromkeys(("no", "nein"), Side("yes/no", False)),
    **dict.fromkeys(("true", "wahr", "richtig", "vero"), Side("true/false", True)),
    **dict.fromkeys(("false", "falsch", "falso"), Side("true/false", False)),
}
# Yes is also a band, and No and Si are elements.
_ASKS_FOR_A_NAME = re.compile(
    r"""(?:[^:]{1,40}:\ )? (?:\w+\ )?
        (?: what | which | who | whose | name | welche\w* | wer | wie | qual[ei]? | chi | che )\b
      | was\ (?:ist|war|bedeutet|heisst)\b
      | (?! (?:is|are|was|were|do|does|did|can|has|have)\b )
        .* \b (?: which | what | welche\w* | quale ) \b [^.]* \?$
      | .* (?: __ | \.\.\.\W*$ )""",
    re.VERBOSE,
)
_SAYS_SO = re.compile(r"\b(?:true|yes|wahr|richtig|ja|vero|si) ?(?:or|oder|o|/) ?(?:fal|no|nein)")


def side_of(text: str) -> Side | None:
    return _SIDES.get(without_case_or_accents(plain(text)).strip(".!? "))


@lru_cache(maxsize=4096)
def right_side(question: Question) -> Side | None:
    """The right answer of a yes-or-no question. None for any other question."""
    if question.kind or (side := side_of(question.answers[0])) is None:
        return None
    text = without_case_or_accents(question.text)
    return side if _SAYS_SO.search(text) or not _ASKS_FOR_A_NAME.match(text) else None
