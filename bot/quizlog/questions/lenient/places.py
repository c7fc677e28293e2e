"""Countries and states, which tell "Paris, France" from "Paris, London"."""

from functools import cache

from quizlog.questions.normalising import fold, spellings

_STATES = """
    alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida,
    hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland,
    massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada,
    new hampshire, new jersey, new mexico, new york, north carolina, north dakota, ohio, oklahoma,
    oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, utah,
    vermont, virginia, washington, west virginia, wisconsin, wyoming, dc, usa, uk, england,
    scotland, wales, northern ireland, ontario, queensland, holland, turkey, czech republic
"""
# After a town, one of these may be a second guess.
ALSO_TOWNS = frozenset(
    {"new york", "washington", "singapore", "singapur", "monaco", "luxembourg", "luxemburg"}
    | {"lussemburgo", "mexico", "panama", "kuwait", "guatemala", "djibouti", "san marino"}
    | {"gibraltar", "vatican city", "hong kong", "macao", "kansas", "oklahoma"}
)


@cache
def regions(language: str | None) -> frozenset[str]:
    """Their names in English and in the language, folded and without accents."""
    from babel import Locale

    names = {name.strip() for name in _STATES.split(",")}
    for code in {"en", language if language in ("de", "it") else "en"}:
        for territory, name in Locale(code).territories.items():
            if territory.isalpha():
                names.update(spellings(fold(name)))
    return frozenset(names)
