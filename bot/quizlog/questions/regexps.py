"""Searches a guess for a MoxQuizz regexp, without rewarding a line that says other things too."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from quizlog.questions.conventions import Conventions
from quizlog.questions.normalising import Tokens, fold, spellings, tokenise
from quizlog.text import plain

_ESCAPE = re.compile(r"\[\[:[<>]:\]\]|\\.")
# Tcl's spellings of a word's edge and the text's end, and RE2's.
_FROM_TCL = {
    **dict.fromkeys([r"\m", r"\M", r"\y", "[[:<:]]", "[[:>:]]"], r"\b"),
    r"\Y": r"\B",
    r"\Z": r"\z",
}
# An outer `.*` adds nothing to a search, but would count other guesses as part of the match.
_OUTER_WILDCARDS = re.compile(r"^\^?\.\*\??|(?<!\\)\.\*\$?$")
_HEDGES = frozenset(
    {"not", "no", "never", "isn", "isnt", "or", "nicht", "kein", "keine", "oder", "non", "oppure"}
)
# What a wildcard inside the pattern may add, and a stem's ending.
_SPARE_WORDS = 2
_SPARE_LETTERS = 3
# Anything shorter starts too many other words.
_SHORTEST_STEM = 4


class _Search(NamedTuple):
    pattern: Any  # re2 has no type hints
    # Words that may stand outside the match.
    familiar: frozenset[str]
    hedges: frozenset[str]
    most_words: int
    # Whether the pattern stops inside a word of the answer, as "volcan" does.
    is_stem: bool


def regexp_accepts(
    regexp: str, answers: tuple[str, ...], guess: str, conventions: Conventions
) -> bool:
    """Whether the regexp is found, with only articles and words of the answers around it."""
    search = _prepare(regexp, answers, conventions)
    if search is None:
        return False
    text = plain(guess)
    # Banks write "fuenf" in the regexp of "Fünf".
    for candidate in [text] if text.isascii() else [text, *spellings(fold(text))]:
        found = search.pattern.search(candidate.encode())
        if found and _says_no_more(
            _words(candidate, conventions),
            _words(found.group().decode(errors="ignore"), conventions),
            search,
        ):
            return True
    return False


def _says_no_more(words: Tokens, matched: Tokens, search: _Search) -> bool:
    if not matched or len(words) > search.most_words or not search.hedges.isdisjoint(words):
        return False
    strange = set(words).difference(matched, search.familiar)
    return all(search.is_stem and _extends(word, matched[-1]) for word in strange)


def _extends(word: str, stem: str) -> bool:
    fits = _SHORTEST_STEM <= len(stem) < len(word) <= len(stem) + _SPARE_LETTERS
    return fits and word.isalpha() and word.startswith(stem)


def _words(text: str, conventions: Conventions) -> Tokens:
    return tokenise(spellings(fold(text))[0], conventions)


@lru_cache(maxsize=256)
def _prepare(regexp: str, answers: tuple[str, ...], conventions: Conventions) -> _Search | None:
    pattern = compile_regexp(regexp)
    if pattern is None:
        return None
    forms = [
        tokenise(spelling, conventions)
        for answer in answers
        for spelling in spellings(fold(answer))
    ]
    answer_words = frozenset(word for form in forms for word in form)
    pattern_words = _words(regexp.replace("|", " "), conventions)
    return _Search(
        pattern=pattern,
        familiar=answer_words | {article.rstrip("'") for article in conventions.articles},
        hedges=_HEDGES.difference(answer_words, pattern_words),
        most_words=max(map(len, [pattern_words, *forms])) + _SPARE_WORDS,
        is_stem=any(_stops_inside_word(pattern, answer) for answer in answers[:1]),
    )


def _stops_inside_word(pattern: Any, answer: str) -> bool:
    encoded = plain(answer).encode()
    found = pattern.search(encoded)
    return bool(found) and encoded[found.end() : found.end() + 1].isalpha()


def from_tcl(regexp: str) -> str:
    return _ESCAPE.sub(lambda found: _FROM_TCL.get(found[0], found[0]), regexp)


def compile_regexp(regexp: str) -> Any:
    """None if it is broken, or needs backtracking."""
    import re2

    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    options.never_capture = True
    # As in Tcl, "theo|theodore" matches all of "Theodore".
    options.longest_match = True
    try:
        # Given bytes, re2 skips converting offsets, which costs more than the search.
        return re2.compile(_OUTER_WILDCARDS.sub("", from_tcl(regexp)).encode(), options)
    except (re2.error, UnicodeError):
        return None
