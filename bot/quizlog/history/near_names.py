"""The names that someone may have meant by one that nobody has."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from quizlog.eventlog.name_keys import name_key
from quizlog_storage.reader import Reader

_MOST_NAMES = 5
_LEAST_LIKENESS = 0.6
_SHORTEST_PART = 3
_LONGEST_KEY = 40
# Comparing is slow, so SQL first picks the names that share the most pairs of letters.
_MOST_PAIRS = 12
_MOST_COMPARED = 200
_CANDIDATES = """
    SELECT name_key, name FROM (
        SELECT name_key, name, (substr(name_key, 1, 1) = substr(?1, 1, 1)){pairs} AS shared
        FROM players WHERE ?2 IS NULL OR network = ?2 COLLATE NOCASE
    ) WHERE shared > 0
    ORDER BY shared DESC, abs(length(name_key) - length(?1)), name_key, name LIMIT {most}"""


def near_names(readers: Sequence[Reader], typed: str, network: str | None = None) -> list[str]:
    """The nearest first. A name that contains what was typed is near too."""
    key = name_key(typed)[:_LONGEST_KEY]
    names = dict(each for reader in readers for each in _candidates(reader, key, network))
    likeness = {each: SequenceMatcher(None, key, each).ratio() for each in names}
    near = (
        each
        for each in names
        if likeness[each] >= _LEAST_LIKENESS or (len(key) >= _SHORTEST_PART and key in each)
    )
    return [names[each] for each in sorted(near, key=lambda n: (-likeness[n], n))[:_MOST_NAMES]]


def _candidates(reader: Reader, key: str, network: str | None) -> list[tuple[str, str]]:
    pairs = list(dict.fromkeys(key[n : n + 2] for n in range(len(key) - 1)))[:_MOST_PAIRS]
    terms = "".join(f" + (instr(name_key, ?{n}) > 0)" for n, _ in enumerate(pairs, 3))
    sql = _CANDIDATES.format(pairs=terms, most=_MOST_COMPARED)
    return reader.query(sql, [key, network, *pairs])
