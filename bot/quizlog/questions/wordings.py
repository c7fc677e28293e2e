"""The other wordings that a line may stand for: without its article, with "and" for &."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache

from quizlog.questions.conventions import Conventions
from quizlog.questions.normalising import Tokens, spellings, tokenise
from quizlog.questions.numerals import ROMAN, SCALES


class Variation(IntEnum):
    """How far a wording is from the text. The greatest variation used is a verdict's reason."""

    NONE = 0
    ABBREVIATION = 1
    SYMBOL_NAME = 2
    AMPERSAND = 3
    ARTICLE = 4
    NUMBER_WORDS = 5


Wording = tuple[Tokens, Variation]

_ABBREVIATIONS = {
    **dict.fromkeys(("saint", "sankt"), "st"),
    **dict.fromkeys(("doctor", "doktor"), "dr"),
    "mount": "mt",
    "mister": "mr",
    "versus": "vs",
}
_SYMBOL_NAMES = {
    "sharp": "#",
    "flat": "b",
    "plus": "+",
    **dict.fromkeys(("percent", "prozent", "percento"), "%"),
    **dict.fromkeys(("degree", "degrees", "grad", "gradi"), "°"),
    **dict.fromkeys(("dollar", "dollars", "dollari"), "$"),
    **dict.fromkeys(("euro", "euros"), "€"),
    "pounds": "£",
    "celsius": "c",
    "fahrenheit": "f",
}
_NOTES = frozenset("abcdefg")
_CURRENCIES = frozenset("$€£")
_REWORDED = frozenset({"&", "°", "per", *_ABBREVIATIONS, *_SYMBOL_NAMES, *_CURRENCIES})

_LEADING_WORD = re.compile(r"""["'`(\[*_.¡¿ ]*([a-z]{1,5})(' ?| )(.+)""")
_TRAILING_WORD = re.compile(r"(?:, ?| \()([a-z]{1,5})\)?$")
_DOTTED_ORDINAL = re.compile(r"(?<=[0-9])\.(?![0-9])")
_BEFORE_THREE_DIGITS = re.compile(r" (?<=[0-9] )(?=[1-9][0-9]{2})")
# After these, "A" is a note, a blood group, an item in a list or no English word at all.
_AFTER_LETTER_A = re.compile(
    r"(?:minor|major|flat|sharp|dur|moll|positive|negative|plus|minus)(?:$|\W*(?:m[ia][nj]or"
    r"|chord|scale|key|blood|$))|(?:and|or|to|und|oder|priori|posteriori|cap+el+a|la)\b"
    r"|[a-z](?![\w'-])|[0-9]+$|[-+&#=/*]"
)


def wordings(folded: str, conventions: Conventions) -> list[Wording]:
    """The tokens of each wording that means the same as the text; the most changed comes last."""
    found: list[Wording] = []
    for spelling in spellings(folded):
        if _BEFORE_THREE_DIGITS.search(spelling):
            # "747 400" may be two numbers as well as one.
            apart = _BEFORE_THREE_DIGITS.sub(", ", spelling)
            found.append((tokenise(apart, conventions), Variation.NONE))
        found.append((tokenise(spelling, conventions), Variation.NONE))
        if rest := without_article(spelling, conventions.articles):
            found.append((tokenise(rest, conventions), Variation.ARTICLE))
        if conventions.ordinal_dot and "." in spelling:
            ordinals = _DOTTED_ORDINAL.sub("th ", rest or spelling)
            found.append((tokenise(ordinals, conventions), Variation.NUMBER_WORDS))
    for tokens, variation in found[:]:
        if not (_REWORDED.isdisjoint(tokens) and conventions.words_for_and.isdisjoint(tokens)):
            found += _reworded(tokens, variation, conventions)
    return found


@cache
def special_words(conventions: Conventions) -> frozenset[str]:
    """Letters and spaces without any of these have one wording, which squeezes to the letters."""
    return conventions.articles.union(conventions.words_for_and, _REWORDED, ROMAN)


def without_article(text: str, articles: frozenset[str]) -> str | None:
    leading = _LEADING_WORD.match(text)
    if leading and (leading[1] + leading[2]).rstrip() in articles:
        article, rest = leading[1], leading[3]
        is_letter = article == "a" and _AFTER_LETTER_A.match(rest)
        return None if is_letter or rest in articles else rest
    if ("," in text or ")" in text) and (trailing := _TRAILING_WORD.search(text)):
        article, rest = trailing[1], text[: trailing.start()]
        # "Clockwork Orange, A" has an article; "Hepatitis, A" has a letter.
        if article in articles and (len(article) > 1 or (" " in rest and "," not in rest)):
            return rest
    return None


def _reworded(tokens: Tokens, variation: Variation, conventions: Conventions) -> list[Wording]:
    # A word on its own may be just what the question asks to have spelt out.
    if len(tokens) < 2:
        return []
    found: list[Wording] = []
    steps: tuple[tuple[Variation, Callable[[Tokens], Tokens]], ...] = (
        (Variation.AMPERSAND, lambda words: _with_and(words, conventions.words_for_and)),
        (Variation.SYMBOL_NAME, _with_symbols),
        (Variation.ABBREVIATION, lambda words: [_ABBREVIATIONS.get(word, word) for word in words]),
    )
    for taken, reword in steps:
        changed = reword(tokens)
        if changed != tokens:
            tokens, variation = changed, max(variation, taken)
            found.append((tokens, variation))
    return found


def _with_and(tokens: Tokens, words_for_and: frozenset[str]) -> Tokens:
    changed = ["and" if token == "&" else token for token in tokens]
    for index in range(1, len(tokens) - 1):
        before, token, after = tokens[index - 1 : index + 2]
        # Beside single letters or digits, a + or an e belongs to a formula or a list.
        between_words = all(len(word) > 1 and word.isalpha() for word in (before, after))
        if token in words_for_and and (between_words or token == "und"):
            changed[index] = "and"
    return changed


def _with_symbols(tokens: Tokens) -> Tokens:
    changed = tokens[:1]
    for token in tokens[1:]:
        if changed[-1] in _CURRENCIES and (token[0].isdigit() or token in SCALES):
            changed.insert(-1, token)  # $5 million is read out as 5 million dollars
        elif changed[-1] == "per" and token in ("cent", "cento"):
            changed[-1] = "%"
        elif changed[-1] == "°" and token in ("c", "f", "celsius", "fahrenheit"):
            changed[-1] = token[0]  # the scale implies degrees
        elif token in ("sharp", "flat") and changed[-1] not in _NOTES:
            changed.append(token)
        else:
            changed.append(_SYMBOL_NAMES.get(token, token))
    return changed
