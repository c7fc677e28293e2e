"""The singulars and plurals that a word may have. Forms that do not exist do no harm."""

from functools import lru_cache


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(one, many) for one, _, many in (pair.partition("/") for pair in text.split())]


_IRREGULAR = _pairs(
    "mouse/mice louse/lice goose/geese tooth/teeth foot/feet child/children ox/oxen man/men"
    " uomo/uomini uovo/uova ei/eier"
)
_ENGLISH = _pairs(
    "/s y/ies ss/sses x/xes ch/ches sh/shes o/oes us/uses f/ves fe/ves man/men us/i ium/ia ion/ia"
    " non/na a/ae sis/ses"
)
_ENDINGS = {
    "de": _pairs("/e /s /en e/en el/eln er/ern d/der in/innen um/en"),
    "it": _pairs("o/i a/e e/i io/i co/chi go/ghi ca/che ga/ghe"),
}
# Anything shorter is too often another word: new and news, Mars and mar.
_SHORTEST = 3
_OTHER_WORDS = frozenset({"news", "mars", "paris", "wales", "physics", "arms", "glasses", "greens"})


def declined(adjective: str) -> set[str]:
    """A German adjective in every case: Totes Meer, im Toten Meer."""
    stem, ending = adjective[:-1], adjective[-1:]
    stem = adjective if ending == "e" else stem if ending in "mnrs" else ""
    is_declined = stem.endswith("e") and len(stem) > _SHORTEST
    return {stem + each for each in ("", *"mnrs")} if is_declined else set()


@lru_cache(maxsize=4096)
def forms_of(word: str, language: str | None) -> frozenset[str]:
    """The word itself included."""
    forms = {word}
    for one, many in _IRREGULAR:
        if word in (one, many):
            forms |= {one, many}
    if word.isalpha() and len(word) >= _SHORTEST and word not in _OTHER_WORDS:
        for one, many in _ENDINGS.get(language or "en", _ENGLISH):
            for old, new in ((one, many), (many, one)):
                if not word.endswith(old):
                    continue
                stem = word.removesuffix(old)
                # Neither princess and princes nor Ross and Ros are a pair.
                makes_ss = many == "s" and stem.endswith("s")
                # The plural of pesca is pesche, and pesce is another word.
                softens = (one, many) == ("a", "e") and stem.endswith(("c", "g"))
                if len(stem) >= _SHORTEST and not (makes_ss or softens):
                    forms.add(stem + new)
    return frozenset(forms - (_OTHER_WORDS - {word}))
