"""What each channel language adds to the English ways of writing an answer."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Conventions:
    """One language's articles, words for "and" and ways of writing numbers, for judging."""

    articles: frozenset[str]
    words_for_and: frozenset[str]
    # Number words match each other only within a group. Across groups they match only digits,
    # or "three" would answer "What is three in German?".
    number_languages: tuple[tuple[str, ...], ...]
    # Never read as numbers in an expected answer.
    false_numbers: frozenset[str] = frozenset()
    decimal_comma: bool = False
    # Whether a single dot, as in 1.000, can separate thousands.
    thousands_dot: bool = False
    # Whether "3." can mean "third".
    ordinal_dot: bool = False


def _words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


ENGLISH = Conventions(
    articles=_words("the a an"),
    words_for_and=_words("n +"),
    number_languages=(("en",),),
)
_GERMAN = Conventions(
    articles=ENGLISH.articles | _words("der die das den dem des ein eine einen einem einer eines"),
    words_for_and=ENGLISH.words_for_and | {"und"},
    number_languages=(("de", "en"),),
    decimal_comma=True,
    thousands_dot=True,
    ordinal_dot=True,
)
_ITALIAN = Conventions(
    articles=ENGLISH.articles | _words("il lo la i gli le un uno una l' un'"),
    words_for_and=ENGLISH.words_for_and | {"e", "ed"},
    number_languages=(("it", "en"),),
    decimal_comma=True,
    thousands_dot=True,
)
# Leaves out what English text uses for something else: Die Hard, La Paz, I Robot, Elf, 1.000.
_UNKNOWN = Conventions(
    articles=ENGLISH.articles | _words("der das ein eine einen il gli"),
    words_for_and=_GERMAN.words_for_and | _ITALIAN.words_for_and,
    number_languages=(("en",), ("de",), ("it",)),
    false_numbers=_words(
        "elf null ein un uno una due tre sei otto venti trenta cento mille"
        " primo prima primi prime secondo quarto quinto quinta sesto nono nona none ottavo ottava"
    ),
    decimal_comma=True,
)
_BY_LANGUAGE = {None: _UNKNOWN, "de": _GERMAN, "it": _ITALIAN}


def conventions_of(language: str | None) -> Conventions:
    return _BY_LANGUAGE.get(language, ENGLISH)
