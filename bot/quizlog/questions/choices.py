"""Recognises choices that speak of the other choices, in English, German and Italian."""

import re
from functools import cache

_THE_REST = r"""(?:
        (?:all|none|both|neither|either|any)(?:\ (?:two|three|four))?
        (?:\ of)?(?:\ the)?\ (?:these|those|them|above|others|listed|answers|choices|options)\b.*
      | (?:all|none|both|neither)\ (?:are|is)\b.*
      | (?:they|these)\ (?:are\ )?(?:all|both)\b.*
      | all|all\ three|both|neither|neither\ one
      | (?:alle|alles|keine[rs]?|nichts|beide[s]?)
        \ (?:d(?:avon|iese[rs]?)|von\ (?:diesen|beiden|allem|allen)|drei|antworten|sind
            |(?:der\ )?(?:oben|obigen?|genannten?|anderen?|antworten))\b.*
      | alle|beides?|weder\ noch
      | (?:tutt[ei]|nessun[ao]|entramb[ei])
        \ (?:(?:di\ )?quest[ei]|(?:le|i|delle|dei|degli)\ (?:precedenti|risposte|altr[ei]|due|tre)
            |e\ (?:due|tre))\b.*
      | tutt[ei]|entramb[ei]
    )[.!]?"""
_BY_LETTER = re.compile(
    r"(?:(?:both|only|neither|either|answers?|sowohl|nur|weder|sia|solo) )?"
    r"[a-e]\)?(?:, ?[a-e]\)?)*,? (?:and|&|n?or|und|oder|noch|als auch|e|o|che) [a-e]\)?"
    r"(?: (?:only|are \w+))?\.?",
    re.IGNORECASE,
)


def names_letters(choice: str) -> bool:
    """Like "Both A and B", which is true only while every choice keeps its letter."""
    return _BY_LETTER.fullmatch(choice) is not None


def refers_to_rest(choice: str) -> bool:
    """Like "None of these", which means nothing without the other choices."""
    return _either().fullmatch(choice) is not None


@cache
def _either() -> re.Pattern[str]:
    """Slow to compile, and commands that only read the log never need it."""
    return re.compile(f"{_THE_REST}|(?-x:{_BY_LETTER.pattern})", re.IGNORECASE | re.VERBOSE)
