"""Reduces a line to the words, numbers and symbols in it that carry meaning."""

import re
import unicodedata
from functools import lru_cache

from quizlog.questions.conventions import Conventions
from quizlog.questions.numerals import ROMAN, standardise_separators
from quizlog.text import plain

Tokens = list[str]

# Settled before decomposition, which would turn ´ into a space and º into a letter.
_LOOK_ALIKES = {
    **dict.fromkeys("‘’‚‛‹›´ʹʻʼʾʿ′", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("ºª", "°"),
    **dict.fromkeys("™®©", " "),
    "♯": "#",
    "♭": "b",
    "⁻": "-",
}
_INVISIBLE = re.compile("[\u034f\u0640\ufe00-\ufe0f]")
# Decomposed as they stand, 10² would be 102 and 1½ would be 11/2.
_EXPONENT = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁻])")
_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
# Decomposition sorts a run of marks in quadratic time, so it gets the text in pieces.
_PIECE = 256

_ACCENTS = re.compile(
    "(?<=[a-zæøα-ωаеиоуыэюя])(?<!и(?=\u0306))(?<!у(?=\u0306))[\u0300-\u036f]+"  # й, ў are letters
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]"  # optional in Hebrew and Arabic
)
_BASE_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"} | dict(zip("øłđðħıŧə", "olddhite", strict=True))
)
_DIGRAPHS = {
    "a\u0308": "ae",
    "o\u0308": "oe",
    "u\u0308": "ue",
    "a\u030a": "aa",
    "ø": "oe",
    "đ": "dj",
    "ð": "th",
}
_HAS_DIGRAPH = re.compile("|".join(_DIGRAPHS))

_TOKEN = re.compile(
    r"""
      [^\W\d_]+
    | [0-9]+ (?:[.,][0-9]+)*
    | (?<![\w.)\]%°'"-]) - (?=[$£€]?[0-9] | [a-z]$)        # a sign, unlike Catch-22 or 1-2
    | (?:(?<=^["'-]) | (?<=\.\.) | (?<=[0-9]e)) - (?=[0-9]) | ^-(?=\ [0-9])
    | (?:(?<=^[a-z]) | (?<=[ "][a-z]) | (?<=\bab)) [-*] (?=[.!?"]*$)  # A-, A*, AB-
    | (?:(?<=\b[abo]) | (?<=\bab)) - (?=\ [a-z])           # O- blood
    | (?<=\b[a-z]) -- $ | [-*/!] (?==)                     # i--, -=, !=
    | (?<=[0-9]) : (?=[0-9]) | (?<=[0-9]\ ) : (?=\ [0-9])
    | (?:(?<=[0-9]) | (?<=[0-9]\ )) [/*] (?=\ ?[0-9])
    | (?<![^\W\d]) \^ | \^ (?![0-9])                       # mc^2 is also typed mc2
    | (?<=\w) \# | \# (?!\ ?[0-9])                         # C#, unlike #1
    | [$%&+<=>@|~] | [^\x00-\x7f]
    """,
    re.VERBOSE,
)
# An equation, or single letters and numbers with an operator. U-2 and Y-M-C-A are names.
_FORMULA = re.compile(
    r"""
      .*=.*
    | (?=.*[+*/^]) (?:pi\b | [a-z](?![a-z]) | [^a-z])+
    | [a-z] \ ?-\ ? [a-z]
    """,
    re.VERBOSE,
)
_NO_FORMULA = re.compile(r"\W*(?:i/o|n/a|c/o|w/o|a/[cv]|b/w|a ?- ?z)\W*")
# Between letters a * may be left out, as in F=ma. A hyphen between digits joins 2-1/2.
_FORMULA_TOKEN = re.compile(
    _TOKEN.pattern
    + r"""
    | (?<=.) (?: / | (?<![0-9])- | -(?![0-9]) ) (?=\ ?[\w(/])
    | (?:(?<=[a-z)]) | (?<=[a-z)]\ )) \* (?=\ ?[0-9])
    """,
    re.VERBOSE,
)
# Cl-, OH-, NO3- and Rh- end in a sign; anti-, bi- and 1945- end in a hyphen.
_CHARGED = re.compile(
    r"""(?:[0-9](?<![0-9]{4}) | \b(?:[b-df-hj-np-tv-xz]{2,3}|oh|ocn|clo|bro) | coo) - [.!?"]*$""",
    re.VERBOSE,
)
_MEANINGFUL_PUNCTUATION = frozenset("§¶†‡‰")
_WORDY = re.compile(r"[^\W_]")
_EMOTICON = re.compile(r"[:;]-?[a-z3]")
_QUOTED = re.compile(r"""(["'`])([^"'`]+)\1""")


