"""Rewrites numbers, however they are written, as plain digits."""

import re
from decimal import Decimal
from functools import lru_cache

from quizlog.questions.conventions import Conventions

# Folding turns this character into another, so no typed text can pose as an ordinal.
_ORDINAL = "º"
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: str(value) for value in range(1, 40)}

DIGIT = re.compile("[0-9]")
_BARE_DECIMAL = re.compile(r"(?<![\w.,)'])\.(?=[0-9])")
_SPACED_THOUSANDS = re.compile(
    r"(?<![0-9.,:/])(?<![0-9][ '])[1-9][0-9]{0,2}(?>(?:[ '][0-9]{3})+)(?![0-9]| [0-9])"
)
_SEPARATED = re.compile(r"(?<![0-9])[0-9]++(?:[.,][0-9]++)+")
# Groups of two are the Indian way: 1,00,000.
_COMMA_THOUSANDS = re.compile(
    r"[1-9](?:[0-9]{0,2}(?:,[0-9]{3})+|[0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]+)?"
)
_DOT_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
# In German, 42,195 is a decimal; 40,000 can only have come from an English bank.
_THREE_DECIMALS = re.compile(r"[0-9]+,[0-9]{3}(?<!00)")
_DAY_AND_YEAR = re.compile(r"[1-3]?[0-9],(?:1[5-9]|20)[0-9]{2}")

# A cheap look at how a word starts spares most words the call to text2num.
_STEMS = {
    "en": "zero|nought|one|tw[eo]|thr|thir|thou|four|fort|fi[vfr]|sec|six|seven|eigh|nin|ten"
    "|eleven|hundred|[mb]illion",
    "de": "null|ein|erst|zw[eoa]|dr(?:ei|itt)|vier|fue?nf|sech|sieb|acht|neun|zehn|elf|hundert"
    "|tausend|[mb]illi",
    "it": "zero|un|due|tre|qua[trd]|quin|cinq|se[idst]|secon|ott|no[vn]|dieci|dodic|dici|decim"
    "|vent|cent|mil|prim|terz",
}
_STARTS_NUMBER = {language: re.compile(stems).match for language, stems in _STEMS.items()}
_ANY_NUMBER = re.compile(rf" (?:[0-9]|(?<!^ )[ivx]+\b|half|quarter|{'|'.join(_STEMS.values())})")
# text2num reads these as one number, though they name none.
_VAGUE = frozenset({"hundreds", "thousands", "millions", "billions"})
_RUN_TOGETHER = re.compile(r"(?<=ty)(?=one|two|three|four|five|six|seven|eight|nine)")
_LOST_UMLAUT = re.compile("(?<=f)ue?(?=nf)|(?<=zw)oe?(?=lf)")
_READING = re.compile(r"([0-9]+(?:[.,][0-9]+)?)(st|nd|rd|th|[.ºª])?")
_LONGEST_PHRASE = 200

# Powers of ten. A German Billion is an English trillion.
_SCALES = {
    "en": {"thousand": 3, "million": 6, "billion": 9, "trillion": 12},
    "de": {"tausend": 3, "million": 6, "millionen": 6, "milliarde": 9, "milliarden": 9}
    | {"billion": 12, "billionen": 12, "trillion": 18},
    "it": {"mila": 3, "milione": 6, "milioni": 6, "miliardo": 9, "miliardi": 9},
}
SCALES = frozenset().union(*_SCALES.values())
_FALSE_FRIENDS = frozenset({"billion", "trillion"})
_AMOUNT = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,6})?")
_ORDINAL_ENDINGS = {"en": ("st", "nd", "rd", "th"), "de": (), "it": ("°",)}
_DENOMINATORS = {
    "half": "2",
    "thirds": "3",
    "quarter": "4",
    "quarters": "4",
    "fourths": "4",
    "fifths": "5",
    "eighths": "8",
}
_MONTH = "(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber"
# Applied in order to the spaced tokens, once the words have become digits.
_IDIOMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![0-9] )\b(?:minus|negative|meno) (?=[0-9])", "- "),
        (rf"\b({_MONTH}) (?:the )?([0-9]+) {_ORDINAL}", r"\1 \2"),
        (rf"(?<= ){_ORDINAL} (?:of )?(?={_MONTH})", ""),
        (rf"(?<=[a-z]) (?:the|der) ([0-9]+) {_ORDINAL}$", r" \1"),  # Henry the Eighth
        (r"(?<=[0-9]) and (?:a|1) half\b", " 1 / 2"),
        (rf"^1 ([3-9]|10) {_ORDINAL}", r"1 / \1"),
    )
]


def standardise_separators(text: str, conventions: Conventions) -> str:
    """Drop thousands separators, and write decimals with a point and a digit before it."""
    if not DIGIT.search(text):
        return text
    text = _BARE_DECIMAL.sub("0.", text)
    text = _SPACED_THOUSANDS.sub(lambda found: re.sub("[ ']", "", found.group()), text)
    return _SEPARATED.sub(lambda found: _standard_number(found.group(), conventions), text)


def _standard_number(number: str, conventions: Conventions) -> str:
    if conventions.thousands_dot and _THREE_DECIMALS.fullmatch(number):
        return number.replace(",", ".")
    if _COMMA_THOUSANDS.fullmatch(number):
        return number.replace(",", "")
    cannot_be_decimal = number.count(".") > 1 or "," in number
    dots_group = conventions.thousands_dot or (conventions.decimal_comma and cannot_be_decimal)
    if dots_group and _DOT_THOUSANDS.fullmatch(number):
        return number.replace(".", "").replace(",", ".")
    if number.count(",") > 1 or _DAY_AND_YEAR.fullmatch(number):
        return number.replace(",", " ")
    return number.replace(",", ".") if conventions.decimal_comma else number


