"""Says whether a word exists, by the word lists that pyspellchecker ships.

The library would parse a list into a table, which takes some tenths of a second. Its files have
one word a line, in order, so they are searched as they are.
"""

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

# How a letter with an accent reaches the judge, which has taken accents off.
_ACCENTED = {
    "a": "äà",
    "o": "öò",
    "u": "üù",
    "e": "éè",
    "i": "ì",
    "ae": "ä",
    "oe": "ö",
    "ue": "ü",
    "ss": "ß",
}
_ENTRY = re.compile(rb'^"([^"]*)"', re.MULTILINE)


def load_dictionaries(language: str | None) -> None:
    """Read now what the first mistyped guess in a channel of this language would have to."""
    for each in _languages(language):
        _word_list(each)


@lru_cache(maxsize=4096)
def is_word(word: str, language: str | None) -> bool:
    """Whether it is one in English or in the language, as it stands or with an accent put back."""
    forms = [word] + [
        word[: found.start()] + letter + word[found.end() :]
        for typed, letters in _ACCENTED.items()
        for found in re.finditer(typed, word)
        for letter in letters
    ]
    lists = map(_word_list, _languages(language))
    return any(_holds(entries, form.encode()) for entries in lists for form in forms)


def _languages(language: str | None) -> tuple[str, ...]:
    # English banks are played in channels of every language.
    return ("en", language) if language in ("de", "it") else ("en",)


@cache
def _word_list(language: str) -> bytes:
    package = find_spec("spellchecker")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("forgiving typing errors needs pyspellchecker")
    path = Path(package.origin).with_name("resources") / f"{language}.json.gz"
    return gzip.decompress(path.read_bytes())


def _holds(entries: bytes, word: bytes) -> bool:
    def word_from(offset: int) -> bytes:
        found = _ENTRY.search(entries, offset)
        return found[1] if found else b"\xff"

    return word_from(bisect_left(range(len(entries)), word, key=word_from)) == word