def fold(text: str) -> str:
    """Without formatting, case, odd spacing or typography; accents stay, decomposed."""
    text = plain(text)
    if text.isascii():
        return text.lower()
    text = _FRACTION.sub(" ", _EXPONENT.sub("^", text))
    # A text that is one such sign has nothing else to be recognised by.
    text = "".join(map(_usual_character, text)).strip() or text.strip("\u200b\ufeff")
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    text = "".join(unicodedata.normalize("NFKD", piece) for piece in pieces)
    return " ".join(text.casefold().replace("⁄", "/").split())


@lru_cache(maxsize=4096)
def _usual_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # Tag characters are invisible too, but they tell Scotland's flag from England's.
    if (category == "Cf" and character < "\U000e0000") or _INVISIBLE.match(character):
        return ""
    return _LOOK_ALIKES.get(character, character)


def spellings(folded: str) -> list[str]:
    """The text without accents: with ä as a and then, if that differs, with ä as ae.

    Nothing turns ae into a, which keeps "poet" and "pot" apart.
    """
    if folded.isascii():
        return [folded]
    spelt_out = _HAS_DIGRAPH.sub(lambda found: _DIGRAPHS[found.group()], folded)
    texts = [folded] if spelt_out == folded else [folded, spelt_out]
    return [_ACCENTS.sub("", text.translate(_BASE_LETTERS)) for text in texts]


def tokenise(folded: str, conventions: Conventions) -> Tokens:
    """Split into words, numbers and symbols, leaving out punctuation that means nothing."""
    if folded.replace(" ", "").isalpha():
        return folded.split()
    if not _WORDY.search(folded) or _EMOTICON.fullmatch(folded):
        quoted = _QUOTED.fullmatch(folded)
        return (quoted[2] if quoted else folded).split()
    is_formula = _FORMULA.fullmatch(folded) and not _NO_FORMULA.fullmatch(folded)
    pattern = _FORMULA_TOKEN if is_formula else _TOKEN
    tokens: Tokens = pattern.findall(standardise_separators(folded, conventions))
    if "-" in folded and _CHARGED.search(folded):
        tokens.append("-")
    if folded.isascii():
        return tokens
    return [token for token in tokens if not _is_foreign_punctuation(token[0])]


def _is_foreign_punctuation(character: str) -> bool:
    return (
        not character.isascii()
        and unicodedata.category(character).startswith("P")
        and character not in _MEANINGFUL_PUNCTUATION
    )


def squeeze(tokens: Tokens) -> str:
    """Join the tokens, with a space only where two numbers would otherwise become one."""
    joined = "".join(tokens)
    if len(tokens) < 2 or (joined.isalpha() and ROMAN.keys().isdisjoint(tokens)):
        return joined
    return tokens[0] + "".join(map(_after, tokens, tokens[1:]))


def _after(left: str, right: str) -> str:
    digits = left[-1].isdigit() and right[0].isdigit()
    # Two single letters are more likely initials, as in V.I.P.
    numerals = left in ROMAN and right in ROMAN and len(left) + len(right) > 2
    return " " + right if digits or numerals else right