def may_hold_number(tokens: list[str]) -> bool:
    return _ANY_NUMBER.search(" " + " ".join(tokens)) is not None


def in_digits(
    tokens: list[str], languages: tuple[str, ...], false_numbers: frozenset[str] = frozenset()
) -> list[str]:
    """The tokens with number words, ordinals and Roman numerals written in digits."""
    if len(tokens) == 1 and tokens[0].isdigit():
        return tokens
    read: list[str] = []
    position = 0
    while position < len(tokens):
        digits, end = _number_at(tokens, position, languages)
        if end == position + 1 and tokens[position] in false_numbers:
            digits = [tokens[position]]
        read += digits
        position = end
    text = " ".join(read)
    if len(read) > 1 and DIGIT.search(text):
        for pattern, replacement in _IDIOMS:
            text = pattern.sub(replacement, text)
    return _with_fraction(text.split())


def _number_at(tokens: list[str], start: int, languages: tuple[str, ...]) -> tuple[list[str], int]:
    """What the tokens from `start` stand for, and where the next one is."""
    token = tokens[start]
    if _AMOUNT.fullmatch(token):
        return _amount_at(tokens, start, languages)
    # Alone, a numeral is what the question asks to convert; a lone X is mostly a letter.
    if start > 0 and token in ROMAN and token != "x":
        return [ROMAN[token]], start + 1
    for language in _readers_of(token, languages):
        if _STARTS_NUMBER[language](token):
            digits, end = _phrase_at(tokens, start, language)
            if digits:
                return _year(digits, tokens, end) if language == "en" else (digits, end)
    return [token], start + 1


def _amount_at(tokens: list[str], start: int, languages: tuple[str, ...]) -> tuple[list[str], int]:
    amount, following = tokens[start], "".join(tokens[start + 1 : start + 2])
    for language in _readers_of(following, languages):
        if power := _SCALES[language].get(following):
            return [_scaled(amount, power)], start + 2
    if any(following in _ORDINAL_ENDINGS[language] for language in languages):
        return [amount, _ORDINAL], start + 2
    return [amount], start + 1


def _readers_of(word: str, languages: tuple[str, ...]) -> tuple[str, ...]:
    """The languages to read a word in. Where the channel's is unknown, a billion is English."""
    return () if languages == ("de",) and word in _FALSE_FRIENDS else languages


def _scaled(amount: str, power: int) -> str:
    return f"{Decimal(amount).scaleb(power):f}"


def _phrase_at(tokens: list[str], start: int, language: str) -> tuple[list[str], int]:
    """The longest run of words that is one number; one word, such as "and", may not add to it."""
    digits: tuple[str, ...] = ()
    end = tried = start
    while tried < min(end + 2, len(tokens)) and tokens[tried].isalpha():
        tried += 1
        phrase = " ".join(tokens[start:tried])
        if len(phrase) > _LONGEST_PHRASE or tokens[tried - 1] in _VAGUE:
            break
        power = _SCALES[language].get(tokens[tried - 1])
        # text2num would take the million of "five point six million" for more decimals,
        # and knows few words above the English billion.
        if power and len(digits) == 1 and ("." in digits[0] or power > 9):
            return [_scaled(digits[0], power)], tried
        if reading := _read(phrase, language):
            digits, end = reading, tried
        elif not digits:
            break
    return list(digits), end


@lru_cache(maxsize=4096)
def _read(phrase: str, language: str) -> tuple[str, ...]:
    # Unlike its text2num(), alpha2digit() reads ordinals and decimals and keeps leading zeros.
    from text_to_num import alpha2digit

    # It takes a bare stem, such as the English "second" or "cent", for an Italian number.
    if language == "it" and not phrase.endswith(("a", "e", "i", "o", "un")):
        return ()
    if language == "de":
        phrase = _LOST_UMLAUT.sub(lambda found: "ü" if found[0][0] == "u" else "ö", phrase)
    found = _READING.fullmatch(alpha2digit(_RUN_TOGETHER.sub(" ", phrase), language, 0))
    if not found:
        return ()
    number = found[1].replace(",", ".")
    return (number, _ORDINAL) if found[2] else (number,)


def _year(digits: list[str], tokens: list[str], end: int) -> tuple[list[str], int]:
    """Extend "nineteen" by "eighty-four" or "oh five", if that is what follows."""
    if len(digits) == 1 and len(digits[0]) == 2 and "10" <= digits[0] <= "20":
        zero = "0" if tokens[end : end + 1] in (["oh"], ["o"]) else ""
        rest, rest_end = _phrase_at(tokens, end + len(zero), "en")
        if len(rest) == 1 and len(zero + rest[0]) == 2:
            return [digits[0] + zero + rest[0]], rest_end
    return digits, end


def _with_fraction(tokens: list[str]) -> list[str]:
    """Write "half" or "two thirds" as a fraction, when that is all there is."""
    match tokens:
        case ["half" | "quarter" as part]:
            return ["1", "/", _DENOMINATORS[part]]
        case [count, part] if count.isdigit() and part in _DENOMINATORS:
            return [count, "/", _DENOMINATORS[part]]
    return tokens
