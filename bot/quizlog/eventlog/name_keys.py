"""The forms in which names and identities are stored and looked up."""

import unicodedata

from quizlog.text import without_case_or_accents

_RFC_1459 = str.maketrans("[]\\^", "{}|~")


def name_key(name: str) -> str:
    """Names that differ only in case or accents are one name."""
    return without_case_or_accents(name)


def loosely(identity: str) -> str:
    """Fold case by the loosest IRC case mapping, for when the server's own is not known."""
    return unicodedata.normalize("NFKC", identity).lower().translate(_RFC_1459)
