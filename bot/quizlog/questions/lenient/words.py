"""Reads a text as the words that leniency compares."""

import re
from functools import cache

from quizlog.questions.conventions import conventions_of
from quizlog.questions.lenient.units import with_standard_units
from quizlog.questions.normalising import Tokens, tokenise
from quizlog.questions.numerals import DIGIT, in_digits, may_hold_number
from quizlog.questions.wordings import without_article

_OPENING = re.compile(
    r"""["'(]*(?:
        (?:what|who|where)(?:'?s|\ (?:is|are|was|were)) | it'?s | that'?s | is\ it
      | (?:it|that|he|she)\ (?:is|was) | (?:the|my)\ answer\ is | i\ (?:think|guess|say)
      | maybe | probably | perhaps | hm+ | uh+m* | umm+
      | (?:was|wer|wo|das|es)\ (?:ist|sind|war) | ist\ es | ich\ (?:glaube|denke|sage) | vielleicht
      | wahrscheinlich | natue?rlich
      | (?:che\ )?cos'\ ?e | chi\ (?:e|era) | qual\ e | la\ risposta\ e | forse | secondo\ me
      | (?:credo|penso|direi)(?:\ (?:che\ )?sia)? | e(?=\ (?:l'|(?:il|l[oa]|un[oa]?)\ ))
    )[,:]?\ (?=.)""",
    re.VERBOSE,
)
# Not "right" or "oder", which may be a second guess: left, right; Donau, Oder.
_CLOSING = re.compile(
    r""",?\ (?:
        i\ (?:think|guess) | maybe | probably | perhaps | of\ course | lol
      | (?:glaube?|denke?)\ ich | vielleicht | natue?rlich | forse | penso | secondo\ me
    )[?!.]*$""",
    re.VERBOSE,
)
# For each language and sense. "Nach 1989" is another time, and "um" is "about" only for a number.
_SENSES = {
    "en": {
        "at": "in|at|on|among|during",
        "from": "from",
        "to": "to",
        "by": "by|with",
        "about": r"about|around|approximately|approx\.?|roughly|circa|ca\.?|c\.",
        "of": "of",
    },
    "de": {
        "at": "im|am|an|auf|bei|beim",
        "from": "aus|von|vom",
        "to": "nach(?! [0-9])|zu|zum|zur|ins",
        "by": "durch|mit",
        "about": "etwa|ungefa?e?hr|um",
    },
    "it": {
        "at": "a|ad|su|(?:ne|a|su)(?:l|ll[oae']?|i|gli)",
        "from": "da(?:l|ll[oae']?|i|gli)?",
        "by": "con|col",
        "of": "di|del|della",
    },
}
_OWNED = re.compile(r"(?:his|her|its|their|your) (?=.)")
_POSSESSIVE = re.compile(r"(?<=[a-z])'s\b")
_BEFORE_CHRIST = re.compile(r"\b(?:b\. ?c\b\.?(?: ?e\b)?|v(?:\.|or)? ?chr(?:istus)?\b|a\. ?c\b)")
_AFTER_CHRIST = re.compile(r"\b(?:a\.? ?d|ce|n(?:\.|ach)? ?chr(?:istus)?|d\. ?c)\b\.?")
_SHORT_RANGE = re.compile(r"\b([12][0-9])([0-9]{2}) ?[-/] ?([0-9]{2})$")
_RANGE = re.compile(r"(?<=[0-9]) (?:to|bis) (?=[0-9])")
_DOTTED_ORDINAL = re.compile(r"(?<=[0-9])\.(?= [a-z])|(?<=^[0-9]{2})\.$|(?<=^[0-9])\.$")


def without_chat(text: str) -> str:
    """Without "what is" before the guess, or "I think" after it."""
    while found := _OPENING.match(text):
        text = text[found.end() :]
    return _CLOSING.sub("", text)


def split_preposition(text: str, language: str | None) -> tuple[str | None, str]:
    """The sense of a leading preposition, if there is one, and the rest."""
    found = _prepositions(language).match(text)
    # Elsewhere "a" is an article or a note.
    if found and (found[0] != "a " or language == "it"):
        return found.lastgroup, text[found.end() :]
    return None, text


@cache
def _prepositions(language: str | None) -> re.Pattern[str]:
    """Those of English and of the language. To a player of another, "Al" or "Di" is a name."""
    tables = [table for code, table in _SENSES.items() if language in (code, None) or code == "en"]
    groups = []
    for sense in _SENSES["en"]:
        words = "|".join(table[sense] for table in tables if sense in table)
        groups.append(f"(?P<{sense}>{words})" + ("(?= [$£€]?[0-9])" if sense == "about" else ""))
    return re.compile(f"(?:{'|'.join(groups)})(?: |(?<='))(?=.)")


def bare(text: str, language: str | None) -> str:
    """Without a leading article or "his"."""
    if owned := _OWNED.match(text):
        return text[owned.end() :]
    return without_article(text, conventions_of(language).articles) or text


def tokens_of(text: str, language: str | None) -> Tokens:
    """The words of a folded text without accents, with its numbers in digits."""
    conventions = conventions_of(language)
    text = _POSSESSIVE.sub("s", text)
    if DIGIT.search(text):
        text = _AFTER_CHRIST.sub("", _BEFORE_CHRIST.sub("bc", text))
        text = _RANGE.sub("-", _SHORT_RANGE.sub(r"\1\2-\1\3", text))
        if conventions.ordinal_dot:
            text = _DOTTED_ORDINAL.sub("th", text)
    tokens = tokenise(text, conventions)
    if language == "it":
        tokens = [word for at, word in enumerate(tokens) if word != "e" or at == len(tokens) - 1]
    if not may_hold_number(tokens):
        return tokens
    return in_digits(tokens, conventions.number_languages[0])


def words_of(text: str, language: str | None) -> Tokens:
    return with_standard_units(tokens_of(text, language))
